import json
from fractions import Fraction

import pytest

from game.rules import Mistake, Trace, carried, dump_attempt, dump_memory, load_attempt, load_memory

from .boards import after, dealt


@pytest.mark.parametrize("attempt", [dealt(), after("aX bX", 1.234), carried(after("aA bX bY"))])
def test_a_round_survives_json(attempt):
    assert load_attempt(json.loads(json.dumps(dump_attempt(attempt)))) == attempt


def test_a_round_stored_in_the_first_format_still_loads():
    attempt = load_attempt(
        json.loads(
            '[1, 2, true, [["a", 6, 8]], [["X", 3, 8, 0, "one_side"], ["A", 3, 4, 0, ""]],'
            " [[0, 0, true, 2.5]], 42.0, 100.0, 102.5, 105.5, false]"
        )
    )

    assert (attempt.board.difficulty, attempt.board.support, attempt.target) == (2, True, 42)
    assert attempt.board.answer_to("a").value == Fraction(3, 4)
    assert [(move.mistake, move.seconds) for move in attempt.moves] == [("one_side", 2.5)]
    assert (attempt.dealt_at, attempt.wait(103), attempt.left) == (100, 2.5, False)


def test_a_memory_keeps_its_first_format():
    memory = (Trace(Mistake.SUBTRACTS, 9, (False, True), 5, True), Trace(Mistake.ONE_SIDE, 1))
    stored = [1, ["subtracts", 9, "01", 5, True], ["one_side", 1, "", 0, False]]

    assert (dump_memory(memory), load_memory(stored)) == (stored, memory)
    assert load_memory([]) == ()


def test_a_format_from_a_later_release_is_refused():
    with pytest.raises(ValueError, match="newer MatSpil"):
        load_memory([2])
