"""What a finished round is worth."""

from dataclasses import dataclass

from . import tuning
from .attempt import Attempt

MATCH_POINTS = 10
QUESTION_POINTS = 5
GOOD_SHARE = 0.8
GUESS_SECONDS = 1.5


@dataclass(frozen=True, slots=True)
class RoundResult:
    """`seconds` is None when the round was left; `first_try` counts pairs right at once."""

    seconds: float | None
    target: float
    pairs: int
    matches: int
    first_try: int
    base: int
    speed: int
    challenge: int
    guessed: bool

    @property
    def left(self) -> bool:
        return self.seconds is None

    @property
    def accuracy(self) -> float:
        return self.first_try / self.pairs

    @property
    def good(self) -> bool:
        return self.accuracy >= GOOD_SHARE

    @property
    def on_time(self) -> bool:
        return self.seconds is not None and self.seconds <= self.target

    @property
    def points(self) -> int:
        return self.base + self.speed + self.challenge


def speed_bonus(base: int, accuracy: float, seconds: float, target: float) -> int:
    if seconds > target:
        return 0
    share = tuning.SPEED_FLOOR + tuning.SPEED_GAIN * (1 - seconds / target) ** tuning.SPEED_CURVE
    # round() would send a half to the even number, which is not how pupils learn to round.
    return int(base * min(tuning.SPEED_CAP, share) * accuracy + 0.5)


def score_round(attempt: Attempt) -> RoundResult:
    if not attempt.done:
        raise ValueError("The round is not finished.")
    pairs = len(attempt.board.lefts)
    first_tries = [move for move in attempt.moves if move.first_try]
    right_at_once = sum(move.correct for move in first_tries)
    hasty = sum(move.seconds <= GUESS_SECONDS for move in first_tries)
    guessed = 2 * right_at_once < pairs < 2 * hasty
    seconds = None if attempt.left else round(attempt.moved_at - attempt.dealt_at, 3)
    matches = len(attempt.matched)
    base = MATCH_POINTS * matches
    speed = 0
    if seconds is not None and not guessed:
        speed = speed_bonus(base, right_at_once / pairs, seconds, attempt.target)
    return RoundResult(
        seconds=seconds,
        target=attempt.target,
        pairs=pairs,
        matches=matches,
        first_try=right_at_once,
        base=base,
        speed=speed,
        challenge=tuning.CHALLENGE_POINTS * (attempt.board.difficulty - 1) * right_at_once,
        guessed=guessed,
    )
