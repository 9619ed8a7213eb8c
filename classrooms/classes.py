"""Creating, renaming and archiving classes, and choosing their teachers."""

import re
import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.aliases import store_aliases
from classrooms.audit.log import Action, record
from classrooms.models import Classroom, School, SignIn, Staff, Teaching
from classrooms.names import name_key
from classrooms.pupils import add_pupils

YEAR = r"(?<![0-9])(?:1[0-2]|[0-9])(?![0-9])"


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
        record(Action.CLASS_ADDED, classroom)
        if by.school_id == school.pk:
            Teaching.objects.create(classroom=classroom, staff=by)
        add_pupils(classroom=classroom, names=pupils)
    return classroom


@transaction.atomic
def save_class(*, classroom: Classroom) -> None:
    classroom.set_name(classroom.name)
    classroom.save()
    store_aliases([classroom])


@transaction.atomic
def archive_class(*, classroom: Classroom) -> None:
    """Archives the class, which frees its name and stops its cards. Everything else is kept."""
    classroom.archived_at = classroom.archived_at or timezone.now()
    # Whoever reopens it decides again whether it is a sync's.
    classroom.synced = False
    classroom.save(update_fields=["archived_at", "synced"])
    SignIn.objects.filter(pupil__classroom=classroom).delete()
    record(Action.CLASS_ARCHIVED, classroom)


def reopen_class(*, classroom: Classroom) -> None:
    classroom.archived_at = None
    with _unless_name_is_taken():
        classroom.save(update_fields=["archived_at"])
        record(Action.CLASS_REOPENED, classroom)


def next_years_name(name: str) -> str:
    """The name a year on: 5A becomes 6A, and 4-5C becomes 5-6C. A number such as 2031 stays."""

    def move_on(found: re.Match[str]) -> str:
        years = [int(year) for year in re.findall(YEAR, found[0])]
        # In 5-1, the second number tells the class from 5-2.
        is_mixed = all(0 < later - year <= 3 for year, later in pairwise(years))
        count = len(years) if is_mixed else 1
        return re.sub(YEAR, lambda year: str(int(year[0]) + 1), found[0], count=count)

    return re.sub(rf"{YEAR}(?:\.?[A-Za-z]? ?[-–/+&] ?{YEAR})*", move_on, name, count=1)


def move_up(*, names: Mapping[Classroom, str], archive: Sequence[Classroom] = ()) -> None:
    """Renames classes for a new school year. All at once, so that 5A can take 6A's name."""
    with _unless_name_is_taken():
        for classroom in archive:
            archive_class(classroom=classroom)
        rename_together(names=names)


def rename_together(*, names: Mapping[Classroom, str]) -> None:
    """Renames classes that move on. Call it in a transaction."""
    # The constraint is checked row by row, so every name is let go of first.
    for classroom in names:
        Classroom.objects.filter(pk=classroom.pk).update(name_key=secrets.token_hex())
    for classroom, name in names.items():
        classroom.set_name(name)
        classroom.new_year_at = timezone.now()
        classroom.save(update_fields=["name", "name_key", "new_year_at"])
    record(Action.CLASS_CHANGED, *names, name=None)


def check_a_teacher_stays(teachings: Iterable[Teaching], *, by: Staff) -> None:
    """Raises ValidationError if only substitutes would be left, unless `by` runs the school."""
    if not (by.runs_school or any(t.until is None and t.staff.is_active for t in teachings)):
        raise ValidationError(
            _("The class needs a teacher who isn't a substitute. Add another one first.")
        )


@transaction.atomic
def remove_teacher(*, classroom: Classroom, staff: Staff, by: Staff) -> None:
    # Two teachers who leave at once must not each count on the other.
    Classroom.objects.select_for_update().get(pk=classroom.pk)
    classroom.teachings.filter(staff=staff).delete()
    check_a_teacher_stays(classroom.teachings.all(), by=by)
    record(Action.TEACHER_REMOVED, classroom, staff)
