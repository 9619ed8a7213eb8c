"""Asking the class a problem, taking its answers, and letting it go back to the game."""

from datetime import datetime, timedelta
from random import Random

from django.db import transaction

from classrooms.models import Classroom, Pupil
from game import marking
from game.lessons.models import AskedProblem, ClassAnswer
from game.maths.numbers import Response, write_response
from game.maths.problems import Problem
from game.playing.models import Progress
from game.playing.models.progress import GAME_IDLE_LIMIT
from game.tasks import storage

# A class that the teacher forgets goes back to the game by itself after this long.
LASTS = timedelta(minutes=20)
# A pupil may not have moved since a pause that ended this recently, so the next one continues it.
SAME_PAUSE_WITHIN = timedelta(minutes=1)
TWINS_KEPT_APART = 10
# A class stays called for between one and two of these after the teacher has left the page.
CALL = timedelta(minutes=2)


def latest(classroom: Classroom) -> AskedProblem | None:
    return classroom.asked_problems.order_by("pk").last()


def present(classroom: Classroom, now: datetime) -> AskedProblem | None:
    """The problem that is on the pupils' screens."""
    asked = latest(classroom)
    return asked if asked and now < asked.ends_at else None


def call(classroom: Classroom, now: datetime) -> None:
    """Has the pupils' pages listen closely, as the teacher may ask at any moment.

    The teacher's pages do this as they refresh, so it seldom writes.
    """
    if not classroom.called_until or classroom.called_until < now + CALL:
        ending = Classroom.objects.filter(pk=classroom.pk).exclude(called_until__gte=now + CALL)
        ending.update(called_until=now + 2 * CALL)


@transaction.atomic
def ask(
    *, classroom: Classroom, problem: Problem, words: str = "", unit: str = "", now: datetime
) -> AskedProblem:
    """Puts a problem from `marking.read` on the class's screens, in place of any that is there."""
    own_row = Classroom.objects.filter(pk=classroom.pk)
    paused_until = own_row.select_for_update(no_key=True, of=["self"]).get().paused_until
    if paused_until is None or paused_until + SAME_PAUSE_WITHIN < now:
        own_row.update(paused_at=now)
    own_row.update(paused_until=now + LASTS, called_until=now + LASTS)
    classroom.asked_problems.filter(ends_at__gt=now).update(ends_at=now)
    item_data = storage.dump_item(marking.item_of(problem, words, unit))
    return classroom.asked_problems.create(item_data=item_data, asked_at=now, ends_at=now + LASTS)


def ask_twin(*, asked: AskedProblem, now: datetime, rng: Random) -> None:
    """Asks a twin of the problem, without the teacher's words, which may name its numbers.

    Raises Refused if it has none.
    """
    recent = asked.classroom.asked_problems.order_by("-pk")[:TWINS_KEPT_APART]
    twin = marking.twin_of(asked.item.problem, rng, unlike=[one.item.problem for one in recent])
    ask(classroom=asked.classroom, problem=twin, now=now)


def show(*, asked: AskedProblem, slide: int, now: datetime) -> None:
    """Turns the projector to a slide after the first, which ends the answering."""
    _keep_until(asked, now + LASTS, now, slide=slide)


def end(*, asked: AskedProblem, now: datetime) -> None:
    _keep_until(asked, now, now)


@transaction.atomic
def _keep_until(asked: AskedProblem, ends_at: datetime, now: datetime, **changes: int) -> None:
    own_row = Classroom.objects.filter(pk=asked.classroom_id)
    own_row.select_for_update(no_key=True, of=["self"]).get()
    if AskedProblem.objects.filter(pk=asked.pk, ends_at__gt=now).update(ends_at=ends_at, **changes):
        own_row.update(paused_until=ends_at, called_until=max(ends_at, now + 2 * CALL))


@transaction.atomic
def record_answer(
    *, asked: AskedProblem, pupil: Pupil, response: Response | None, now: datetime
) -> None:
    """Stores the pupil's first answer. None is "I don't know"."""
    written = "" if response is None else write_response(response)
    answer = ClassAnswer(asked=asked, pupil=pupil, response=written, answered_at=now)
    ClassAnswer.objects.bulk_create([answer], ignore_conflicts=True)
    # A long lesson must not end the sitting of a round that waits.
    in_game = Progress.objects.filter(pupil=pupil, last_active__gt=now - GAME_IDLE_LIMIT)
    in_game.update(last_active=now)
