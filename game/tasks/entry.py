"""Entry: the pupil types the answer."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import ClassVar

from game.maths.numbers import Number
from game.maths.problems import Boxes, Problem, RequiredForm
from game.maths.values import value_of
from game.rules.deal import FlagThreshold

from .item import TYPED, Item


class Slip(Enum):
    """A fault in how an answer is written, which costs no try."""

    # The right value, in another form than the problem asks for.
    FORM = auto()
    # A percentage where the problem asks for an amount or a decimal.
    PERCENT_SIGN = auto()
    # More than a whole number for a missing numerator or denominator.
    NOT_A_TERM = auto()


@dataclass(frozen=True, kw_only=True)
class Entry(Item):
    task: ClassVar[str] = "entry"
    guess_seconds: ClassVar[float] = 2.5
    flag_threshold: ClassVar[FlagThreshold] = TYPED

    problem: Problem
    # In the simplest form that the problem allows.
    answer: Number
    # Whether the answer is typed on one line, as the problem's own boxes wouldn't take every form.
    any_form: bool = False

    @property
    def boxes(self) -> Boxes:
        return Boxes.ANY if self.any_form else self.problem.boxes

    def is_right(self, response: Number) -> bool:
        return response.equals(self.answer) and self.problem.form.fits(response)

    def slip_in(self, response: Number) -> Slip | None:
        """The slip that keeps the response from being judged, if it has one."""
        if self.is_right(response):
            return None
        if self.problem.gapped_fraction and response != Number(response.whole):
            return Slip.NOT_A_TERM
        if response.percent and self.boxes is Boxes.NUMBER:
            return Slip.PERCENT_SIGN
        if response.equals(self.answer) and not self._stops_early(response):
            return Slip.FORM
        # The answer to "1/3 as a decimal" is rounded, so 1/3 doesn't equal it.
        if self.problem.form is RequiredForm.DECIMAL and response.part and response.denominator:
            return Slip.FORM if response.value == value_of(self.problem.math) else None
        return None

    def _stops_early(self, response: Number) -> bool:
        """Whether reducing is the whole task, and an equal response goes only part of the way."""
        given = self.problem.math
        if not isinstance(given, Number) or given.value > 1 or not self.answer.part:
            return False
        between = self.answer.denominator < response.denominator < given.denominator
        return between and given.denominator % response.denominator == 0

    def could_be(self, response: Number, wrong: Number) -> bool:
        """Whether the response is `wrong`, as it is or reduced. A pupil doesn't expand a result."""
        if not response.equals(wrong):
            return False
        return (
            not (wrong.part and wrong.denominator) or wrong.denominator % response.denominator == 0
        )

    def guess(self, rng: Random) -> Number:
        if self.problem.boxes is Boxes.FRACTION:
            return Number.fraction(rng.randint(1, 9), rng.randint(1, 9))
        if self.problem.boxes is Boxes.PERCENT:
            return Number(10 * rng.randint(1, 9), percent=True)
        return Number(rng.randint(1, 9))
