"""What a difficulty from 1 to 10 means: its tier, its level and the size of its boards."""

from dataclasses import dataclass
from enum import StrEnum

from . import tuning

LOWEST = 1
HIGHEST = 10
SUPPORT_PAIRS = 3


class Tier(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


IMPROPER_SHARE = {Tier.EASY: 0.0, Tier.MEDIUM: 0.3, Tier.HARD: 0.6}


@dataclass(frozen=True, slots=True)
class Limits:
    """The teacher's settings for a pupil."""

    lowest: int = LOWEST
    highest: int = HIGHEST
    support: bool = False

    def bound(self, score: float) -> float:
        """Where a class's and a pupil's bounds cross, the highest wins: too easy harms least."""
        return float(max(LOWEST, min(max(score, self.lowest), self.highest, HIGHEST)))


def tier_of(difficulty: int) -> Tier:
    if difficulty <= 3:
        return Tier.EASY
    return Tier.MEDIUM if difficulty <= 6 else Tier.HARD


def level_of(difficulty: int) -> int:
    """The level that a good round earns, from 1 (Beginner) to 4 (Elite)."""
    return (difficulty + 2) // 3


def pairs_at(difficulty: int, support: bool) -> int:
    return SUPPORT_PAIRS if support else tuning.ROWS[difficulty].pairs


def work_at(difficulty: int, support: bool) -> float:
    """How long a board takes, in units of one pair at difficulty 1."""
    return pairs_at(difficulty, support) * (1 + tuning.WORK_PER_DIFFICULTY * (difficulty - 1))
