"""From one row of a class list to one pupil."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classrooms.names import clean_name
from classrooms.rosters import vocabulary as words
from classrooms.tables.columns import Layout, header_key
from classrooms.tables.table import BadRow, Row, lost_letters_error, trusted

# "1. ", "1) ", "01 - " or a bullet, but not the 5 of "5.B".
NUMBERING = re.compile(r"^(?:\(?\d{1,5}(?:\s*[.):–-]\s*|\s+)(?=[^\W\d_][\w.'’-])|[-–•*·]\s+|•)")
# Lectio's "(5b 01)", and the address that a mail program puts after a name.
AFTERTHOUGHT = re.compile(r" ?(?:\(\d\w* \d+\)|<[^<>\s]+@[^<>\s]+>)$")
PRIVATE = re.compile(r"\S@\S|\d{6}[-+ ]?\d\d|\d[-./]\d\d?[-./ ]\d|(?:\d\d ){3}\d\d")
LONGEST_CELL = 500


class NoPupil(BadRow):
    """A row that was understood, and is known not to be one of the pupils."""


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    name: str
    class_name: str = ""
    external_id: str = ""
    sheet: str = ""


def read_entry(row: Row, layout: Layout, *, surname_first: bool = False) -> Entry:
    """Raises BadRow for a row that isn't a pupil."""
    cells = {role: row.cell(column) for column, role in layout.roles.items()}
    if any(len(cell) > LONGEST_CELL for cell in cells.values()):
        raise BadRow(_("The row has a cell that is far too long."))
    marks = [row.cell(column) for column in layout.columns("role")]
    if _is_adult(cells, marks):
        raise NoPupil(_("The row is marked as a teacher or another adult."))
    if any(words.LEFT.fullmatch(mark) for mark in marks):
        raise NoPupil(_("The row is marked as a pupil who has left."))
    name = _name(cells, surname_first)
    if not name:
        raise (BadRow if cells.get("id") else NoPupil)(_("The row has no name."))
    if PRIVATE.search(name):
        raise BadRow(_("The name holds an e-mail address, a date or a long number. Remove it."))
    if re.search(r"\?[^\W\d]|[^\W\d]\?", name):
        raise lost_letters_error()  # Excel's plain CSV writes Yılmaz as Y?lmaz.
    # Some teachers type numbers for names. Under a header, they are more likely a shifted cell.
    if not any(map(str.isalpha if layout.header_line else str.isalnum, name)):
        raise BadRow(_("The name has no letters."))
    class_name = _text(cells, "class")
    if len(class_name) == 1 and class_name.isalpha() and cells.get("grade", "").isdigit():
        class_name = cells["grade"] + class_name
    return Entry(row.line, name, class_name, _id(cells), layout.sheet)


def _is_adult(cells: dict[str, str], marks: list[str]) -> bool:
    names = (cells.get(role, "") for role in ("name", "first", "last"))
    return (
        any(words.ADULT.search(mark) for mark in marks)
        or any(words.ADULT.fullmatch(cells.get(role, "")) for role in ("class", "name"))
        or any(words.ADULT_IN_NAME.search(NUMBERING.sub("", name)) for name in names if name)
        or ("teacher" in cells and header_key(cells["teacher"]) in words.YES)
    )


def _text(cells: dict[str, str], role: str) -> str:
    return clean_name(trusted(cells.get(role, "")))


def _id(cells: dict[str, str]) -> str:
    text = _text(cells, "id")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        raise BadRow(_("Excel has rounded the id. Format the column as Text and fetch it again."))
    # A dash for "none" would make every such row the same pupil.
    return text if any(map(str.isalnum, text)) and text.lower() not in ("n/a", "null") else ""


def _name(cells: dict[str, str], surname_first: bool) -> str:
    whole, first, middle, last = (
        _text(cells, role) for role in ("name", "first", "middle", "last")
    )
    middle = middle.strip("-–")
    if "first" in cells and last and not (first or whole):
        raise BadRow(_("The row has no first name."))
    if sum(" " in line.strip() for line in cells.get("name", "").split("\n")) > 1:
        raise _several_names()
    if first and (last or not whole):
        parts = [first, middle, last]
    elif whole and first and first.casefold() not in whole.casefold():
        parts = [first, middle, whole]
    else:
        whole = _in_speaking_order(whole, surname_first)
        complete = len(whole) > len(last) and whole.casefold().endswith(" " + last.casefold())
        parts = [whole] if complete else [whole, middle, last]
    return " ".join(filter(None, parts))


def _in_speaking_order(name: str, surname_first: bool) -> str:
    name = AFTERTHOUGHT.sub("", NUMBERING.sub("", name)).strip(",; ")
    surname, comma, first = (part.strip() for part in name.partition(","))
    if not comma:
        if surname_first and len(name.split()) > 2:
            raise BadRow(_("It isn't clear where the surname ends. Put a comma after it."))
        return " ".join(name.split()[::-1]) if surname_first else name
    if "," in first or words.CLASS_NAME.fullmatch(first) or words.CLASS_NAME.fullmatch(surname):
        raise _several_names()
    return f"{first} {surname}"


def _several_names() -> BadRow:
    return BadRow(_("The cell holds more than one name. Put each pupil on a line of their own."))
