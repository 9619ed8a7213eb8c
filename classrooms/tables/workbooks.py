"""Reading an XLSX workbook's cells as a teacher sees them, with openpyxl."""

import io
import re
import warnings
import zipfile

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.cell import Cell, MergedCell
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet

from classrooms.tables.numbers import displayed
from classrooms.tables.superscripts import plain_text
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

LAST_LINE = 2**20
# openpyxl keeps an object for each row and cell, and for each cell of these areas.
CELL = re.compile(rb"<(?:\w+:)?(?:c|row|si|xf)[\s/>]")
AREA = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink|comment)\s[^<]*?\bref\s*=\s*.([^\"']*)")
MAX_CELLS = 600_000

# It warns of what would be lost if the workbook were saved again.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes, limits: FileLimits) -> list[Table]:
    """Reads a table from each visible sheet that has something in it."""
    try:
        _check_archive(zipfile.ZipFile(io.BytesIO(data)), limits)
        filled = _filled_cells(data, limits)
        book = load_workbook(io.BytesIO(data), data_only=True, rich_text=True, keep_links=False)
        tables = [_table(book[name], rows) for name, rows in filled.items()]
    except FileError:
        raise
    except Exception:  # openpyxl has no error of its own for a file that it can't read.
        tables = []
    if not tables:
        raise FileError(
            _(
                "The file is damaged, or is not an ordinary Excel workbook. "
                "Open it and save the table as .xlsx or CSV."
            )
        )
    return [table for table in tables if table.rows]


def _check_archive(archive: zipfile.ZipFile, limits: FileLimits) -> None:
    if "content.xml" in archive.namelist():
        raise FileError(
            _("An OpenDocument file (.ods) can't be imported. Open it and save it as .xlsx or CSV.")
        )
    if "word/document.xml" in archive.namelist():
        raise FileError(_("A Word document can't be imported. Copy its text and paste it."))
    parts = archive.infolist()
    # Other kinds of packing are unpacked whole, whatever size they state.
    is_plain = all(part.compress_type <= zipfile.ZIP_DEFLATED for part in parts)
    if not is_plain or sum(part.file_size for part in parts) > limits.unpacked_bytes:
        raise FileError(
            _(
                "The workbook is too large once unpacked (the limit is %(limit)d MB). "
                "Save the sheet as CSV."
            )
            % {"limit": limits.unpacked_megabytes}
        )
    cells = 0
    for xml in (archive.open(part).read(part.file_size) for part in parts):
        areas = (CellRange(area.decode()).size for area in AREA.findall(xml))
        cells += CELL.subn(b"", xml)[1] + sum(area["rows"] * area["columns"] for area in areas)
    if cells > max(MAX_CELLS, 15 * limits.rows):
        raise FileError(
            _("The workbook has too many filled, formatted or merged cells. Save the sheet as CSV.")
        )


def _filled_cells(data: bytes, limits: FileLimits) -> dict[str, dict[int, list[int]]]:
    """For each visible sheet, the columns of each line that hold a value or a formula.

    A workbook that is loaded for its values shows a formula without a result as an empty cell.
    """
    sheets: dict[str, dict[int, list[int]]] = {}
    for sheet in load_workbook(io.BytesIO(data), read_only=True, keep_links=False).worksheets:
        if sheet.sheet_state == "visible":
            rows = sheets[sheet.title] = {}
            sheet.reset_dimensions()
            for line, row in enumerate(sheet.iter_rows(max_row=LAST_LINE, values_only=True), 1):
                if filled := [n for n, v in enumerate(row[:MAX_COLUMNS], 1) if v is not None]:
                    rows[line] = filled
            check_row_count(sum(map(len, sheets.values())), limits)
    return sheets


def _table(sheet: Worksheet, filled: dict[int, list[int]]) -> Table:
    decimal_mark = get_format("DECIMAL_SEPARATOR")
    lines: dict[int, dict[int, str]] = {}
    for line, columns in filled.items():
        for column in columns:
            if text := _shown(sheet.cell(line, column), decimal_mark):
                lines.setdefault(line, {})[column] = text
    # A cell that is merged down a column, such as a class beside its pupils, holds for each row.
    for area in sheet.merged_cells.ranges:
        if area.min_col == area.max_col and (top := lines.get(area.min_row, {}).get(area.min_col)):
            for line in range(area.min_row, area.max_row + 1):
                lines.get(line, {})[area.min_col] = top
    rows = [
        Row(line, [cells.get(column, "") for column in range(1, max(cells) + 1)])
        for line, cells in lines.items()
    ]
    name = tidy(sheet.title)
    hidden = any(row.hidden and line in lines for line, row in sheet.row_dimensions.items())
    note = _("The sheet “%(sheet)s” has hidden rows. They were read too.") % {"sheet": name}
    return Table(rows, name=name, notes=[note] if hidden else [])


def _shown(cell: Cell | MergedCell, decimal_mark: str) -> str:
    value = cell.value
    if isinstance(cell, MergedCell):
        return ""
    if value is None:
        # A formula in a file that a program wrote and no spreadsheet has calculated.
        return Unreadable("=") if cell.data_type == "n" else ""
    if cell.data_type == "e":
        return Unreadable(value)
    if cell.data_type == "d":
        return DateCell(_("(a date)"))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return displayed(float(value), cell.number_format[:255], decimal_mark)
    text = plain_text(_runs(value)) if isinstance(value, CellRichText) else str(value)
    # openpyxl leaves control characters as Excel writes them, such as _x000D_.
    text = re.sub("_x00[01][0-9A-F]_", lambda found: chr(int(found[0][2:6], 16)), text)
    text = tidy(re.sub("\r\n?", "\n", text))
    # Text that looks like a date was one before it came through a CSV file.
    return DateCell(text) if DATE.fullmatch(text) and cell.number_format != "@" else text


def _runs(text: CellRichText) -> list[tuple[str | None, str]]:
    return [(run.font.vertAlign if isinstance(run, TextBlock) else None, str(run)) for run in text]
