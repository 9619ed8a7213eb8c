"""Writing many rows while holding the write lock only briefly.

`bulk_create` and `bulk_update` spend most of their time building SQL, which would be inside the
transaction. Here the values are made ready first, and the transaction only hands them over.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


@dataclass(frozen=True)
class Statement:
    sql: str
    columns: list[str]
    rows: list[list[Any]]

    def fill(self, column: str, values: Iterable[object]) -> None:
        """Set a column that wasn't known beforehand, such as the key of a new parent row."""
        index = self.columns.index(column)
        for row, value in zip(self.rows, values, strict=True):
            row[index] = value

    def run(self) -> None:
        if self.rows:
            with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
                cursor.executemany(self.sql, self.rows)


def prepare_insert(model: type[Model], objects: Iterable[Model]) -> Statement:
    names = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    columns, rows = _values(model, objects, names)
    listed, marks = ", ".join(map(_quoted, columns)), ", ".join(["%s"] * len(columns))
    table = _quoted(model._meta.db_table)
    return Statement(f"INSERT INTO {table} ({listed}) VALUES ({marks})", columns, rows)


def prepare_update(
    model: type[Model], objects: Iterable[Model], names: Sequence[str], by: Sequence[str] = ("id",)
) -> Statement:
    columns, rows = _values(model, objects, [*names, *by])
    terms = [f"{_quoted(column)} = %s" for column in columns]
    changes, where = ", ".join(terms[: len(names)]), " AND ".join(terms[len(names) :])
    table = _quoted(model._meta.db_table)
    return Statement(f"UPDATE {table} SET {changes} WHERE {where}", columns, rows)


def _values(
    model: type[Model], objects: Iterable[Model], names: Sequence[str]
) -> tuple[list[str], list[list[Any]]]:
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [cast("Field[Any, Any]", model._meta.get_field(name)) for name in names]
    rows = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in objects
    ]
    return [str(field.column) for field in fields], rows


def _quoted(name: str) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name)
