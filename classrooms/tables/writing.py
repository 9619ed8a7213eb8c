"""Spreadsheets that open right in Danish and Swedish Excel, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import TYPE_CHECKING

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from classrooms.tables.columns import column_letter
from classrooms.tables.delimited import needs_apostrophe
from classrooms.tables.table import INVISIBLE

if TYPE_CHECKING:
    from openpyxl.cell import Cell

Value = str | int | float | Decimal | date | None
Rows = Iterable[Sequence[Value]]

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}
MIN_WIDTH, MAX_WIDTH = 12, 60


def spreadsheet_response(rows: Rows, *, name: str, file_format: str) -> HttpResponse:
    """A download of the rows, the first of which is the header. `name` has no extension."""
    if file_format not in CONTENT_TYPES:
        raise Http404
    name = " ".join(re.sub(r"[^\w.()-]", " ", name).split())
    content = to_xlsx(rows, title=name) if file_format == "xlsx" else to_csv(rows)
    disposition = content_disposition_header(True, f"{name}.{file_format}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=CONTENT_TYPES[file_format], headers=headers)


def to_csv(rows: Rows) -> bytes:
    """The rows as CSV, with semicolons and decimal commas.

    It starts with a byte-order mark, without which Excel garbles æ, ø and å.
    """
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows([_csv_text(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(rows: Rows, *, title: str = "") -> bytes:
    # Not at the top: openpyxl would cost every worker and command its time and memory.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    rows = list(rows)
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(re.sub(r"[\[\]:*?/\\']", " ", title)[:31].strip() or None)
    sheet.freeze_panes = "A2"
    for column in range(max(map(len, rows), default=0)):
        values = [row[column] for row in rows if column < len(row)]
        dimension = sheet.column_dimensions[column_letter(column)]
        longest = max(len(_csv_text(value)) for value in values)
        dimension.width = min(max(longest + 2, MIN_WIDTH), MAX_WIDTH)
        if all(value is None or isinstance(value, str) for value in values[1:]):
            # So that a 1/2 typed into a new row stays text as well.
            dimension.number_format = "@"
    for number, row in enumerate(rows):
        cells = [_fill(WriteOnlyCell(sheet), value) for value in row]
        if number == 0:
            for cell in cells:
                cell.font = Font(name="Calibri", size=11, bold=True)
        sheet.append(cells)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _fill(cell: "Cell", value: Value) -> "Cell":
    if isinstance(value, datetime):
        cell.value = value.replace(tzinfo=None)
        cell.number_format = "yyyy-mm-dd hh:mm"
    elif isinstance(value, date | int | float | Decimal | None):
        cell.value = value
    else:
        # Spreadsheets read _x0041_ as an escape for A.
        cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", _plain(value))
        cell.data_type = "s"
        cell.number_format = "@"
    return cell


def _plain(text: str) -> str:
    # str() resolves a lazy translation.
    return re.sub("[\x0b\x0c]", "\n", INVISIBLE.sub("", str(text)))


def _csv_text(value: Value) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, date | int | float | Decimal):
        return str(value).replace(".", ",")
    text = _plain(value)
    return "'" + text if needs_apostrophe(text) else text
