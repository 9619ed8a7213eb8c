"""The plan for a unit: laying it out, copying it, moving it, and showing it week by week."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import count, islice
from typing import NamedTuple, Self

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classrooms.models import Classroom
from game.assignments.assigning import delete_assignments
from game.assignments.kinds import OfReview, OfTopic
from game.assignments.models import Assignment, Plan
from game.assignments.tables import tables_of
from game.playing.features import PlannedTopic
from game.review.due import FEWEST_TOPICS

WEEK, TO_FRIDAY, TO_SUNDAY = (timedelta(days=days) for days in (7, 4, 6))
REVIEW_ROUNDS = 2
# Long enough to tell whether the unit has lasted.
WEEKS_AFTER = 3


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


@dataclass(frozen=True)
class Calendar:
    """The weeks with lessons, which are numbered from 0."""

    first_monday: date
    weeks_off: frozenset[date] = frozenset()

    @classmethod
    def of(cls, plan: Plan) -> Self:
        return cls(plan.first_monday, frozenset(map(date.fromisoformat, plan.weeks_off)))

    def mondays(self) -> Iterator[date]:
        every = (self.first_monday + number * WEEK for number in count())
        return (monday for monday in every if monday not in self.weeks_off)

    def monday(self, number: int) -> date:
        if number < 0:
            return self.first_monday + number * WEEK
        return next(islice(self.mondays(), number, None))

    def moved(self, day: date | None, to: "Calendar") -> date | None:
        """The same weekday in the week that has the same number in another calendar."""
        if day is None or (monday_of(day) in self.weeks_off and monday_of(day) in to.weeks_off):
            return day
        off = sum(self.first_monday <= monday < monday_of(day) for monday in self.weeks_off)
        number = (monday_of(day) - self.first_monday) // WEEK - off
        return to.monday(number) + timedelta(days=day.weekday())


class Week(NamedTuple):
    monday: date
    is_off: bool
    assignments: list[Assignment]
    has_first_check: bool
    has_second_check: bool


class Schedule(NamedTuple):
    """A plan with its assignments, stored or not."""

    plan: Plan
    assignments: list[Assignment]

    def weeks(self) -> list[Week]:
        """Every week from the first to the last. An assignment is in each week that it spans."""
        plan, off = self.plan, Calendar.of(self.plan).weeks_off
        checks = [day and monday_of(day) for day in (plan.first_check_on, plan.second_check_on)]
        spans = []
        for assignment in self.assignments:
            first = monday_of(assignment.starts_on or plan.first_monday)
            spans.append((assignment, first, max(first, monday_of(assignment.due_on or first))))
        ends = [plan.first_monday, *filter(None, checks), *(d for _a, *days in spans for d in days)]
        mondays = (min(ends) + n * WEEK for n in range((max(ends) - min(ends)) // WEEK + 1))
        return [
            Week(
                monday,
                monday in off,
                [
                    assignment
                    for assignment, first, last in spans
                    if monday == first or (first < monday <= last and monday not in off)
                ],
                *(monday == check for check in checks),
            )
            for monday in mondays
        ]

    def moved(self, to: Calendar) -> "Schedule":
        """A copy in which everything keeps its week of lessons and its weekday."""
        calendar, plan = Calendar.of(self.plan), copy(self.plan)
        plan.first_monday, plan.weeks_off = to.first_monday, sorted(map(str, to.weeks_off))
        plan.first_check_on = calendar.moved(plan.first_check_on, to)
        plan.second_check_on = calendar.moved(plan.second_check_on, to)
        assignments = list(map(copy, self.assignments))
        for one in assignments:
            one.starts_on, one.due_on = (calendar.moved(d, to) for d in (one.starts_on, one.due_on))
            if one.starts_on and one.due_on:
                one.due_on = max(one.starts_on, one.due_on)
        return Schedule(plan, assignments)


def _planned(classroom: Classroom) -> QuerySet[Assignment]:
    return classroom.assignments.filter(planned=True).order_by("starts_on", "pk")


def schedule_of(classroom: Classroom) -> Schedule | None:
    """The class's plan, or None if it has none."""
    if not (assignments := list(_planned(classroom))):
        return None
    # A plan from an earlier release has no row, and nor has one that was only added to.
    first_day = min(one.starts_on or classroom.school.today(one.created_at) for one in assignments)
    unstored = Plan(classroom=classroom, first_monday=monday_of(first_day))
    return Schedule(Plan.objects.filter(classroom=classroom).first() or unstored, assignments)


def planned_topics(classroom: Classroom) -> list[PlannedTopic]:
    rows = _planned(classroom).filter(kind_key=OfTopic.key, whole_class=True)
    return sorted(
        (
            PlannedTopic(key, starts_on or date.min, due_on or date.max)
            for key, starts_on, due_on in rows.values_list("topic", "starts_on", "due_on")
        ),
        key=lambda topic: topic.starts_on,
    )


