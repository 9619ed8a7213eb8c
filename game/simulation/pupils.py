"""Simulated pupils. Each looks at a round in play, and picks a move and how long it takes."""

from dataclasses import dataclass
from math import exp
from random import Random

from game.rules import Attempt, LeftCard, Mistake, RightCard

SECONDS_BETWEEN_ROUNDS = 7.0
QUESTION_SHARE = 0.75
NOISE = 0.35
SECOND_TRY_TIME = 0.7


@dataclass(frozen=True, slots=True)
class Choice:
    """`seconds` start when any pause is over: play it at `now + attempt.wait(now) + seconds`."""

    left_id: str
    right_id: str
    seconds: float


@dataclass(frozen=True)
class SimulatedPupil:
    """Tries their best. At difficulty `skill` four tries in five are right."""

    skill: float
    pace: float
    mistake: Mistake | None = None
    # The share of its offers at which they fall for their mistake.
    habit: float = 0.6

    def choose(self, attempt: Attempt, rng: Random) -> Choice:
        left, answer, wrong = next_cards(attempt)
        first_try = all(move.left != left for move in attempt.moves)
        difficulty = attempt.board.difficulty
        seconds = self.pace * (1 + 0.15 * (difficulty - 1)) * rng.lognormvariate(0, NOISE)
        lure = [c for c in wrong if c.left_id == left.id and c.mistake is self.mistake]
        if lure and first_try and rng.random() < self.habit:
            right = lure[0]
        elif rng.random() < 1 / (1 + exp(-(1.386 + 0.7 * (self.skill - difficulty)))):
            right = answer
        else:
            right = rng.choice(wrong)
        return Choice(left.id, right.id, seconds if first_try else SECOND_TRY_TIME * seconds)

    def knows_answer(self, rng: Random) -> bool:
        """Whether they get a bonus question right."""
        return rng.random() < QUESTION_SHARE


@dataclass(frozen=True)
class Tapper:
    """Taps without looking, though never the same wrong card twice."""

    seconds: float

    def choose(self, attempt: Attempt, rng: Random) -> Choice:
        left, answer, wrong = next_cards(attempt)
        tried = [move.right for move in attempt.moves if move.left == left]
        right = rng.choice([card for card in (answer, *wrong) if card not in tried])
        return Choice(left.id, right.id, self.seconds)

    def knows_answer(self, rng: Random) -> bool:
        # As often as anyone: the harder case for the target.
        return rng.random() < QUESTION_SHARE


def next_cards(attempt: Attempt) -> tuple[LeftCard, RightCard, list[RightCard]]:
    """The topmost open left card, its answer, and the open right cards that are wrong for it."""
    board, closed = attempt.board, attempt.closed
    left = next(card for card in board.lefts if card.id not in closed)
    answer = board.answer_to(left.id)
    return left, answer, [c for c in board.rights if c.id not in closed and c is not answer]
