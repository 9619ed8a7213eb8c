"""What a file is read into, and how reading fails."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from django.utils.formats import number_format
from django.utils.translation import gettext as _


@dataclass(frozen=True)
class FileLimits:
    """The limits on a file's size and rows, beyond which it is refused."""

    megabytes: int
    unpacked_megabytes: int
    rows: int

    @property
    def bytes(self) -> int:
        return self.megabytes * 2**20

    @property
    def unpacked_bytes(self) -> int:
        return self.unpacked_megabytes * 2**20


IMPORT_LIMITS = FileLimits(megabytes=5, unpacked_megabytes=50, rows=20_000)
MAX_BYTES = IMPORT_LIMITS.bytes
MAX_COLUMNS = 200

# Control characters, lone surrogates, and the invisible marks that come along from web pages.
INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
# A letter that a program couldn't decode, or UTF-8 that was opened as Windows text and saved.
LOST_LETTER = re.compile("\ufffd|Ã[\xa1-\xbf…†˜„–]")
_MONTH = "(?:jan|feb|mar|apr|ma[yj]|jun|jul|aug|sep|o[ck]t|nov|dec)"
# The ways in which Excel writes a date to a text file or the clipboard.
DATE = re.compile(
    rf"\d\d?[-./ ]{{1,2}}{_MONTH}\.?(?:[-. ]\d{{2,4}})?|{_MONTH}[-./]\d\d?"
    r"|(?:(?:19|20)\d\d[-/]\d\d[-/]\d\d|\d\d?([-./])\d\d?\1(?:19|20)\d\d)(?:[ T][\d:.]+)?",
    re.IGNORECASE,
)


class FileError(Exception):
    """The file can't be imported. The message tells a teacher why, and what to do."""


class Unreadable(str):
    """A cell whose text can't be trusted, such as the #REF! of a broken formula."""


class DateCell(Unreadable):
    """A date, which is what Excel makes of a typed 1/2."""


@dataclass(frozen=True, slots=True)
class Row:
    """A row with something in it. `line` is where an editor or a spreadsheet shows it."""

    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Table:
    """A text file, which has a separator, or one sheet of a workbook, which has a name."""

    rows: list[Row]
    name: str = ""
    separator: str = ""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def usual_width(self) -> int:
        return Counter(len(row.cells) for row in self.rows[::-1]).most_common(1)[0][0]

    def overflows(self, row: Row, header: Row) -> bool:
        """Whether a separator inside a cell, as in 0,5, has pushed the row's cells aside."""
        width = len(header.cells)
        if not self.separator or len(row.cells) <= width:
            return False
        return any(row.cells[width:]) or len(row.cells) > self.usual_width


@dataclass(frozen=True, slots=True)
class Remark:
    """What an import has to say about one row of the file."""

    line: int
    reason: str
    sheet: str = ""
    # The name or the question, to know the row by: pasted text has no line numbers.
    text: str = ""

    @property
    def place(self) -> str:
        return f"{self.sheet}: {self.line}" if self.sheet else str(self.line)


class Skipped(Remark):
    """A row that isn't imported."""


class Doubtful(Remark):
    """A row that is imported unless the teacher leaves it out, but may have been misread."""


AnyRemark = TypeVar("AnyRemark", bound=Remark)


class BadRow(Exception):
    """One row or question can't be imported. The message is the reason."""


def in_file_order(remarks: list[AnyRemark], sheets: list[str]) -> list[AnyRemark]:
    """The remarks sorted by sheet and line. They name their sheet only if several were read."""
    order = {sheet: number for number, sheet in enumerate(sheets)}
    remarks = sorted(remarks, key=lambda row: (order.get(row.sheet, 0), row.line))
    return remarks if len(sheets) > 1 else [replace(row, sheet="") for row in remarks]


def tidy(text: str) -> str:
    return INVISIBLE.sub("", text).strip()


def shortened(text: str, length: int = 40) -> str:
    """A piece of a file, fit to quote in a one-line message."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def trusted(cell: str) -> str:
    """The cell's text. Raises BadRow if a spreadsheet or a wrong encoding has spoilt it."""
    if isinstance(cell, DateCell):
        raise date_error()
    if isinstance(cell, Unreadable):
        raise BadRow(_("A cell holds a formula without a result. Type the value instead."))
    if LOST_LETTER.search(cell):
        raise lost_letters_error()
    return cell


def lost_letters_error() -> BadRow:
    return BadRow(_("Some letters were lost when the file was saved. Save the original as .xlsx."))


def date_error() -> BadRow:
    return BadRow(
        _(
            "A cell holds a date. Excel turns a typed 1/2 into one: "
            "format the cell as Text and type it again."
        )
    )


def overflow_error(table: Table) -> BadRow:
    return BadRow(
        _(
            "The row has more cells than the header. "
            "Put quotation marks around any text that contains “%(separator)s”."
        )
        % {"separator": table.separator.replace("\t", "⇥")}
    )


def check_row_count(count: int, limits: FileLimits = IMPORT_LIMITS) -> None:
    if count > limits.rows:
        raise FileError(
            _("The file has more than %(limit)s filled rows. Split it into smaller files.")
            % {"limit": number_format(limits.rows, force_grouping=True)}
        )
