"""Finding out which column of a class list is which."""

import re

from django.utils.translation import gettext as _

from classrooms.rosters import vocabulary as words
from classrooms.tables.columns import Layout, UnclearColumns, best_header, header_key
from classrooms.tables.table import DateCell, Row, Table

KNOWN = {key: (role, rank) for role, keys in words.HEADERS.items() for rank, key in enumerate(keys)}
NAME_ROLES = {"name", "first"}
LIST_MARK = re.compile(r"\d{1,5}\s*[.):]?|[-–•*·]")


def header_score(cells: list[str]) -> int:
    roles = {KNOWN[key][0] for cell in cells if (key := header_key(cell)) in KNOWN}
    return len(roles) if roles & (NAME_ROLES | {"last"}) else 0


def unclear(table: Table, header: Row | None = None) -> UnclearColumns:
    advice = _(
        "A class list needs one column headed Name, or one each of First name and Last name."
    )
    return UnclearColumns(table, advice, header)


def layout_from_header(table: Table) -> Layout | None:
    header = best_header(table, header_score)
    if header is None or _is_a_pupil(table, header):
        return None
    return layout_under(table, header)


def layout_under(table: Table, header: Row) -> Layout:
    found: dict[str, list[tuple[int, int]]] = {}
    body = [row for row in table.rows if row.line > header.line]
    for column, cell in enumerate(header.cells):
        key = header_key(cell)
        if key in KNOWN and (key not in words.GROUPS or _holds_classes(body, column)):
            role, rank = KNOWN[key]
            found.setdefault(role, []).append((rank, column))
    roles = {column: "role" for _rank, column in found.pop("role", [])}
    for role, candidates in found.items():
        (rank, column), *others = sorted(candidates)
        twins = [other for other_rank, other in others if other_rank == rank]
        if role != "teacher" and any(
            row.cell(c) != row.cell(column) for c in twins for row in body
        ):
            # Such as the pupil's name and a parent's, both headed Name.
            raise unclear(table, header)
        roles[column] = role
    if not NAME_ROLES & set(roles.values()):
        raise unclear(table, header)
    return Layout(roles, header.line, table.name)


def bare_layout(table: Table) -> Layout:
    """A list without a header, if only one of its columns can be the names."""
    rows = [row for row in table.rows if not is_heading(" ".join(row.filled))] or table.rows
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    if len(used) == 1 and not any(map(_is_personal, rows[-1].cells)):
        return Layout({used.pop(): "name"}, sheet=table.name)
    columns = {column for column in used if any(_is_text(row.cell(column)) for row in rows)}
    if len(columns) != 1:
        raise unclear(table)
    names = columns.pop()
    if len(rows) > 1 and not any(_is_text(row.cell(names)) for row in rows[1:]):
        raise unclear(table)  # The only words are a header.
    # Numbers that don't simply count the rows may be ids or classes.
    for column in range(max(len(row.cells) for row in rows)):
        numbers = [row.cell(column) for row in rows if row.cell(column).isdigit()]
        if (
            column != names
            and numbers
            and (numbers[0].lstrip("0") != "1" or len(set(numbers)) < len(numbers))
        ):
            raise unclear(table)
    return Layout({names: "name"}, sheet=table.name)


def _is_text(cell: str) -> bool:
    return bool(cell) and not (_is_personal(cell) or LIST_MARK.fullmatch(cell))


def _is_personal(cell: str) -> bool:
    return isinstance(cell, DateCell) or ("@" in cell[1:] and " " not in cell)


def is_heading(text: str) -> bool:
    # The school's name in an e-mail address makes no heading.
    parts = [part for part in text[:100].split() if "@" not in part]
    text = " ".join(parts)
    if words.HEADING.search(text) or words.CLASS_NAME.fullmatch(text):
        return True
    return bool(parts) and all(
        header_key(part) in words.HEADING_WORDS or words.CLASS_NAME.fullmatch(part)
        for part in parts
    )


def _is_a_pupil(table: Table, row: Row) -> bool:
    """Whether the "Elev" that looked like a header says what the row is, as in the rows below."""
    known = [column for column, cell in enumerate(row.cells) if header_key(cell) in KNOWN]
    if len(row.filled) == 1 or len(known) > 1:
        return False
    cell = row.cells[known[0]]
    repeats = sum(other.cell(known[0]) == cell and other.cells != row.cells for other in table.rows)
    return header_key(cell) in words.PUPIL_WORDS and repeats > 0


def _holds_classes(rows: list[Row], column: int) -> bool:
    values = [row.cell(column) for row in rows if row.cell(column)]
    return 2 * sum(bool(words.CLASS_NAME.fullmatch(value)) for value in values) > len(values)
