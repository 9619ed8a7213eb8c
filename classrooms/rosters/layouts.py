"""Finding out which column of a class list is which."""

import re
from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from classrooms.rosters import vocabulary as words
from classrooms.tables.columns import Layout, UnclearColumns, best_header, header_key
from classrooms.tables.table import DateCell, Row, Table

NAME_ROLES = {"name", "first", "preferred"}
# How many rows are looked at to tell what a column holds.
SAMPLE_ROWS = 100
LIST_MARK = re.compile(r"\d{1,5}\s*[.):]?|[-–•*·]")


def header_score(cells: list[str]) -> int:
    roles = {known[0] for cell in cells if cell and (known := words.header_role(cell))}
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
        known = words.header_role(cell) or (("role", 0) if _holds_roles(body, column) else None)
        if known and (header_key(cell) not in words.GROUPS or _holds_classes(body, column)):
            found.setdefault(known[0], []).append((known[1], column))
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
    return _with_surnames(Layout(roles, header.line, table.name), table, body)


def _with_surnames(layout: Layout, table: Table, body: list[Row]) -> Layout:
    """The layout, with a doubt added if it has first names only and an unused column of names.

    That column probably holds the surnames, and is read as them if its header suggests a name.
    """
    named = [column for column, role in layout.roles.items() if role in NAME_ROLES]
    if "last" in layout.roles.values() or not all(_holds_single_words(body, at) for at in named):
        return layout
    titles = {at: layout.title(table, at) for at in layout.ignored(table) if _holds_names(body, at)}
    titles = {at: title for at, title in titles.items() if not words.ADULT.search(title)}
    if not titles:
        return layout
    column, title = next(iter(titles.items()))
    if len(titles) == 1 and words.ANY_NAME.search(header_key(title)):
        doubt = _("The column “%(column)s” was taken for the last name.") % {"column": title}
        return replace(layout, roles=layout.roles | {column: "last"}, doubt=doubt)
    doubt = _("The column “%(column)s” looks like names, but isn't used.") % {"column": title}
    return replace(layout, doubt=doubt)


def bare_layout(table: Table) -> Layout:
    """The layout of a list without a header. Raises UnclearColumns unless the cells show it."""
    rows = [row for row in table.rows if not is_label(" ".join(row.filled))] or table.rows
    # A lone cell is a title, and says nothing of the columns, unless the list is made of such.
    usual = rows[len(rows) // 2]
    rows = [r for r in rows if len(r.filled) > 1 or _filled_columns(r) == _filled_columns(usual)]
    used = {column for row in rows for column in _filled_columns(row)}
    if len(used) == 1 and not any(map(_is_personal, rows[-1].cells)):
        return Layout({used.pop(): "name"}, sheet=table.name)
    classes = [column for column in used if _holds_classes(rows, column)][:1]
    names = sorted(
        column
        for column in used.difference(classes)
        if any(_is_text(row.cell(column)) for row in rows)
    )
    if len(rows[0].filled) > 1 and any(map(words.header_role, rows[0].filled)):
        raise unclear(table)  # A header, whose column of names has an unknown title.
    if not names or (len(rows) > 1 and not any(_is_text(r.cell(names[0])) for r in rows[1:])):
        raise unclear(table)  # The only words are a header.
    # Numbers that don't simply count the rows may be ids or classes.
    for column in range(max(len(row.cells) for row in rows)):
        numbers = [row.cell(column) for row in rows if row.cell(column).isdigit()]
        if (
            column not in names
            and numbers
            and (numbers[0].lstrip("0") != "1" or len(set(numbers)) < len(numbers))
        ):
            raise unclear(table)
    roles = dict.fromkeys(classes, "class")
    if len(names) == 1:
        return Layout(roles | {names[0]: "name"}, sheet=table.name)
    # Copied cells are a selection. A CSV file is an export, whose header is merely unknown.
    if table.separator not in ("\t", "") or not _are_first_and_last(rows, names):
        raise unclear(table)
    doubt = _("There is no header, so the first name was taken to stand before the last name.")
    return Layout(roles | {names[0]: "first", names[1]: "last"}, sheet=table.name, doubt=doubt)


def _are_first_and_last(rows: list[Row], columns: list[int]) -> bool:
    return (
        len(columns) == 2
        and not words.ANY_NAME.search(header_key(" ".join(rows[0].filled)))
        and all(_holds_names(rows, column) for column in columns)
        and any(_holds_single_words(rows, column) for column in columns)
    )


def _is_text(cell: str) -> bool:
    is_mark = LIST_MARK.fullmatch(cell) or words.CLASS_AND_NUMBER.fullmatch(cell)
    return bool(cell) and not (is_mark or _is_personal(cell))


def _is_personal(cell: str) -> bool:
    return isinstance(cell, DateCell) or ("@" in cell[1:] and " " not in cell)


def _filled_columns(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if cell]


def is_label(text: str) -> bool:
    """Whether the text can't be a name: "Room: 14", or only headers and classes, as "Class 5B"."""
    return bool(re.search(r":(?:\s|$)|^#\D", text)) or all(
        words.header_role(part) or words.CLASS_NAME.fullmatch(part) for part in text[:100].split()
    )


def _is_a_pupil(table: Table, row: Row) -> bool:
    """Whether the "Elev" that looked like a header says what the row is, as in the rows below."""
    known = [column for column, cell in enumerate(row.cells) if words.header_role(cell)]
    if len(row.filled) == 1 or len(known) > 1:
        return False
    cell = row.cells[known[0]]
    repeats = sum(other.cell(known[0]) == cell and other.cells != row.cells for other in table.rows)
    return header_key(cell) in words.PUPIL_WORDS and repeats > 0


def _mostly(rows: list[Row], column: int, test: Callable[[str], object]) -> bool:
    values = [row.cell(column) for row in rows[:SAMPLE_ROWS] if row.cell(column)]
    return 2 * sum(bool(test(value)) for value in values) > len(values)


def _holds_classes(rows: list[Row], column: int) -> bool:
    return _mostly(rows, column, words.CLASS_NAME.fullmatch)


def _holds_roles(rows: list[Row], column: int) -> bool:
    return _mostly(rows, column, lambda cell: header_key(cell) in words.PUPIL_WORDS)


def _holds_single_words(rows: list[Row], column: int) -> bool:
    return _mostly(rows, column, lambda cell: not re.search("[ ,]", cell))


def _holds_names(rows: list[Row], column: int) -> bool:
    """Whether the column holds names, which unlike towns or genders are seldom repeated."""
    rows = rows[:SAMPLE_ROWS]
    different = {row.cell(column) for row in rows} - {""}
    is_varied = len(different) >= min(len(rows) * 2 // 3 or 1, max(3, len(rows) // 4))
    return is_varied and _mostly(rows, column, words.looks_like_a_name)
