"""What every kind of task has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar

from game.maths.numbers import Number, Response
from game.rules.deal import FlagThreshold

# Where a pupil picks among a few answers, a mistake's answer is often picked by chance.
PICKED = FlagThreshold(hits=4, chances=8, kept_at=3)
TYPED = FlagThreshold(hits=3, chances=6, kept_at=2)


@dataclass(frozen=True, kw_only=True)
class Item(ABC):
    """A problem with its topic and its kind of task. Each kind has the problem as `problem`.

    Its topic makes its words and its picture. Databases hold its fields, so a new one
    needs a default.
    """

    # The name of the step at which it is played.
    task: ClassVar[str]
    # A first try as quick as this can't have been thought about.
    guess_seconds: ClassVar[float]
    flag_threshold: ClassVar[FlagThreshold] = PICKED
    # Whether an answer that is right at the second try earns its points.
    second_try_pays: ClassVar[bool] = True

    # The topic's key, which the topic fills in when it deals the item.
    topic: str = field(default="", compare=False)
    # The numbers that the topic's rules and pictures work with.
    numbers: tuple[Number, ...]
    # The topic's own key for what is asked about the numbers.
    variant: str = ""
    # Whether the problem comes with a helping picture.
    pictured: bool = False
    # For a teacher's own problem, which has no topic: its place in their set, the words before it,
    # whether those tell the sum so that it isn't shown, and the unit after its answer.
    place: int = 0
    words: str = ""
    is_story: bool = False
    unit: str = ""
    # The right response. Each kind narrows the type.
    answer: Any

    @property
    def signature(self) -> str:
        """A key that is equal for two items that a pupil would call the same."""
        return ";".join([self.task, self.variant, *map(str, self.numbers)])

    @property
    def luck(self) -> float:
        """About how often a response is right that is given without looking."""
        return 0.05

    def is_right(self, response: Any) -> bool:
        return response.equals(self.answer)

    def could_be(self, response: Any, wrong: Any) -> bool:
        """Whether a pupil who arrived at `wrong` could have given the response."""
        return response.equals(wrong)

    def can_give(self, response: Any) -> bool:
        """Whether the page lets a pupil give the response at all."""
        return True

    @abstractmethod
    def guess(self, rng: Random) -> Response:
        """A random response, as from a pupil who doesn't look."""