def lay_out(
    *, keys: Sequence[str], calendar: Calendar, weeks: int, rounds: int, checks: bool = True
) -> Schedule:
    """Spreads the topics evenly over the weeks, with review each week and in the weeks after."""

    def during(first: int, last: int, **fields: object) -> Assignment:
        starts_on, due_on = calendar.monday(first), calendar.monday(last) + TO_SUNDAY
        return Assignment(starts_on=starts_on, due_on=due_on, planned=True, **fields)

    first_week = {key: place * weeks // len(keys) for place, key in enumerate(keys)}
    assignments = [
        during(first, max((place + 1) * weeks // len(keys) - 1, first), topic=key, rounds=rounds)
        for place, (key, first) in enumerate(first_week.items())
    ]
    for week in range(weeks + WEEKS_AFTER):
        # This week's topics are mixed in only while too few are behind the class.
        reviewed = [key for key in keys if first_week[key] < week]
        if len(reviewed) < FEWEST_TOPICS:
            reviewed = [key for key in keys if first_week[key] <= week]
        if len(reviewed) >= FEWEST_TOPICS:
            review = {"kind_key": OfReview.key, "reviewed": reviewed, "rounds": REVIEW_ROUNDS}
            assignments.append(during(week, week, **review))
    plan = Plan(first_monday=calendar.first_monday, weeks_off=sorted(map(str, calendar.weeks_off)))
    if checks:
        plan.first_check_on = calendar.monday(0)
        plan.second_check_on = calendar.monday(weeks - 1) + TO_FRIDAY
    return Schedule(plan, assignments)


def copy_of(schedule: Schedule, calendar: Calendar, classroom: Classroom) -> Schedule:
    """An unsaved plan like another class's, with the sets that the class got in those weeks.

    It leaves out what only some of those pupils were given, and sets that `classroom` has already.
    """
    plan, assignments = Schedule(schedule.plan, _with_sets(schedule)).moved(calendar)
    for row in (plan, *assignments):
        row.pk, row._state.adding = None, True
    for assignment in assignments:
        assignment.closed, assignment.created_at = False, timezone.now()
    own = classroom.assignments.filter(planned=False, whole_class=True, closed=False)
    current = own.exclude(due_on__lt=classroom.school.today()).exclude(problem_set={})
    had = list(current.values_list("problem_set", flat=True))
    return Schedule(plan, [a for a in assignments if a.whole_class and a.problem_set not in had])


def _with_sets(schedule: Schedule) -> list[Assignment]:
    classroom, mondays = schedule.plan.classroom, [week.monday for week in schedule.weeks()]
    sets = list(classroom.assignments.filter(planned=False).exclude(problem_set={}).order_by("pk"))
    for one in sets:
        one.planned, one.starts_on = True, one.starts_on or classroom.school.today(one.created_at)
    during = [one for one in sets if one.starts_on and monday_of(one.starts_on) in mondays]
    return [*schedule.assignments, *during]


def under_way(classroom: Classroom) -> list[Assignment]:
    """The plan's open assignments that someone has begun, and that aren't yet past due."""
    running = _planned(classroom).filter(closed=False).exclude(due_on__lt=classroom.school.today())
    return [t.assignment for t in tables_of(running) if any(row.begun for row in t.statuses)]


@transaction.atomic
def save_plan(*, classroom: Classroom, schedule: Schedule) -> None:
    """Stores an unsaved plan in place of the class's.

    Of the earlier one, what nobody has begun goes, what is under way stays in the plan, and the
    rest stays as assignments of their own.
    """
    tables = tables_of(_planned(classroom).filter(closed=False))
    unbegun = [t.assignment.pk for t in tables if not any(row.begun for row in t.statuses)]
    delete_assignments(_planned(classroom).filter(pk__in=unbegun))
    kept = [assignment.pk for assignment in under_way(classroom)]
    _planned(classroom).exclude(pk__in=kept).update(planned=False)
    Plan.objects.filter(classroom=classroom).delete()
    rows: list[Plan | Assignment] = [schedule.plan, *schedule.assignments]
    for row in rows:
        row.classroom = classroom
        row.save()


@transaction.atomic
def move(*, schedule: Schedule, monday: date, later: bool) -> None:
    """Moves the plan by a week from this Monday on. Its other weeks off stay where they are.

    Moving later makes the week one off, and moving earlier takes back the week off before it.
    """
    calendar = Calendar.of(schedule.plan)
    if monday <= calendar.monday(0):
        step = WEEK if later else -WEEK
        first = calendar.monday(0) + step
        while first in calendar.weeks_off:
            first += step
        to = replace(calendar, first_monday=first)
    elif later:
        to = replace(calendar, weeks_off=calendar.weeks_off | {monday})
    else:
        to = replace(calendar, weeks_off=calendar.weeks_off - {monday - WEEK})
    plan, assignments = schedule.moved(to)
    plan.save()
    Assignment.objects.bulk_update(assignments, ["starts_on", "due_on"])
