"""What a teacher does with players. The admin and the terminal menu both call these."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import BigIntegerField, Case, IntegerField, QuerySet, Value, When
from django.db.models.functions import Coalesce
from django.utils import translation
from django.utils.translation import gettext as _

from classrooms import classes, pupils
from classrooms.models import Classroom, Language, Pupil, School, Staff
from classrooms.names import name_key, sort_key
from leaderboard import scoring
from leaderboard.models import Level
from leaderboard.ranking import Totals, players_of

# Stands for "never played", since the two databases sort NULL at opposite ends.
NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def with_totals(players: QuerySet[Any], schools: QuerySet[School]) -> QuerySet[Any]:
    """Adds `score`, `level`, `week_points` and `last_played` to pupils of these schools."""
    mondays = {school.time_zone: scoring.week_of(school) for school in schools}
    this_week = [
        When(school__time_zone=zone, standing__week__gte=monday, then="standing__week_points")
        for zone, monday in mondays.items()
    ]
    levels = ("standing__set_level", "standing__earned_level", Level.BEGINNER.value)
    return players.annotate(
        score=Coalesce("standing__score", 0, output_field=BigIntegerField()),
        level=Coalesce(*levels, output_field=IntegerField()),
        week_points=Case(*this_week, default=0, output_field=IntegerField()),
        last_played=Coalesce("standing__played_at", Value(NEVER)),
    )


class NamedScore(NamedTuple):
    name: str
    score: int


@dataclass(frozen=True)
class Statistics:
    count: int
    total: int
    average: int
    highest: NamedScore
    lowest: NamedScore


def statistics(players: QuerySet[Any], language: str) -> Statistics | None:
    """The players' count, total, average, highest and lowest score, or None without players.

    Of equal scores, the highest is the first name in the alphabet and the lowest the last.
    """
    rows = players.order_by().values_list("name", "standing__score")
    if not (scores := [NamedScore(name, score or 0) for name, score in rows]):
        return None
    points = [row.score for row in scores]
    ends = (max(points), min(points))
    ranked = sorted(
        (row for row in scores if row.score in ends),
        key=lambda row: (-row.score, sort_key(row.name, language)),
    )
    return Statistics(len(points), sum(points), sum(points) // len(points), ranked[0], ranked[-1])


def players_at(classroom: Classroom, level: Level) -> list[Totals]:
    """The class's players at this level, the highest score first."""
    return [player for player in players_of(classroom) if player.level == level]


@transaction.atomic
def add_or_update(
    *,
    classroom: Classroom,
    name: str,
    score: int,
    level: int | None,
    by: Staff | None,
    keep_level: bool = False,
    restore: bool = True,
) -> tuple[Pupil, bool]:
    """Sets the named pupil's score and level, adding or restoring the pupil if need be.

    Returns the pupil, and whether they are new to the list. Without a level, the earned one
    applies.
    """
    pupil = known = _find(classroom, name)
    if pupil is None:
        if removed := pupils.restorable(classroom, [name]) if restore else []:
            pupils.restore_pupil(pupil=(pupil := removed[0]))
        else:
            pupil = pupils.add_pupil(classroom=classroom, name=name)
    scoring.set_score(pupil=pupil, score=score, by=by)
    if not keep_level:
        scoring.set_level(pupil=pupil, level=level, by=by)
    return pupil, known is None


@transaction.atomic
def correct(
    *, pupil: Pupil, score: int | None, earned: int | None, level: int | None, by: Staff
) -> None:
    """Saves a teacher's correction of score and level.

    A `score` of None leaves the score alone. `earned` is the points that the pupil had earned when
    the form was opened.
    """
    if score is not None:
        scoring.set_score(pupil=pupil, score=score, earned=earned, by=by)
    scoring.set_level(pupil=pupil, level=level, by=by)


@transaction.atomic
def begin_school_year(
    *, names: Mapping[Classroom, str], archive: Sequence[Classroom], restart: bool, by: Staff
) -> None:
    classes.move_up(names=names, archive=archive)
    if restart:
        scoring.restart(pupils=Pupil.objects.filter(classroom__in=names, tried_by=None), by=by)


def remove(*, classroom: Classroom, name: str) -> Pupil | None:
    if pupil := _find(classroom, name):
        pupils.remove_pupil(pupil=pupil)
    return pupil


def _find(classroom: Classroom, name: str) -> Pupil | None:
    return classroom.pupils.active().filter(name_key=name_key(name)).first()


def read_score(text: str) -> int:
    """Parses a score of digits only. Django's IntegerField would read the Danish "1.000" as 1."""
    if not re.fullmatch("[0-9]{1,20}", text.strip()) or int(text) > scoring.MAX_SCORE:
        raise ValidationError(
            _("The score must be a whole number from 0 to %(most)s."),
            params={"most": scoring.MAX_SCORE},
        )
    return int(text)


def level_named(text: str) -> Level | None:
    """The level with this name in any of the site's languages, ignoring case, or None."""
    for language in Language.values:
        with translation.override(language):
            for level in Level:
                if name_key(str(level.label)) == name_key(text):
                    return level
    return None
