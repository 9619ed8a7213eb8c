import pytest

from game.rules import placing
from game.rules.placing import Level, Try
from game.simulation.placing import placing_figures
from game.simulation.prebuilt import with_prebuilt_items
from game.topics import topics


def missed():
    table = placing_figures(with_prebuilt_items(topics()["multiply"], 1), runs=25, seed=1)
    return [figure.name for figure in table if not figure.holds]


@pytest.mark.exhaustive
def test_a_new_topic_finds_the_level_by_the_third_round():
    assert missed() == []


@pytest.mark.exhaustive
def test_it_does_not_without_what_the_pupil_has_shown(monkeypatch):
    monkeypatch.setattr(placing, "CAUTION", 9)
    assert missed() == ["% within 1 by the third round"]


def test_a_check_moves_the_start_but_one_lucky_answer_leads_no_higher_than_3():
    def start(*answers, known=()):
        return int(placing.starting_level(known, answers).score)

    assert start(Try(6, True)) == 3
    assert start(Try(4, True), Try(7, True)) == 5
    assert start(Try(3, False), known=[Level(7.5, 0)]) < start(known=[Level(7.5, 0)]) == 7
