"""Rounds and mistake memories as JSON values: plain lists that start with their version.

Databases hold these. To change a layout, give it a new version and keep reading the old one.
"""

from fractions import Fraction
from typing import Any

from .attempt import Attempt, Outcome
from .board import Board, LeftCard, RightCard
from .memory import Memory, Trace
from .mistakes import Mistake

VERSION = 1


def dump_attempt(attempt: Attempt) -> list[Any]:
    board = attempt.board
    lefts = {card.id: place for place, card in enumerate(board.lefts)}
    rights = {card.id: place for place, card in enumerate(board.rights)}
    return [
        VERSION,
        board.difficulty,
        board.support,
        [[card.id, card.numerator, card.denominator] for card in board.lefts],
        [
            [card.id, *card.value.as_integer_ratio(), lefts[card.left_id], str(card.mistake or "")]
            for card in board.rights
        ],
        [
            [lefts[move.left.id], rights[move.right.id], move.first_try, move.seconds]
            for move in attempt.moves
        ],
        attempt.target,
        attempt.dealt_at,
        attempt.moved_at,
        attempt.paused_until,
        attempt.left,
    ]


def load_attempt(data: list[Any]) -> Attempt:
    difficulty, support, left_rows, right_rows, move_rows, *clock = _body(data)
    target, dealt_at, moved_at, paused_until, left = clock
    lefts = tuple(LeftCard(*row) for row in left_rows)
    rights = tuple(
        RightCard(card_id, Fraction(top, bottom), lefts[place].id, Mistake(name) if name else None)
        for card_id, top, bottom, place, name in right_rows
    )
    moves = tuple(
        Outcome(lefts[left_place], rights[right_place], first_try, seconds)
        for left_place, right_place, first_try, seconds in move_rows
    )
    board = Board(difficulty, support, lefts, rights)
    return Attempt(board, target, dealt_at, moved_at, paused_until, left, moves)


def dump_memory(memory: Memory) -> list[Any]:
    rows = [
        [
            str(trace.mistake),
            trace.offered,
            "".join("01"[hit] for hit in trace.recent),
            trace.passes_due,
            trace.flagged,
        ]
        for trace in memory
    ]
    return [VERSION, *rows]


def load_memory(data: list[Any] | None) -> Memory:
    """An empty value is a new pupil's memory."""
    if not data:
        return ()
    return tuple(
        Trace(Mistake(name), offered, tuple(hit == "1" for hit in recent), *probe)
        for name, offered, recent, *probe in _body(data)
    )


def _body(data: list[Any]) -> list[Any]:
    if data[0] != VERSION:
        raise ValueError(f"Stored in format {data[0]}, which needs a newer MatSpil.")
    return data[1:]
