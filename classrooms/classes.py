"""Creating, renaming and archiving classes, and choosing their teachers."""

import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.models import Classroom, School, SignIn, Staff, Teaching
from classrooms.names import name_key
from classrooms.pupils import add_pupils


def name_taken_error() -> ValidationError:
    return ValidationError(_("The school already has a class with this name."))


def check_name_is_free(name: str, *, school_id: int, owner: Classroom | None = None) -> None:
    others = Classroom.objects.current().exclude(pk=owner.pk if owner else None)
    if others.filter(school=school_id, name_key=name_key(name)).exists():
        raise name_taken_error()


@contextmanager
def _unless_name_is_taken() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise name_taken_error() from None


def create_class(*, school: School, name: str, by: Staff, pupils: Sequence[str] = ()) -> Classroom:
    classroom = Classroom(school=school)
    classroom.set_name(name)
    with _unless_name_is_taken():
        classroom.save()
        if by.school_id == school.pk:
            Teaching.objects.create(classroom=classroom, staff=by)
        add_pupils(classroom=classroom, names=pupils)
    return classroom


@transaction.atomic
def archive_class(*, classroom: Classroom) -> None:
    """Frees the name and stops the cards. Everything else is kept."""
    classroom.archived_at = classroom.archived_at or timezone.now()
    classroom.save(update_fields=["archived_at"])
    SignIn.objects.filter(pupil__classroom=classroom).delete()


def reopen_class(*, classroom: Classroom) -> None:
    classroom.archived_at = None
    with _unless_name_is_taken():
        classroom.save(update_fields=["archived_at"])


def next_years_name(name: str) -> str:
    """5A becomes 6A. A number that is no school year, as in "Class of 2031", stays."""
    return re.sub(
        r"(?<![0-9])(?:1[0-2]|[0-9])(?![0-9])", lambda year: str(int(year[0]) + 1), name, count=1
    )


def rename_classes(*, names: Mapping[Classroom, str], archive: Sequence[Classroom] = ()) -> None:
    """All at once, so that 5A can become 6A while 6A becomes 7A."""
    with _unless_name_is_taken():
        for classroom in archive:
            archive_class(classroom=classroom)
        # The constraint is checked row by row, so every name is let go of first.
        for classroom in names:
            Classroom.objects.filter(pk=classroom.pk).update(name_key=secrets.token_hex())
        for classroom, name in names.items():
            classroom.set_name(name)
            classroom.save(update_fields=["name", "name_key"])


@contextmanager
def _keeping_a_teacher(classroom: Classroom, by: Staff) -> Iterator[None]:
    with transaction.atomic():
        # Two teachers who leave at once must not each count on the other.
        Classroom.objects.select_for_update().get(pk=classroom.pk)
        yield
        lasting = classroom.teachings.filter(until=None, staff__is_active=True)
        if not (by.runs_school or lasting.exists()):
            raise ValidationError(
                _("The class needs a teacher who isn't a substitute. Add another one first.")
            )


def set_teacher(*, classroom: Classroom, staff: Staff, until: date | None, by: Staff) -> None:
    with _keeping_a_teacher(classroom, by):
        classroom.teachings.update_or_create(staff=staff, defaults={"until": until})


def remove_teacher(*, classroom: Classroom, staff: Staff, by: Staff) -> None:
    with _keeping_a_teacher(classroom, by):
        classroom.teachings.filter(staff=staff).delete()
