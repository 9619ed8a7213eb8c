"""Pupils who play the system instead of their best."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from game.rules import Attempt, Learner
from game.rules.learner import difficulty_step
from game.topics.rounds import Reply

from .pupils import SECOND_TRY_TIME, Choice, SimulatedPupil, blind_response

TAP_SECONDS = 0.6


def dawdler(pupil: SimulatedPupil, slowdown: float, number: int) -> SimulatedPupil:
    """The pupil in round `number`, taking longer over every other one to loosen the next target."""
    return replace(pupil, pace=pupil.pace * slowdown) if number % 2 else pupil


@dataclass(frozen=True)
class Sandbagger:
    """A cheat who holds a low difficulty through one round, as cheaply as it can be done.

    They know their hidden score, miss only when it would otherwise rise too far, and spend no
    more than a tap on that miss.
    """

    pupil: SimulatedPupil
    difficulty: int
    learner: Learner

    def choose(self, attempt: Attempt[Any], rng: Random) -> Choice:
        index = attempt.open[0]
        choice = self.pupil.choose(attempt, rng)
        miss = next((move for move in attempt.moves if move.item == index), None)
        if miss and miss.seconds == TAP_SECONDS:
            # The sum is still to be worked out, so this second try takes a first one's time.
            return replace(choice, seconds=choice.seconds / SECOND_TRY_TIME)
        if not miss and self._would_rise(attempt):
            return Choice(Reply(index, blind_response(attempt, rng, wrong=True)), TAP_SECONDS)
        return choice

    def knows_answer(self, rng: Random) -> bool:
        return self.pupil.knows_answer(rng)

    def _would_rise(self, attempt: Attempt[Any]) -> bool:
        """Whether one more item right at the first try could take them past their difficulty."""
        right = 1 + sum(move.first_try and move.correct for move in attempt.moves)
        accuracy = right / len(attempt.deal.items)
        step = difficulty_step(accuracy, on_time=True, streak=self.learner.streak + 1)
        return self.learner.score + step >= self.difficulty + 1
