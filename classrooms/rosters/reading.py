"""Reading a file into the pupils that it lists. Nothing here touches the database."""

import re
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from classrooms.ids import DIGEST
from classrooms.names import clean_name
from classrooms.rosters import vocabulary as words
from classrooms.rosters.doubts import with_doubts
from classrooms.rosters.entries import NUMBERING, NoPupil, RosterEntry, read_entry, without_class
from classrooms.rosters.layouts import (
    LIST_MARK,
    bare_layout,
    header_score,
    is_label,
    layout_from_header,
    layout_under,
)
from classrooms.tables.columns import Layout, chosen_sheet, header_key, heading_note, sheet_notes
from classrooms.tables.delimited import HEADER_WITHIN
from classrooms.tables.reading import read_tables
from classrooms.tables.table import (
    BadRow,
    Row,
    Skipped,
    Table,
    overflow_error,
)

# Only a file with a header on every other line comes near this.
MAX_HEADERS = 200
FILLED_ROLES = ("name", "first", "last", "class", "id")
CLASS_OR_YEAR = re.compile(rf"(?<!\S)(?:{words.CLASS_NAME.pattern}|20\d\d)\b(?![^\s@]*@)")


@dataclass
class Roster:
    """What a class list holds. `table` and `layout` are those of its first sheet."""

    table: Table | None = None
    layout: Layout | None = None
    entries: list[RosterEntry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Whether a skipped row may have been a pupil.
    has_gaps: bool = False
    sheets: list[str] = field(default_factory=list)


def read_roster(data: bytes, layout: Layout | None = None) -> Roster:
    """Reads a class list. Raises FileError, which is UnclearColumns if a layout would help."""
    tables = [_without_labels(table) for table in read_tables(data, header_score)]
    sheets = [(chosen_sheet(tables, layout), layout)] if layout else _recognise(tables)
    read = {table.name for table, _layout in sheets}
    roster = Roster(*sheets[0], notes=sheet_notes(tables, [t for t in tables if t.name in read]))
    for table, its_layout in sheets:
        roster.sheets.append(table.name)
        # A workbook with a sheet for each class.
        named = len(sheets) > 1 and _names_a_class(table)
        _read_sheet(roster, table, its_layout, class_name=table.name if named else "")
    _drop_private_ids(roster)
    return roster


def _without_labels(table: Table) -> Table:
    """The table with a row such as "Pupils: Bo Lund" cut down to the name.

    A web page puts that above the other pupils, and it must not be taken for a header.
    """
    rows = list(table.rows)
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        label, _colon, name = map(clean_name, " ".join(row.filled).partition(":"))
        is_name = " " in name and words.looks_like_a_name(name) and not header_score(row.filled[1:])
        if is_name and len(row.filled) < 3 and header_score([label]) and not is_label(name):
            beneath = next(iter(rows[at + 1 :]), row).cells
            column = next(column for column, cell in enumerate(beneath) if cell)
            rows[at] = Row(row.line, [""] * column + [name])
    return replace(table, rows=rows)


def _recognise(tables: list[Table]) -> list[tuple[Table, Layout]]:
    tables = [table for table in tables if not words.ADULT.search(table.name)] or tables
    headed = [(table, layout) for table in tables if (layout := layout_from_header(table))]
    if headed:
        return headed
    lists = [table for table in tables if _names_a_class(table)]
    lists = lists or [_one_name_a_row(max(tables, key=lambda table: len(table.rows)))]
    return [(table, bare_layout(table)) for table in lists]


def _names_a_class(table: Table) -> bool:
    return any(map(str.isdigit, table.name)) and not words.DEFAULT_SHEET.fullmatch(table.name)


def _one_name_a_row(table: Table) -> Table:
    """Turn "Åse Højgaard, Søren Kjær, Linnéa Öberg" into a list."""
    row = table.rows[0]
    if not table.separator or len(table.rows) > 1 or len(row.filled) < 3:
        return table
    if not all(" " in cell and not re.search(r"\d", cell) for cell in row.filled):
        return table
    return replace(table, rows=[Row(row.line, [cell]) for cell in row.filled])


def _read_sheet(roster: Roster, table: Table, layout: Layout, *, class_name: str) -> None:
    header = layout.header(table)
    rows = layout.body(table)
    if header is None:
        rows = _without_titles(rows, roster.notes)
    else:
        _report_names_above(roster, table, layout)
    headers = 0
    read: list[tuple[Row, RosterEntry]] = []
    for row in rows:
        if header and _same_words(row, header):
            continue
        if _is_another_header(row, layout) and (headers := headers + 1) < MAX_HEADERS:
            # Two exports, one pasted under the other.
            roster.entries += with_doubts(read, table, layout)
            header, layout, read = row, layout_under(table, row), []
            continue
        try:
            entry = _read_row(row, table, layout, header)
        except BadRow as error:
            roster.skipped.append(Skipped(row.line, str(error), table.name, _name_in(row, layout)))
            roster.has_gaps |= not isinstance(error, NoPupil)
        else:
            if entry:
                read.append((row, replace(entry, class_name=entry.class_name or class_name)))
    roster.entries += with_doubts(read, table, layout)


def _report_names_above(roster: Roster, table: Table, layout: Layout) -> None:
    """Reports rows above the header that look like pupils as skipped.

    Sorting a sheet can put pupils there. A title seldom fills the same columns.
    """
    lines = {row.line for row in table.rows}
    for row in table.rows:
        if row.line >= layout.header_line:
            return
        name = " ".join(_name_in(row, layout).split())
        is_full = all(row.cell(at) for at, role in layout.roles.items() if role in FILLED_ROLES)
        is_set_apart = len(row.filled) == 1 and row.line + 1 not in lines
        if is_full and " " in name and words.looks_like_a_name(name) and not is_set_apart:
            reason = _("The row stands above the header. Move it down if it is a pupil.")
            roster.skipped.append(Skipped(row.line, reason, table.name, name))
            roster.has_gaps = True


def _read_row(row: Row, table: Table, layout: Layout, header: Row | None) -> RosterEntry | None:
    filled = [cell for cell in row.filled[:30] if not LIST_MARK.fullmatch(cell)]
    name, external_id = row.cell(layout.column("name")), row.cell(layout.column("id"))
    if not (filled or external_id or name.isdigit()):
        return None  # A row numbered in advance.
    if header and table.overflows(row, header):
        raise overflow_error(table)
    names = header.cell(layout.column("name")) if header else ""
    surname_first = bool(names) and header_key(names) in words.SURNAME_FIRST
    entry = read_entry(row, layout, surname_first=surname_first)
    is_alone = len(filled) == 1 and is_label(entry.name)
    if is_alone or entry.name.endswith(":") or words.header_role(entry.name):
        raise NoPupil(_("The row looks like a heading or a total, not a name."))
    return entry


def _name_in(row: Row, layout: Layout) -> str:
    return " ".join(row.cell(layout.column(role)) for role in ("name", "first", "last"))


def _same_words(row: Row, header: Row) -> bool:
    return len(row.cells) <= len(header.cells) and all(
        cell.casefold() == header.cell(column).casefold() for column, cell in enumerate(row.cells)
    )


def _is_another_header(row: Row, layout: Layout) -> bool:
    name = row.cell(layout.column("name")) or row.cell(layout.column("first"))
    if name and not words.header_role(name):
        return False
    cells = [cell for cell in row.filled[:30] if header_key(cell) not in words.PUPIL_WORDS]
    return header_score(cells) > 1


def _without_titles(rows: list[Row], notes: list[str]) -> list[Row]:
    """The rows from the first that may be a pupil's. Those that are left out get a note."""
    lower_half = [" ".join(row.filled) for row in rows[len(rows) // 2 :][:HEADER_WITHIN]]
    is_numbered = len(lower_half) > 1 and all(NUMBERING.match(text) for text in lower_half)
    is_dated = all(CLASS_OR_YEAR.search(without_class(text[:200])[0]) for text in lower_half)
    for at, row in enumerate(rows):
        text = " ".join(row.filled)[:200]
        # A title lacks the number that the names have, or has a class or a year that they lack.
        is_name = NUMBERING.match(text) or words.looks_like_a_name(text)
        has_date = len(row.filled) == 1 and CLASS_OR_YEAR.search(without_class(text)[0])
        if not (is_label(text) or (is_numbered and not is_name) or (has_date and not is_dated)):
            return rows[at:]
        notes.append(heading_note(row.line, text))
    return []


def are_private(ids: list[str]) -> bool:
    """Whether there are national id numbers among the ids."""
    # Excel drops the leading zero of a CPR number.
    long = [text.zfill(10) for text in ids if len(text) >= 9 and not DIGEST.fullmatch(text)]
    national = [text for text in long if words.NATIONAL_ID.fullmatch(text)]
    # Some of any ten-digit numbers begin like a date; of national ids, nearly all do.
    return 2 * len(national) > len(long) or not all(text.isdigit() for text in national)


def _drop_private_ids(roster: Roster) -> None:
    if are_private([entry.external_id for entry in roster.entries]):
        roster.entries = [replace(entry, external_id="") for entry in roster.entries]
        roster.notes.append(_("The id column was left out, since it holds national id numbers."))
