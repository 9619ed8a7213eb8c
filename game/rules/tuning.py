"""Every number that may be tuned. `matspil simulate` shows whether the game is still fair."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    """The size of the boards at one difficulty."""

    pairs: int
    largest_denominator: int
    factors: range


ROWS = {
    1: Row(4, 5, range(2, 4)),
    2: Row(4, 6, range(2, 5)),
    3: Row(4, 8, range(2, 6)),
    4: Row(5, 8, range(2, 6)),
    5: Row(5, 10, range(2, 7)),
    6: Row(5, 10, range(2, 8)),
    7: Row(6, 12, range(3, 9)),
    8: Row(6, 12, range(3, 10)),
    9: Row(7, 15, range(3, 12)),
    10: Row(7, 16, range(4, 13)),
}

# How the difficulty score moves after a round.
STEP_GAIN = 2.5
STEP_PIVOT = 0.85
STEP_FOR_SPEED = 0.2
STEP_PER_STREAK = 0.1
STEP_STREAK_CAP = 3
STEP_CAP = 1.0

# Baseline and target time, in seconds.
FIRST_BASELINE = 40.0
WORK_PER_DIFFICULTY = 0.15
TARGET_SLACK = 1.05
TARGET_TIGHTENING = 0.02
TARGET_STREAK_CAP = 5
TARGET_FLOOR_PER_PAIR = 1.5

# The speed bonus as a share of the base points, and the challenge bonus.
SPEED_FLOOR = 0.1
SPEED_GAIN = 0.9
SPEED_CURVE = 1.5
SPEED_CAP = 0.5
CHALLENGE_POINTS = 4

# Seconds that the hint stays after a round's first, second, third and any later miss.
PAUSES = (0, 3, 6, 9)

# A mistake is flagged at this many first-try hits in so many of its latest offers.
FLAG_HITS = 4
FLAG_OFFERS = 8
# It then stays at this many, so that a lucky streak doesn't take a name off the report.
FLAG_KEPT_AT = 3
