"""The one table of a class's pupils by its assignments."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from classrooms.models import Classroom, Pupil
from classrooms.tables.writing import Value
from game.assignments.models import Assignment
from game.assignments.tables import State, StatusRow, tables_of
from game.reports.class_report import pupils_of

# As many as an A4 page has room for. A download has them all.
SHOWN_ASSIGNMENTS = 30


@dataclass(frozen=True)
class PupilRow:
    pupil: Pupil
    # One for each of the table's assignments, and None where the pupil wasn't given it.
    cells: list[StatusRow | None]

    @property
    def given(self) -> list[StatusRow]:
        return [cell for cell in self.cells if cell]

    @property
    def done(self) -> int:
        return sum(cell.done for cell in self.given)

    @property
    def expected(self) -> int:
        return sum(cell.done or cell.is_owed for cell in self.given)

    @property
    def late(self) -> list[StatusRow]:
        return [cell for cell in self.given if cell.is_overdue]

    @property
    def counts(self) -> list[tuple[str, int]]:
        """How many assignments are in each state, but for those not begun and not yet due."""
        counts = Counter(
            cell.state
            for cell in self.given
            if cell.state != State.NOT_BEGUN or not cell.assignment.due_on
        )
        return [(str(state.label), counts[state]) for state in State if counts[state]]


@dataclass(frozen=True)
class ClassTable:
    assignments: list[Assignment]
    rows: list[PupilRow]


def class_table(
    classroom: Classroom, *, most: int | None = None, only: Pupil | None = None
) -> ClassTable:
    """The assignments that have started, or the latest `most` of them, with the oldest first."""
    school = classroom.school

    def first_day(assignment: Assignment) -> tuple[date, int]:
        return assignment.starts_on or school.today(assignment.created_at), assignment.pk

    given = classroom.assignments.select_related("group").exclude(starts_on__gt=school.today())
    started = sorted(given, key=first_day)
    pupils = [only] if only else pupils_of(classroom)
    tables = tables_of(started[-most:] if most else started, pupils)
    columns = [{row.pupil.pk: row for row in table.statuses} for table in tables]
    return ClassTable(
        [table.assignment for table in tables],
        [PupilRow(pupil, [column.get(pupil.pk) for column in columns]) for pupil in pupils],
    )


def spreadsheet_rows(table: ClassTable) -> list[list[Value]]:
    def heading(assignment: Assignment) -> str:
        parts = [assignment, assignment.details, assignment.due_on]
        return " · ".join(str(part) for part in parts if part)

    def text(cell: StatusRow) -> str:
        so_far = (
            f" ({cell.rounds}/{cell.goal})" if cell.is_owed and cell.rounds and cell.goal else ""
        )
        return f"{cell.state.label}{so_far}"

    rows: list[list[Value]] = [[_("Pupil"), _("Done"), _("Late"), *map(heading, table.assignments)]]
    for row in table.rows:
        cells = (text(cell) if cell else None for cell in row.cells)
        rows.append([row.pupil.name, row.done, len(row.late), *cells])
    return rows
