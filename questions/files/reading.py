"""Reading a file into its questions. Nothing here touches the database."""

from django.utils.translation import gettext as _

from classrooms.tables.columns import (
    Layout,
    UnclearColumns,
    best_header,
    chosen_sheet,
    sheet_notes,
)
from classrooms.tables.decoding import check_size, decode
from classrooms.tables.reading import is_archive, read_tables
from classrooms.tables.table import Table
from questions.files.aiken import count_aiken, read_aiken
from questions.files.drafts import QuestionFile
from questions.files.gift import count_gift, read_gift
from questions.files.sheets import header_score, layout_from_header, read_sheet


def read_questions(data: bytes, layout: Layout | None = None, language: str = "") -> QuestionFile:
    """The file's questions. A text that is written in several languages is read in `language`.

    Raises FileError, which is UnclearColumns if giving a layout would help.
    """
    check_size(len(data))
    if layout is None and not is_archive(data):
        text = decode(data)
        if not _has_header(text):
            aiken, gift = count_aiken(text), count_gift(text)
            if aiken or gift:
                return (read_gift if gift > aiken else read_aiken)(text, language)
    tables = read_tables(data, header_score)
    sheets = [(chosen_sheet(tables, layout), layout)] if layout else _recognise(tables)
    notes = sheet_notes(tables, [table for table, _layout in sheets])
    result = QuestionFile(notes=notes, table=sheets[0][0], layout=sheets[0][1])
    for table, its_layout in sheets:
        result.sheets.append(table.name)
        read_sheet(table, its_layout, language, result)
    return result


def _has_header(text: str) -> bool:
    """Whether this is a table, even if a cell of it quotes GIFT or Aiken."""
    lines = [line for line in text[:5000].split("\n") if not line.lstrip().startswith("//")]
    return any(header_score(line.split(mark)[:50]) > 2 for line in lines for mark in ";,\t")


def _recognise(tables: list[Table]) -> list[tuple[Table, Layout]]:
    sheets = [(table, layout) for table in tables if (layout := layout_from_header(table))]
    if not sheets:
        table = max(tables, key=lambda table: len(table.rows))
        advice = _(
            "A table of questions needs columns headed Question, Right answer, Wrong answer 1 and "
            "Wrong answer 2. Kahoot, Blooket, Quizizz, GIFT and Aiken files are read as they are."
        )
        raise UnclearColumns(table, advice, best_header(table, header_score))
    return sheets
