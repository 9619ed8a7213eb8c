"""The items of one round, as far as the rules need to know them."""

from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar


@dataclass(frozen=True, slots=True)
class Evidence:
    """The threshold for flagging a mistake: `hits` first-try hits in its latest `chances`.

    The flag then stays at `kept_at`, so that a lucky streak doesn't take a name off the report.
    """

    hits: int
    chances: int
    kept_at: int


class Playable(Protocol):
    """An item of any kind of task. `game.tasks.item.Item` says what the members mean."""

    task: ClassVar[str]
    guess_seconds: ClassVar[float]
    evidence: ClassVar[Evidence]

    @property
    def signature(self) -> str: ...


ItemT = TypeVar("ItemT", bound=Playable, covariant=True)


@dataclass(frozen=True, slots=True)
class Deal(Generic[ItemT]):
    """Three to seven items of one topic and one kind of task."""

    topic: str
    difficulty: int
    support: bool
    items: tuple[ItemT, ...]
    # For each item, the keys of the mistakes that a response to it can show.
    offers: tuple[tuple[str, ...], ...]
    # For each item, how long it takes beside one pair of reducing at the same difficulty.
    work: tuple[float, ...]

    @property
    def task(self) -> str:
        return self.items[0].task
