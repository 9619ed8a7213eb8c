"""XLSX workbooks, streamed so that a file past the limits is refused early.

openpyxl supplies the number formats, cell references and escapes, but not the walk through the
sheets. Its streaming mode doesn't tell of merged cells, hidden rows or formulas without a result,
and its other mode runs out of memory on a small file with one large merged area.
"""

import io
import math
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import cast
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from defusedxml.ElementTree import fromstring
from django.utils.formats import get_format
from django.utils.translation import gettext as _
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.escape import unescape

from classrooms.tables.numbers import displayed, is_date_format
from classrooms.tables.superscripts import lowered, raised
from classrooms.tables.table import (
    DATE,
    MAX_COLUMNS,
    DateCell,
    FileError,
    FileLimits,
    Row,
    Table,
    Unreadable,
    check_row_count,
    tidy,
)

# Real sheets pack to about a tenth of their size.
MAX_PACKING = 100
# The list of sheets and the styles are parsed whole, so they must be small.
MAX_SMALL_PART = 4 * 2**20
# Parsing a piece at a time keeps memory flat; no real row or text comes near the second size.
PIECE = 2**16
MAX_ELEMENT = 2**20
MAX_MERGED_ROWS = 200
PLACED: dict[str, Callable[[str], str]] = {"superscript": raised, "subscript": lowered}
SMALL_FRACTION = re.compile("([0-9]?)([⁰¹²³⁴-⁹]{1,9}/[0-9₀-₉]{1,9})")
# Formatting a whole sheet can leave a million of these, which are quicker dropped than parsed.
EMPTY = re.compile(rb'<(?:row|c) r="[^<>]*/>')
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    ArithmeticError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def read_workbook(data: bytes, limits: FileLimits) -> list[Table]:
    """Reads a table from each visible sheet that has something in it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_archive(archive, limits)
            return Workbook(archive, limits).tables()
    except DAMAGE:
        raise FileError(
            _("The workbook is damaged or cut off. Open it and save it again as .xlsx or CSV.")
        ) from None


def _too_large(limits: FileLimits) -> FileError:
    return FileError(
        _(
            "The workbook is too large once unpacked (the limit is %(limit)d MB). "
            "Save the sheet as CSV."
        )
        % {"limit": limits.unpacked_megabytes}
    )


def _check_archive(archive: zipfile.ZipFile, limits: FileLimits) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.unpacked_bytes or any(
        part.file_size > max(MAX_ELEMENT, MAX_PACKING * part.compress_size)
        or part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        for part in parts
    ):
        raise _too_large(limits)
    if "content.xml" in archive.namelist():
        raise FileError(
            _("An OpenDocument file (.ods) can't be imported. Open it and save it as .xlsx or CSV.")
        )


def _part_name(path: str) -> str:
    """The name by which a part is found: neither case nor the kind of slash matters."""
    return posixpath.normpath(unquote(path).replace("\\", "/")).lstrip("/").casefold()


def _unescaped(text: str) -> str:
    return tidy(unescape(text).replace("\r\n", "\n").replace("\r", "\n"))


def _text(element: Element) -> str:
    """A cell's text, which is in several runs when parts of it are styled."""
    namespace = element.tag[: element.tag.rfind("}") + 1]
    runs = [
        (
            _placing(run),
            run.text or "" if run.tag == namespace + "t" else run.findtext(namespace + "t", ""),
        )
        for run in element
        if run.tag in (namespace + "t", namespace + "r")
    ]
    parts = [
        PLACED.get(how, str)("".join(text for _how, text in its))
        for how, its in groupby(runs, itemgetter(0))
    ]
    text = "".join(parts)
    return _unescaped(SMALL_FRACTION.sub(_ordinary, text) if len(parts) > 1 else text)


def _placing(run: Element) -> str:
    placing = run.find("{*}rPr/{*}vertAlign") if len(run) else None
    return "" if placing is None else placing.get("val", "")


def _ordinary(fraction: re.Match[str]) -> str:
    """A fraction in small digits as 1/4, with a space after a whole number."""
    whole, plain = fraction[1], unicodedata.normalize("NFKC", fraction[2])
    top, bottom = map(int, plain.split("/"))
    # 2⁵/4 is no mixed number, so it is a power.
    return fraction[0] if whole and top >= bottom else f"{whole} {plain}".strip()


def _typed(text: str, code: str) -> str:
    """The text, as a `DateCell` if it looks like a date and the cell isn't formatted as Text.

    A date then stays one on its way through a CSV file.
    """
    return DateCell(text) if code != "@" and DATE.fullmatch(text) else text


