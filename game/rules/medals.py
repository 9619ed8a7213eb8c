"""A topic's three medals, and the level that medals earn. None is ever taken away."""

from datetime import date
from enum import IntEnum

from . import tuning


class Medal(IntEnum):
    """The best medal won in a topic. Its value is also the number of medals won there."""

    NONE = 0
    BRONZE = 1
    SILVER = 2
    GOLD = 3


DIFFICULTY_FOR = {Medal.BRONZE: 3, Medal.SILVER: 6, Medal.GOLD: 9}


def medal_after(
    medal: int, first_gold_day: date | None, *, difficulty: int, today: date
) -> tuple[Medal, date | None]:
    """The pupil's medal and `first_gold_day` after a good round at this difficulty.

    Gold takes such rounds on two different days.
    """
    reached = sum(difficulty >= needed for needed in DIFFICULTY_FOR.values())
    if reached == Medal.GOLD and (first_gold_day := first_gold_day or today) == today:
        reached = Medal.SILVER
    return Medal(max(medal, reached)), first_gold_day


def level_by_medals(count: int) -> int:
    return 1 + sum(count >= needed for needed in tuning.MEDALS_FOR_LEVELS)
