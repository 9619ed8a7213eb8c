"""A round in play: its moves, misses, pauses and clock."""

from dataclasses import dataclass, replace

from . import tuning
from .board import Board, LeftCard, RightCard
from .mistakes import Mistake

LEFT_AFTER = 300.0
# Two workers may read the clock in one order and save their moves in the other.
CLOCK_JITTER = 1.0


@dataclass(frozen=True, slots=True)
class Outcome:
    """A counted move. `seconds` is the time that it took, without any pause before it."""

    left: LeftCard
    right: RightCard
    first_try: bool
    seconds: float

    @property
    def correct(self) -> bool:
        return self.right.left_id == self.left.id and not self.right.mistake

    @property
    def mistake(self) -> Mistake | None:
        """Named only when the card was matched to its own decoy."""
        return self.right.mistake if self.right.left_id == self.left.id else None

    @property
    def show_solution(self) -> bool:
        return not self.first_try and not self.correct


@dataclass(frozen=True, slots=True)
class Attempt:
    """Times are epoch seconds. `left` says that the round's clock can't be trusted."""

    board: Board
    target: float
    dealt_at: float
    moved_at: float
    paused_until: float = 0.0
    left: bool = False
    moves: tuple[Outcome, ...] = ()

    @property
    def matched(self) -> dict[str, str]:
        """Left id to right id, for the pairs that the pupil found."""
        return {move.left.id: move.right.id for move in self.moves if move.correct}

    @property
    def shown(self) -> dict[str, str]:
        """Left id to right id, for the pairs that a worked solution closed."""
        return {
            move.left.id: self.board.answer_to(move.left.id).id
            for move in self.moves
            if move.show_solution
        }

    @property
    def closed(self) -> set[str]:
        """The ids of the cards, in both columns, that can't be played any more."""
        pairs = self.matched | self.shown
        return {*pairs, *pairs.values()}

    @property
    def misses(self) -> int:
        return sum(not move.correct for move in self.moves)

    @property
    def done(self) -> bool:
        closing = sum(move.correct or not move.first_try for move in self.moves)
        return closing == len(self.board.lefts)

    def wait(self, now: float) -> float:
        """Seconds until the next move counts. A clock that was set back ends the pause."""
        if now < self.moved_at - CLOCK_JITTER:
            return 0.0
        return max(0.0, self.paused_until - max(now, self.moved_at))


def carried(attempt: Attempt) -> Attempt:
    """The same round, taken up in a later game."""
    return replace(attempt, left=True)


def play(
    attempt: Attempt, left_id: str, right_id: str, now: float
) -> tuple[Attempt, Outcome] | None:
    """Make a move. It isn't counted (None) with an unknown or closed card, or during a pause."""
    left, right = attempt.board.left(left_id), attempt.board.right(right_id)
    if not left or not right or attempt.wait(now) or attempt.closed & {left_id, right_id}:
        return None
    gap = now - attempt.moved_at
    set_back = gap < -CLOCK_JITTER
    moved_at = now if set_back else max(now, attempt.moved_at)
    outcome = Outcome(
        left,
        right,
        first_try=all(move.left.id != left_id for move in attempt.moves),
        seconds=round(max(0.0, now - max(attempt.moved_at, attempt.paused_until)), 3),
    )
    after = replace(
        attempt,
        moved_at=moved_at,
        paused_until=0.0,
        left=attempt.left or set_back or gap >= LEFT_AFTER,
        moves=(*attempt.moves, outcome),
    )
    if not outcome.correct and not after.done:
        pause = tuning.PAUSES[min(after.misses, len(tuning.PAUSES)) - 1]
        after = replace(after, paused_until=moved_at + pause if pause else 0.0)
    return after, outcome
