"""Queries whose SQL is built once, for the few that every step of the game runs.

Building a query costs Django several times what running it costs the database. Use the ORM
everywhere else.
"""

from collections.abc import Callable, Mapping
from datetime import date
from functools import cache
from inspect import signature
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]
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
        values = [p.filled(arguments) if isinstance(p, _Blank) else p for p in parameters]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor, cursor.db.wrap_database_errors:
            cursor.execute(sql, values)
            return read(cursor.fetchall())

    def _compile(self, scoped: bool) -> tuple[str, Any, Callable[[list[Any]], list[Any]]]:
        with scope(school=_Blank()) if scoped else scopes_disabled():
            queryset = self._build(*map(_Blank, range(len(signature(self._build).parameters))))
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, _sql, _alias in compiler.select])

        def as_tuples(rows: list[Any]) -> list[Any]:
            return list(map(tuple, compiler.apply_converters(rows, converters)))

        if not queryset.query.default_cols:
            return sql, parameters, as_tuples
        own = compiler.klass_info["select_fields"]
        names = [compiler.select[index][0].target.attname for index in own]
        joins = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def as_model(row: tuple[Any, ...]) -> Model:
            instance = queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
            for join in joins:
                join.populate(row, instance)
            return instance

        return sql, parameters, lambda rows: [as_model(row) for row in as_tuples(rows)]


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
    connection = connections[DEFAULT_DB_ALIAS]
    parameters = [
        _field(model, name).get_db_prep_save(value, connection)
        for group in groups
        for name, value in group.items()
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.rowcount


@cache
def _field(model: type[Model], name: str) -> "Field[Any, Any]":
    return cast("Field[Any, Any]", model._meta.get_field(name))


def _columns(model: type[Model], names: tuple[str, ...]) -> list[str]:
    return [f'"{_field(model, name).column}"' for name in names]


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
