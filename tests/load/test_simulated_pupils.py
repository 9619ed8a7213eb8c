"""The benchmarks' pupils must keep up with the pages, and count only what the server counted."""

import pytest

from benchmarks.load import pupils
from benchmarks.load.browsers import Crowd, Failed
from tests.load.school import Visitor

pytestmark = pytest.mark.any_database


def simulated(school):
    pupil_id, code = school.cards.pop()
    stored = Visitor(school, pupil_id)
    return pupils.Pupil(school.server.port, code, lambda: stored.attempt, seed=0), stored


def test_each_move_and_answer_that_the_benchmark_counts_is_stored(school, monkeypatch):
    monkeypatch.setattr(pupils, "MISS_SHARE", 0)
    monkeypatch.setattr(pupils, "ROUNDS_PER_LEADERBOARD", 1)
    monkeypatch.setattr(pupils, "ROUNDS_PER_SIGN_IN", 2)
    monkeypatch.setattr(pupils, "ROUNDS_PER_MAP", 1)
    pupil, stored = simulated(school)
    Crowd([pupil.sign_in()]).run()
    crowd, kinds = Crowd([pupil.play()]), []

    while kinds.count("answer") < 4:
        kinds += [kind for kind, times in crowd.run(0.1).times.items() for _ in times]

    assert set(kinds) == {"move", "answer", "other step", "leaderboard", "map", "sign-in"}
    assert school.column("correct", "game_move", stored) == [True] * kinds.count("move")
    assert len(school.column("id", "game_answer", stored)) == kinds.count("answer")


def test_a_step_that_the_server_ignores_fails_the_benchmark(school):
    pupil, _stored = simulated(school)
    Crowd([pupil.sign_in()]).run()
    pupil.hidden["turn"] = "7-stale"

    with pytest.raises(Failed, match="not counted"):
        Crowd([pupil.go_on()]).run()
