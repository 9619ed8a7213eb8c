"""The items of one round, as far as the rules need to know them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar


@dataclass(frozen=True, slots=True)
class FlagThreshold:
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
    flag_threshold: ClassVar[FlagThreshold]
    second_try_pays: ClassVar[bool]

    @property
    def topic(self) -> str: ...

    @property
    def signature(self) -> str: ...


ItemT = TypeVar("ItemT", bound=Playable, covariant=True)


@dataclass(frozen=True, slots=True)
class Deal(Generic[ItemT]):
    """Three to seven items, each of its own topic and kind of task."""

    items: tuple[ItemT, ...]
    # For each item, the difficulty that it was dealt at.
    difficulties: tuple[int, ...]
    # For each item, the keys of the mistakes that a response to it can show.
    offers: tuple[tuple[str, ...], ...]
    # For each item, how long it takes beside one pair of reducing at the same difficulty.
    work: tuple[float, ...]
    support: bool = False

    @classmethod
    def mixing(cls, picks: Sequence[tuple["Deal[ItemT]", int]]) -> "Deal[ItemT]":
        """A round of items from other rounds. Each pick is a round and an item's index in it."""
        return cls(
            tuple(deal.items[index] for deal, index in picks),
            tuple(deal.difficulties[index] for deal, index in picks),
            tuple(deal.offers[index] for deal, index in picks),
            tuple(deal.work[index] for deal, index in picks),
            picks[0][0].support,
        )

    @property
    def topics(self) -> list[str]:
        """The keys of the items' topics. A teacher's own problems have none."""
        return list(dict.fromkeys(item.topic for item in self.items if item.topic))

    @property
    def topic(self) -> str:
        """The key of the one topic of all the items, or empty for a mixed round."""
        return keys[0] if len(keys := self.topics) == 1 else ""

    @property
    def difficulty(self) -> int:
        """The difficulty of all the items, or their mean in a mixed round."""
        return round(sum(self.difficulties) / len(self.difficulties))

    def part(self, topic: str) -> "Deal[ItemT]":
        """The items of one topic, as a round of their own."""
        return self.mixing([(self, n) for n, item in enumerate(self.items) if item.topic == topic])
