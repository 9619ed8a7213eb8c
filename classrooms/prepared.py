"""Queries whose SQL is built once, for the few that every step of the game runs.

Building a query costs Django several times what running it costs the database, and PostgreSQL
spends longer planning it than running it. Use the ORM everywhere else.
"""

from collections.abc import Callable, Mapping
from datetime import date
from functools import cache
from inspect import signature
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import FORMAT_QMARK_REGEX, SQLiteCursorWrapper
from django.db.models import DateField, Expression, Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState
from django_scopes import ScopeError, get_scope, scope, scopes_disabled


class _Blank(Expression):
    """Stands for an argument, or without a position for the school in scope."""

    def __init__(self, position: int | None = None) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]

    def filled(self, arguments: tuple[Any, ...]) -> Any:
        if self.position is not None:
            value = arguments[self.position]
            return value.isoformat() if type(value) is date else value
        if not isinstance(school := get_scope().get("school"), int):
            raise ScopeError("One school needs to be in scope for this query.")
        return school


class Select:
    """Decorates a function that returns a queryset, of models or from `values_list`.

    Calling it then gives the rows as a list. The arguments are numbers, strings or dates, which
    the function may only put in look-ups. Scopes hold as they do for the ORM.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build
        self._compiled = cache(self._compile)

    def __call__(self, *arguments: Any) -> list[Any]:
        sql, parameters, read = self._compiled(get_scope().get("_enabled", True))
        values = [one.filled(arguments) if isinstance(one, _Blank) else one for one in parameters]
        with _cursor() as cursor:
            cursor.execute(sql, values)
            return read(cursor.fetchall())

    def _compile(self, scoped: bool) -> tuple[str, Any, Callable[[list[Any]], list[Any]]]:
        with scope(school=_Blank()) if scoped else scopes_disabled():
            queryset = self._build(*map(_Blank, range(len(signature(self._build).parameters))))
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, _sql, _alias in compiler.select])
        of_models = queryset.query.default_cols
        read_row: Any = _reader(compiler.klass_info, compiler.select) if of_models else tuple

        def read(rows: list[Any]) -> list[Any]:
            return [read_row(row) for row in compiler.apply_converters(rows, converters)]

        return sql, parameters, read


def _reader(table: dict[str, Any], select: list[Any]) -> Callable[[list[Any]], Model | None]:
    """Makes a row into a model and those joined to it. Like unpickling, it skips `__init__`."""
    model, own = table["model"], table["select_fields"]
    names = [select[index][0].target.attname for index in own]
    key, columns = own[names.index(model._meta.pk.attname)], slice(own[0], own[-1] + 1)
    joins = [(join, _reader(join, select)) for join in table.get("related_klass_infos", [])]

    def read(row: list[Any]) -> Model | None:
        if row[key] is None:
            return None
        instance = model.__new__(model)
        vars(instance).update(zip(names, row[columns], strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        for join, read_joined in joins:
            join["local_setter"](instance, joined := read_joined(row))
            if joined is not None:
                join["remote_setter"](joined, instance)
        return instance

    return read


def insert(model: type[Model], *, replacing: tuple[str, ...] = (), **values: Any) -> None:
    """Adds a row, given every column. It overwrites one with the same `replacing` columns."""
    _run(_insert_sql(model, tuple(values), replacing), model, values)


def update(
    model: type[Model],
    *,
    where: Mapping[str, Any],
    values: Mapping[str, Any],
    add: Mapping[str, int] | None = None,
) -> int:
    """Returns how many rows it changed. No scope applies: `where` must hold a key in scope."""
    add = add or {}
    sql = _update_sql(model, tuple(values), tuple(add), tuple(where))
    return _run(sql, model, values, add, where)


def _run(sql: str, model: type[Model], *groups: Mapping[str, Any]) -> int:
    adapted = _adapted_fields(model)
    with _cursor() as cursor:
        parameters = [
            adapted[name].get_db_prep_save(value, cursor.db) if name in adapted else value
            for group in groups
            for name, value in group.items()
        ]
        cursor.execute(sql, parameters)
        return cursor.rowcount


class _SQLiteCursor(SQLiteCursorWrapper):
    """Django's own rewrites the SQL's placeholders at every run."""

    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        return _with_question_marks(query)


@cache
def _with_question_marks(sql: str) -> str:
    return FORMAT_QMARK_REGEX.sub("?", sql).replace("%%", "%")


def _cursor() -> Any:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    connection.ensure_connection()
    # On PostgreSQL, Django's own cursor writes the values into the SQL, so no plan can be kept.
    kind = _SQLiteCursor if connection.vendor == "sqlite" else connection.Database.Cursor
    with connection.wrap_database_errors:
        return connection._prepare_cursor(kind(connection.connection))


@cache
def _adapted_fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """Dates, times and JSON. Numbers, truth values and text go to the database as they are."""
    fields = model._meta.concrete_fields
    return {field.name: field for field in fields if isinstance(field, DateField | JSONField)}


def _columns(model: type[Model], names: tuple[str, ...]) -> list[str]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    return [f'"{field.column}"' for field in fields]


@cache
def _insert_sql(model: type[Model], names: tuple[str, ...], unique: tuple[str, ...]) -> str:
    columns, key = _columns(model, names), _columns(model, unique)
    marks = ", ".join(["%s"] * len(columns))
    sql = f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES ({marks})'
    changes = ", ".join(f"{name} = excluded.{name}" for name in columns if name not in key)
    return f"{sql} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}" if key else sql


@cache
def _update_sql(
    model: type[Model], names: tuple[str, ...], sums: tuple[str, ...], where: tuple[str, ...]
) -> str:
    changes = [f"{column} = %s" for column in _columns(model, names)]
    changes += [f"{column} = {column} + %s" for column in _columns(model, sums)]
    conditions = " AND ".join(f"{column} = %s" for column in _columns(model, where))
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(changes)} WHERE {conditions}'
