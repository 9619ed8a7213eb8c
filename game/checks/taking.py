"""Starting, opening and answering a check."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Max

from classrooms.models import Classroom, Pupil
from game.checks.models import CheckAnswer, Part, UnitCheck
from game.checks.twins import deal_twins, draw_twins
from game.maths.numbers import Response, write_response
from game.playing.unit import unit_topics
from game.topics.exercises import Exercise
from game.topics.topic import Topic


def deal_check(
    *, classroom: Classroom, topics: Sequence[Topic[Any]], now: datetime, rng: Random
) -> UnitCheck:
    """Deals a check over the topics, for the teacher to look through. No part of it is open."""
    twins = deal_twins(topics, rng)
    problems = {part: [pair[n].dump() for pair in twins] for n, part in enumerate(Part.values)}
    return add_check(classroom=classroom, problems=problems, now=now)


@transaction.atomic
def add_check(*, classroom: Classroom, problems: dict[str, Any], now: datetime) -> UnitCheck:
    """Stores the class's new check. It closes the last one, and replaces any that nobody took."""
    close_checks(classroom=classroom)
    classroom.unit_checks.filter(answers=None).delete()
    return UnitCheck.objects.create(classroom=classroom, created_at=now, problems=problems)


def start_check(*, classroom: Classroom, now: datetime, rng: Random) -> UnitCheck:
    """Deals a check over the unit's topics, and opens its first part at once."""
    topics = list(unit_topics(classroom).values())
    check = deal_check(classroom=classroom, topics=topics, now=now, rng=rng)
    open_part(check=check, part=Part.BEFORE)
    return check


def swap_problem(*, check: UnitCheck, number: int, rng: Random) -> None:
    """Gives both parts a new problem in this place, of the same topic and difficulty."""
    dealt = {part: list(map(Exercise.load, check.problems[part])) for part in Part.values}
    old = dealt[Part.BEFORE][number]
    twins = draw_twins(old.topic, old.difficulty, list(chain(*dealt.values())), rng)
    for part, problem in zip(Part.values, twins, strict=True):
        check.problems[part][number] = problem.dump()
    UnitCheck.objects.filter(pk=check.pk, open_part="", answers=None).update(
        problems=check.problems
    )


def close_checks(*, classroom: Classroom) -> None:
    classroom.unit_checks.update(open_part="")


@transaction.atomic
def open_part(*, check: UnitCheck, part: str) -> None:
    close_checks(classroom=check.classroom)
    UnitCheck.objects.filter(pk=check.pk).update(open_part=part)
    check.open_part = part


@dataclass(frozen=True)
class CheckProgress:
    """How far a pupil has come in the part that is open."""

    pupil: Pupil
    check: UnitCheck
    answered: int

    @property
    def size(self) -> int:
        return len(self.check.problems[self.check.open_part])

    @property
    def done(self) -> bool:
        return self.answered >= self.size

    @cached_property
    def problem(self) -> Exercise:
        return Exercise.load(self.check.problems[self.check.open_part][self.answered])

    @property
    def token(self) -> str:
        """A value that ties a form to this pupil and problem."""
        return f"{self.check.pk}-{self.check.open_part}-{self.answered}-{self.pupil.mark}"


def check_progress_of(pupil: Pupil) -> CheckProgress | None:
    """The pupil's progress in the class's open check, or None if none is open."""
    if not (check := _open_check(pupil.classroom_id)):
        return None
    answered = check.answers.filter(pupil=pupil.pk, part=check.open_part).count()
    return CheckProgress(pupil, check, answered)


def _open_check(class_id: int) -> UnitCheck | None:
    return UnitCheck.objects.filter(classroom=class_id, open_part__in=Part.values).first()


class Taker(NamedTuple):
    """How many of the open part's problems a pupil has answered, and when they last did."""

    answered: int
    size: int
    answered_at: datetime


def takers_in(class_id: int, *, since: datetime) -> dict[int, Taker]:
    """By pupil id, those who have answered in the class's open check since then."""
    if not (check := _open_check(class_id)):
        return {}
    answers = check.answers.filter(part=check.open_part).values_list("pupil")
    sums = answers.annotate(Count("pk"), latest=Max("answered_at")).filter(latest__gt=since)
    return {pupil_id: Taker(count, check.size, latest) for pupil_id, count, latest in sums}


def record_answer(
    *, check_progress: CheckProgress, response: Response | None, now: datetime
) -> None:
    """Stores the answer to the pupil's current problem, unless it already has one.

    A `response` of None means "I don't know".
    """
    answer = CheckAnswer(
        pupil=check_progress.pupil,
        unit_check=check_progress.check,
        part=check_progress.check.open_part,
        number=check_progress.answered,
        response=write_response(response) if response else "",
        correct=bool(response and check_progress.problem.asked.is_right(response)),
        answered_at=now,
    )
    CheckAnswer.objects.bulk_create([answer], ignore_conflicts=True)
