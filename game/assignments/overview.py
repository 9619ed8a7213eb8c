"""What a class's page shows: who needs the teacher, the open assignments, and pupils by topic."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from classrooms.models import Classroom, Pupil
from game.assignments.models import Assignment
from game.assignments.statuses import by_urgency
from game.assignments.tables import AssignmentTable, tables_of
from game.playing.ratings import ratings_of
from game.reports.class_report import pupils_of
from game.reports.evidence import evidence_of
from game.reports.needs import Need, needs_in
from game.reports.standings import Standing, standings_of
from game.topics import topics
from game.topics.topic import Topic

MOST_ASSIGNMENTS = 6
# Assignments stay open all year. Only this many are worked out, so that a finished one can give
# its place to one that isn't.
MOST_CONSIDERED = 12
SHOWN_AFTER = timedelta(weeks=1)


class OverviewRow(NamedTuple):
    """A pupil, when they last finished a round, and where they stand in each topic."""

    pupil: Pupil
    last_played: datetime | None
    standings: dict[str, Standing]


@dataclass(frozen=True)
class Overview:
    lines: list[OverviewRow]
    # Those in which anyone has played or answered.
    topics: list[Topic[Any]]
    needs: list[Need]
    # The first of the open ones, and how many more there are.
    assignments: list[AssignmentTable]
    more_assignments: int
    next_assignment: Assignment | None

    @property
    def ever_played(self) -> bool:
        return bool(self.topics or self.needs)


def overview_of(classroom: Classroom, sort: str = "name") -> Overview:
    """`sort` is a topic's key or "name", with a minus for the highest first."""
    pupils, today = pupils_of(classroom), classroom.school.today()
    still_open = classroom.assignments.select_related("group").filter(closed=False)
    started = [one for one in still_open if (one.starts_on or today) <= today]

    def remoteness(one: Assignment) -> tuple[timedelta, int]:
        given_on = one.starts_on or classroom.school.today(one.created_at)
        return max(today - (one.due_on or given_on), timedelta(0)), -one.pk

    current = sorted(started, key=remoteness)[:MOST_CONSIDERED]
    tables = tables_of(by_urgency(current, today), pupils)
    # This week's work first, then what is overdue, and last what everyone has done.
    tables.sort(key=lambda table: (table.is_finished, table.is_overdue))
    coming = [one for one in still_open if (one.starts_on or today) > today]
    # What is long overdue is a matter of a few pupils, and those are named under the needs.
    shown = [
        table
        for table in tables
        if remoteness(table.assignment)[0] <= SHOWN_AFTER
        or not (table.assignment.due_on or table.is_finished)
    ]
    evidence = evidence_of(pupils)
    lines = [_line(pupil, standings_of(pupil, evidence, today)) for pupil in pupils]
    met = {key for line in lines for key, standing in line.standings.items() if standing.is_begun}
    return Overview(
        _sorted(lines, sort),
        [topic for key, topic in topics().items() if key in met],
        needs_in(classroom, pupils, evidence),
        shown[:MOST_ASSIGNMENTS],
        len(started) - len(shown[:MOST_ASSIGNMENTS]),
        min(coming, key=lambda one: (one.starts_on, one.pk), default=None),
    )


def _line(pupil: Pupil, standings: dict[str, Standing]) -> OverviewRow:
    played = (rating.played_at for rating in ratings_of(pupil).values() if rating.played_at)
    return OverviewRow(pupil, max(played, default=None), standings)


def _sorted(lines: list[OverviewRow], sort: str) -> list[OverviewRow]:
    def rank(line: OverviewRow) -> tuple[int, int, int]:
        cell = line.standings[column]
        return cell.difficulty, cell.medal, cell.evidence.accuracy.percent or 0

    column = sort.removeprefix("-")
    if column in topics():
        return sorted(lines, key=rank, reverse=sort != column)
    return lines[::-1] if sort != column else lines
