import pytest

from game.rules import rewards
from game.simulation.effort import effort_figures
from game.simulation.prebuilt import with_prebuilt_items
from game.topics import topics


# Reducing, the topic that is easiest to guess, and one whose problems are long.
# Where luck counts most, a few guessers differ too much to tell.
@pytest.mark.parametrize(("key", "runs"), [("reduce", 6), ("parts", 30), ("add", 6)])
@pytest.mark.exhaustive
def test_the_weakest_keep_up_and_a_guesser_does_not(key, runs):
    table = list(effort_figures(with_prebuilt_items(topics()[key], 1), runs=runs, seed=1))

    assert "Guesses every 4.6 s" in [figure.pupil for figure in table]
    assert [figure for figure in table if not figure.holds] == []


@pytest.mark.parametrize(
    ("name", "value", "missed"),
    [("LEAST_LEAD", -1, "Guesses every 4.6 s"), ("DAILY_EFFORT", 100, "Struggling (-1, 15)")],
)
def test_each_target_needs_its_rule(monkeypatch, name, value, missed):
    monkeypatch.setattr(rewards, name, value)

    table = effort_figures(topics()["reduce"], runs=1, seed=1)

    assert missed in {figure.pupil for figure in table if not figure.holds}
