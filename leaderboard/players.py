"""The teacher's four operations on a class's players, which the admin and the menu both call."""

import re

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from classrooms import pupils
from classrooms.models import Classroom, Language, Pupil, Staff
from classrooms.names import name_key
from leaderboard import scoring
from leaderboard.models import Level
from leaderboard.ranking import Player, Statistics, players_of, statistics_of


def statistics(classroom: Classroom) -> Statistics | None:
    return statistics_of(players_of(classroom))


def players_at(classroom: Classroom, level: Level | None) -> list[Player]:
    """Highest score first. Without a level, everyone."""
    return [player for player in players_of(classroom) if level in (None, player.level)]


@transaction.atomic
def add_or_update(
    *, classroom: Classroom, name: str, score: int, level: Level | None, by: Staff | None
) -> tuple[Pupil, bool]:
    """The pupil, and whether they are new. Without a level, the one earned applies."""
    known = _find(classroom, name)
    pupil = known or pupils.add_pupil(classroom=classroom, name=name)
    scoring.set_score(pupil=pupil, score=score, by=by)
    scoring.set_level(pupil=pupil, level=level, by=by)
    return pupil, known is None


@transaction.atomic
def update(*, pupil: Pupil, score: int, seen: int, level: Level | None, by: Staff) -> None:
    """From a form that showed the score `seen`, and may have been open while the pupil played."""
    if score != seen:
        scoring.set_score(pupil=pupil, score=score, seen=seen, by=by)
    scoring.set_level(pupil=pupil, level=level, by=by)


def remove(*, classroom: Classroom, name: str) -> Pupil | None:
    if pupil := _find(classroom, name):
        pupils.remove_pupil(pupil=pupil)
    return pupil


def _find(classroom: Classroom, name: str) -> Pupil | None:
    return classroom.pupils.active().filter(name_key=name_key(name)).first()


def read_score(text: str) -> int:
    """Digits only. Django's IntegerField would read the Danish thousand "1.000" as 1."""
    if not re.fullmatch("[0-9]{1,20}", text.strip()) or int(text) > scoring.MAX_SCORE:
        raise ValidationError(
            _("The score must be a whole number from 0 to %(most)s."),
            params={"most": scoring.MAX_SCORE},
        )
    return int(text)


def level_named(text: str) -> Level | None:
    """In any case, and in any of the site's languages."""
    for language in Language.values:
        with translation.override(language):
            for level in Level:
                if name_key(str(level.label)) == name_key(text):
                    return level
    return None