class Workbook:
    def __init__(self, archive: zipfile.ZipFile, limits: FileLimits) -> None:
        self.archive, self.limits = archive, limits
        self.decimal_mark = get_format("DECIMAL_SEPARATOR")
        self.filled_rows = 0
        self.parts = {_part_name(part.filename): part for part in archive.infolist()}
        self.main = self._main_part()
        self.paths = self._links_of(self.main)
        self.formats = self._formats() if self.paths.get("styles") in self.parts else []
        self.strings: list[str] = []

    def _main_part(self) -> str:
        path = self._links_of("").get("officeDocument", "")
        kind = self._small_part(path).tag if path and not path.endswith(".bin") else ""
        if kind.endswith("}document"):
            raise FileError(_("A Word document can't be imported. Copy its text and paste it."))
        if not kind.endswith("}workbook"):
            raise FileError(
                _(
                    "This is not an Excel workbook (.xlsx). "
                    "Open it and save the table as .xlsx or CSV."
                )
            )
        return path

    def _links_of(self, path: str) -> dict[str, str]:
        """The parts that a part refers to, by each link's id and by its kind."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", name + ".rels")
        paths = {}
        for link in self._small_part(listing) if path or listing in self.parts else []:
            target = _part_name(posixpath.join(folder, link.attrib["Target"].replace("\\", "/")))
            paths[link.attrib["Id"]] = paths[link.attrib["Type"].split("/")[-1]] = target
        return paths

    def tables(self) -> list[Table]:
        sheets = {
            self.paths[link]: tidy(sheet.get("name", ""))
            for sheet in self._small_part(self.main).iterfind(".//{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and sheet.get("state", "visible") == "visible"
        }
        # Counting rows with a value is far quicker than reading them.
        check_row_count(sum(self._count_rows(path) for path in sheets), self.limits)
        if self.paths.get("sharedStrings") in self.parts:
            self.strings = [_text(item) for item in self._stream(self.paths["sharedStrings"], "si")]
        tables = [self._table(name, path) for path, name in sheets.items()]
        return [table for table in tables if table.rows]

    def _count_rows(self, path: str) -> int:
        with self.archive.open(self.parts[path]) as part:
            rows = part.read(self.limits.unpacked_bytes).split(b"</row>")
        return sum(1 for row in rows if re.search(rb"[^>]</[vt]>", row))

    def _small_part(self, path: str) -> Element:
        if self.parts[path].file_size > MAX_SMALL_PART:
            raise _too_large(self.limits)
        with self.archive.open(self.parts[path]) as part:
            return fromstring(part.read(MAX_SMALL_PART), forbid_dtd=True)

    def _formats(self) -> list[str]:
        styles = self._small_part(self.paths["styles"])
        codes = dict(BUILTIN_FORMATS)
        for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[int(custom.attrib["numFmtId"])] = custom.attrib["formatCode"][:255]
        numbers = [int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf")]
        # The built-in formats that have no code are dates in Asian calendars.
        return [codes.get(number, "d" if 27 <= number <= 58 else "General") for number in numbers]

    def _stream(self, path: str, *tags: str) -> Iterator[Element]:
        """The part's elements with one of these tags, each dropped once it has been seen."""
        parser: XMLPullParser[Element] = XMLPullParser(["end"])
        endings = tuple("}" + tag for tag in tags)
        waiting, tail = 0, b""
        with self.archive.open(self.parts[path]) as part:
            while piece := part.read(PIECE):
                # Entities need a DOCTYPE, which no spreadsheet writes.
                if b"<!DOCTYPE" in (tail + piece).replace(b"\0", b""):
                    raise ValueError("DOCTYPE")
                tail, piece = piece[-20:], EMPTY.sub(b"", piece)
                waiting += len(piece)
                if waiting > MAX_ELEMENT:
                    raise _too_large(self.limits)
                parser.feed(piece)
                for _event, element in cast("Iterator[tuple[str, Element]]", parser.read_events()):
                    if element.tag.endswith(endings):
                        yield element
                        element.clear()
                        waiting = 0
        parser.close()

    def _table(self, name: str, path: str) -> Table:
        rows: dict[int, Row] = {}
        line, hidden = 0, False
        for element in self._stream(path, "row", "mergeCell"):
            if element.tag.endswith("mergeCell"):
                _fill_down(rows, element.attrib["ref"])
                continue
            line = int(element.get("r", line + 1))
            if cells := self._cells(element):
                rows[line] = Row(line, cells)
                hidden = hidden or element.get("hidden") in ("1", "true")
                self.filled_rows += 1
                check_row_count(self.filled_rows, self.limits)
        note = _("The sheet “%(sheet)s” has hidden rows. They were read too.") % {"sheet": name}
        return Table(list(rows.values()), name=name, notes=[note] if hidden else [])

    def _cells(self, row: Element) -> list[str]:
        cells: list[str] = []
        column = 0
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            if len(cell) and column <= MAX_COLUMNS and (value := self._value(cell)):
                cells.extend([""] * (column - len(cells)))
                cells[column - 1] = value
        return cells

    def _value(self, cell: Element) -> str:
        namespace, kind = cell.tag[:-1], cell.get("t", "n")
        code = self.formats[int(cell.get("s", 0))] if self.formats else "General"
        if kind == "inlineStr":
            return _typed("".join(map(_text, cell.findall(namespace + "is"))), code)
        value = cell.findtext(namespace + "v")
        if kind == "str":
            return _unescaped(value or "")
        if not value:
            # A formula in a file that a program wrote and no spreadsheet has calculated.
            return "" if cell.find(namespace + "f") is None else Unreadable("=")
        if kind == "s":
            return _typed(self.strings[int(value)], code)
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if kind == "d" or (kind == "n" and is_date_format(code)):
            return DateCell(_("(a date)"))
        if kind == "e" or not math.isfinite(float(value)):
            return Unreadable(value)
        return displayed(float(value), code, self.decimal_mark)


def _fill_down(rows: dict[int, Row], area: str) -> None:
    """Repeat a cell that is merged down a column, such as a class beside its pupils."""
    left, top, right, bottom = (edge or 0 for edge in range_boundaries(area))
    if left != right or top not in rows or not (value := rows[top].cell(left - 1)):
        return
    for line in range(top + 1, min(bottom, top + MAX_MERGED_ROWS) + 1):
        if line in rows:
            cells = rows[line].cells
            cells.extend([""] * (left - len(cells)))
            cells[left - 1] = value
