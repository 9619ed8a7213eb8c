"""The unit read by a curriculum's goals, for a class or for one pupil."""

from collections.abc import Collection
from typing import NamedTuple

from game.reports.standings import Standing
from game.rules.spacing import Lasting
from game.topics.curriculum import GOALS, Goal


class GoalStanding(NamedTuple):
    """Where a pupil stands in the topics that serve a goal."""

    goal: Goal
    standings: list[Standing]

    @property
    def learnt(self) -> int:
        return sum(bool(s.hold and s.hold.lasting is not Lasting.FADED) for s in self.standings)

    @property
    def begun(self) -> bool:
        return any(one.is_begun for one in self.standings)

    @property
    def needs_help(self) -> bool:
        return any(one.evidence.needs_help for one in self.standings)


def by_goal(standings: Collection[Standing], curriculum: str) -> list[GoalStanding]:
    """One pupil's standings, under each of the curriculum's goals that they serve."""
    return [
        GoalStanding(goal, [one for one in standings if goal in one.topic.goals])
        for goal in GOALS
        if goal.curriculum == curriculum
    ]
