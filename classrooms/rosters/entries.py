"""Reading one row of a class list as one pupil."""

import re
import unicodedata
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classrooms.ids import stored_id
from classrooms.names import clean_name
from classrooms.rosters import vocabulary as words
from classrooms.tables.columns import Layout, header_key
from classrooms.tables.table import BadRow, Row, lost_letters_error, trusted

# "1. ", "1) ", "01 - " or a bullet, but not the 5 of "5.B".
NUMBERING = re.compile(r"^(?:\(?\d{1,5}(?:\s*[.):–-]\s*|\s+)(?=[^\W\d_][\w.'’-])|[-–•*·]\s+|•)")
# What a mail program puts after a name.
ADDRESS = re.compile(r" ?<[^<>\s]+@[^<>\s]+>$")
PRIVATE = re.compile(r"\S@\S|\d{6}[-+ ]?\d\d|\d[-./]\d\d?[-./ ]\d|(?:\d\d ){3}\d\d")
LONGEST_CELL, LONGEST_NAME, LONGEST_ID = 500, 100, 64


class NoPupil(BadRow):
    """A row that was understood, and is known not to be one of the pupils."""


@dataclass(frozen=True, slots=True)
class RosterEntry:
    line: int
    name: str
    class_name: str = ""
    external_id: str = ""
    sheet: str = ""
    school: str = ""
    # The 7a of "Bo Lund, 7a 01", which counts only if the class isn't given in another way.
    class_after_name: str = ""
    # Why this may be no pupil, or a misread one.
    doubt: str = ""
    # Only OneRoster has them. See classrooms.ids.
    sign_in_ids: str = ""
    class_id: str = ""

    @property
    def key(self) -> str:
        """A key that tells the file's entries apart, also those that share a line."""
        return f"{self.sheet}:{self.line}:{self.name}"


def unnumbered(name: str) -> str:
    """The name without the (2) that tells namesakes apart."""
    return re.sub(r" \(\d+\)$", "", name)


def read_entry(row: Row, layout: Layout, *, surname_first: bool = False) -> RosterEntry:
    """Reads a row as a pupil. Raises BadRow for a row that isn't one."""
    cells = {role: row.cell(column) for column, role in layout.roles.items()}
    if any(len(cell) > LONGEST_CELL for cell in cells.values()):
        raise BadRow(_("The row has a cell that is far too long."))
    marks = [row.cell(column) for column in layout.columns("role")]
    if _is_adult(cells, marks):
        raise NoPupil(_("The row is marked as a teacher or another adult."))
    if has_left(row, layout):
        raise NoPupil(_("The row is marked as a pupil who has left."))
    whole, class_after_name = without_class(_text(cells, "name"))
    name = _name(whole, cells, surname_first)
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
    return RosterEntry(
        row.line,
        name,
        class_name,
        _id(cells),
        layout.sheet,
        _text(cells, "school"),
        class_after_name,
        sign_in_ids=cells.get("sign_in_ids", ""),
        class_id=_id(cells, "class_id"),
    )


def _is_adult(cells: dict[str, str], marks: list[str]) -> bool:
    names = (cells.get(role, "") for role in ("name", "first", "last"))
    return (
        any(words.ADULT.search(mark) for mark in marks)
        or any(words.ADULT.fullmatch(cells.get(role, "")) for role in ("class", "name"))
        or any(words.ADULT_IN_NAME.search(NUMBERING.sub("", name)) for name in names if name)
        or ("teacher" in cells and header_key(cells["teacher"]) in words.YES)
    )


def has_left(row: Row, layout: Layout) -> bool:
    return any(
        header_key(row.cell(column)) in (words.LEFT if role == "role" else words.NO)
        for column, role in layout.roles.items()
        if role in ("role", "active")
    )


def _text(cells: dict[str, str], role: str) -> str:
    return clean_name(trusted(cells.get(role, "")))


def _id(cells: dict[str, str], role: str = "id") -> str:
    text = stored_id(_text(cells, role))
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        raise BadRow(_("Excel has rounded the id. Format the column as Text and fetch it again."))
    # A dash for "none" would make every such row the same pupil.
    return text if any(map(str.isalnum, text)) and text.lower() not in ("n/a", "null") else ""


def without_class(text: str) -> tuple[str, str]:
    """The name and the class of "1. Bo Lund, 7a 01" or "Bo Lund (7a 01)"."""
    text = ADDRESS.sub("", NUMBERING.sub("", text)).strip(",; ")
    for mark in re.finditer(r", ?| \(", text):
        rest = unicodedata.normalize("NFKC", text[mark.end() :])
        found = words.CLASS_AND_NUMBER.fullmatch(rest[:-1] if "(" in mark[0] else rest)
        if found:
            return text[: mark.start()], found[1]
    return text, ""


def _name(whole: str, cells: dict[str, str], surname_first: bool) -> str:
    first, preferred, middle, last, suffix = (
        _text(cells, role).strip("-–")
        for role in ("first", "preferred", "middle", "last", "suffix")
    )
    if preferred and (first or not whole):
        first, middle = preferred.removesuffix(" " + last), "" if middle == preferred else middle
    if cells.keys() & {"first", "preferred"} and last and not (first or whole):
        raise BadRow(_("The row has no first name."))
    if sum(" " in line.strip() for line in cells.get("name", "").split("\n")) > 1:
        raise _several_names()
    if first and (last or not whole):
        parts = [first, middle, last]
    elif whole and first and first.casefold() not in whole.casefold():
        parts = [first, middle, whole]
    else:
        whole = _as_called(_in_speaking_order(whole, surname_first), preferred)
        complete = len(whole) > len(last) and whole.casefold().endswith(" " + last.casefold())
        parts = [whole] if complete else [whole, middle, last]
    return " ".join(filter(None, [*parts, suffix]))


def _as_called(name: str, preferred: str) -> str:
    """The name with the preferred first name: Karl Melker Brant, called Melker, is Melker Brant."""
    parts, called = name.split(), preferred.split()
    if not called or parts[-1:] == called[-1:]:
        return preferred if len(called) > 1 else name
    rest = parts[parts.index(called[-1]) + 1 :] if called[-1] in parts else parts[1:]
    return " ".join(called + rest)


def _in_speaking_order(name: str, surname_first: bool) -> str:
    """The name reordered as first names, surname, and then any Jr."""
    parts = name.replace(",", " , ").split()
    suffixes = [part for part in parts[1:] if words.SUFFIX.fullmatch(part)]
    plain = " ".join(part for part in parts if part not in suffixes)
    surname, *first = [part.strip() for part in plain.split(",") if part.strip()] or [""]
    if len(first) > 1 or (first and words.CLASS_NAME.fullmatch(surname)):
        raise _several_names()
    if surname_first and not first:
        if len(surname.split()) > 2:
            raise BadRow(_("It isn't clear where the surname ends. Put a comma after it."))
        surname = " ".join(surname.split()[::-1])
    return " ".join([*first, surname, *suffixes]).strip()


def _several_names() -> BadRow:
    return BadRow(_("The cell holds more than one name. Put each pupil on a line of their own."))
