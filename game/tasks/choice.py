"""Choice: the pupil picks one of three or four answers."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar

from game.maths.numbers import Judgement, Number
from game.maths.problems import Problem
from game.rules.deal import FlagThreshold

from .item import Item

Option = Number | Judgement


@dataclass(frozen=True, kw_only=True)
class Choice(Item):
    task: ClassVar[str] = "choice"
    guess_seconds: ClassVar[float] = 1.5
    # One miss in two is some mistake's answer by chance.
    flag_threshold: ClassVar[FlagThreshold] = FlagThreshold(hits=5, chances=8, kept_at=4)
    # With so few answers left, a second try is too easily right by luck.
    second_try_pays: ClassVar[bool] = False

    problem: Problem
    # In the order shown, which must not depend on which is right.
    options: tuple[Option, ...]
    answer: Option

    @property
    def luck(self) -> float:
        return 1 / (len(self.options) - 0.5)

    def can_give(self, response: Option) -> bool:
        return response in self.options

    def guess(self, rng: Random) -> Option:
        return rng.choice(self.options)
