"""The benchmarks' pupils must keep up with the pages, and count only what the server counted."""

import pytest

from benchmarks.load import pupils
from benchmarks.load.browsers import Crowd, Failed
from tests.load.school import Visitor


def test_each_move_and_answer_that_the_benchmark_counts_is_stored(school, monkeypatch):
    monkeypatch.setattr(pupils, "MISS_SHARE", 0)
    monkeypatch.setattr(pupils, "ROUNDS_PER_LEADERBOARD", 1)
    monkeypatch.setattr(pupils, "ROUNDS_PER_SIGN_IN", 1)
    pupil_id, code = school.cards.pop()
    pupil = pupils.Pupil(school.server.port, code, seed=0)
    Crowd([pupil.sign_in()]).run()
    crowd, kinds = Crowd([pupil.play()]), []

    while kinds.count("answer") < 2:
        kinds += [kind for kind, times in crowd.run(0.1).times.items() for _ in times]

    stored = Visitor(school.server, pupil_id)
    assert set(kinds) == {"move", "answer", "other step", "leaderboard", "sign-in"}
    assert school.column("correct", "game_move", stored) == [True] * kinds.count("move")
    assert len(school.column("id", "game_answer", stored)) == kinds.count("answer")


def test_a_step_that_the_server_ignores_fails_the_benchmark(school):
    pupil = pupils.Pupil(school.server.port, school.cards.pop()[1], seed=0)
    Crowd([pupil.sign_in()]).run()
    pupil.hidden["turn"] = "7-stale"

    with pytest.raises(Failed, match="not counted"):
        Crowd([pupil.go_on()]).run()
