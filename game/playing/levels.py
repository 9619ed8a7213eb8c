"""A pupil's level, and how near the next one is."""

from dataclasses import dataclass

from classrooms.models import Pupil
from game.playing.models import Rating
from game.playing.ratings import limits_of
from game.rules.tuning import MEDALS_FOR_LEVELS
from game.topics import FIRST
from leaderboard.models import Level, Standing

DIFFICULTIES_PER_LEVEL = 3


@dataclass(frozen=True)
class LevelMeter:
    level: Level
    next: Level | None = None
    percent: int = 0


def level_meter(pupil: Pupil, standing: Standing) -> LevelMeter | None:
    """The pupil's level and progress to the next, or None if the class hides levels.

    The bar shows the nearer of the two ways up, by reducing or by medals, and never shrinks.
    """
    if pupil.classroom.hide_levels:
        return None
    level = standing.level
    goal = level * DIFFICULTIES_PER_LEVEL + 1
    if standing.set_level or goal > limits_of(pupil).of(FIRST).highest:
        return LevelMeter(level)
    ratings = Rating._base_manager.filter(pupil=pupil.pk).values_list(
        "topic", "peak_score", "medal"
    )
    peak = next((peak for topic, peak, _medal in ratings if topic == FIRST), 1)
    by_reducing = 1 - max(goal - peak, 0) / DIFFICULTIES_PER_LEVEL
    start, end = (0, *MEDALS_FOR_LEVELS)[level - 1 : level + 1]
    by_medals = (sum(medal for _topic, _peak, medal in ratings) - start) / (end - start)
    # The last stretch is the good round that earns the level.
    return LevelMeter(level, Level(level + 1), 5 + round(85 * max(by_reducing, by_medals, 0)))
