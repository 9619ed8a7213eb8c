"""Reading a file's bytes into tables. Every import starts here."""

from classrooms.tables.decoding import check_size, decode, empty_error, is_archive
from classrooms.tables.delimited import HeaderScore, read_delimited
from classrooms.tables.table import IMPORT_LIMITS, FileLimits, Table


def read_tables(data: bytes, score: HeaderScore, limits: FileLimits = IMPORT_LIMITS) -> list[Table]:
    """Reads a file into one or more tables, none empty. Raises FileError and nothing else.

    The content decides the format; a file's name is often wrong.
    """
    check_size(len(data), limits)
    if is_archive(data):
        # Not at the top: openpyxl would cost every worker and command its time and memory.
        from classrooms.tables.workbooks import read_workbook

        tables = read_workbook(data, limits)
    else:
        tables = [read_delimited(decode(data), score, limits)]
    if not any(table.rows for table in tables):
        raise empty_error()
    return tables
