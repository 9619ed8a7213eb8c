"""Finding whom a privacy command is about. Removed pupils and archived classes count too."""

from typing import Any, TypeVar

from django.core.management import CommandError, CommandParser
from django.db.models import QuerySet

from classrooms.commands import find_school
from classrooms.models import Classroom, Pupil
from classrooms.names import name_key

Row = TypeVar("Row", Classroom, Pupil)


def add_class_arguments(parser: CommandParser) -> None:
    parser.add_argument("--school", required=True, metavar="SLUG")
    parser.add_argument("--class", required=True, dest="class_name", metavar="NAME")
    parser.add_argument("--number", type=int, help="Which one, when several have the name.")


def add_pupil_arguments(parser: CommandParser) -> None:
    add_class_arguments(parser)
    parser.add_argument("--pupil", required=True, metavar="NAME")


def add_confirmation(parser: CommandParser) -> None:
    parser.add_argument("--yes", action="store_true", help="Erase. It can't be undone.")


def confirm(options: dict[str, Any], what: str) -> None:
    if not options["yes"]:
        raise CommandError(f"This erases {what} for good. To go on, add --yes.")


def describe(row: Classroom | Pupil) -> str:
    """The class or pupil in words, such as "Åse of the archived 9B at North School"."""
    if isinstance(row, Pupil):
        return f"{row}{' (removed)' if row.removed_at else ''} of {describe(row.classroom)}"
    return f"the {'archived' if row.archived_at else 'current'} {row} at {row.school}"


def _classes(options: dict[str, Any]) -> QuerySet[Classroom]:
    school = find_school(options["school"])
    return school.classrooms.filter(being_erased=False, name_key=name_key(options["class_name"]))


def the_class(options: dict[str, Any]) -> Classroom:
    return _only(_classes(options), options["number"], f"class named {options['class_name']!r}")


def the_pupil(options: dict[str, Any]) -> Pupil:
    pupils = Pupil.objects.filter(
        classroom__in=_classes(options), name_key=name_key(options["pupil"]), tried_by=None
    )
    what = f"pupil named {options['pupil']!r} in {options['class_name']!r}"
    return _only(pupils, options["number"], what)


def _only(rows: QuerySet[Row], number: int | None, what: str) -> Row:
    found = [row for row in rows.order_by("pk") if number in (None, row.pk)]
    if not found:
        raise CommandError(f"There is no {what}" + (f" with number {number}." if number else "."))
    if len(found) > 1:
        choices = " or ".join(
            f"--number {row.pk} ({describe(row)}, added {row.created_at:%Y-%m-%d})" for row in found
        )
        raise CommandError(f"There is more than one {what}. Add {choices}.")
    return found[0]
