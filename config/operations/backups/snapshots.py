"""Copying the site's database to and from a SQLite file, in bounded memory."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import (
    BooleanField,
    CharField,
    DateField,
    DateTimeField,
    F,
    FloatField,
    Func,
    IntegerField,
    JSONField,
    Model,
    QuerySet,
    TextField,
    Value,
)
from django.db.models.functions import Cast, Replace

from config import data_folder
from config.operations.backups import sequences
from config.server.preparation import with_this_code

ALIAS = "snapshot"
BATCH = 2000
# Both databases take these values as they are, and converting is most of the work.
PLAIN_FIELDS = (IntegerField, FloatField, BooleanField, CharField, TextField)


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    options = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": {"init_command": "PRAGMA secure_delete=ON"},
    }
    configured = connections.configure_settings({"default": options})["default"]
    connections[ALIAS] = database = DatabaseWrapper(configured, ALIAS)
    try:
        yield database
    finally:
        database.close()
        del connections[ALIAS]


def in_snapshot(model: type[Model]) -> QuerySet[Any]:
    """All of a model's rows in the opened snapshot."""
    return model._base_manager.using(ALIAS)


def migrate(folder: Path) -> None:
    """Migrates the file in `folder`. Migrations see it as the site's database."""
    ours = ("MATSPIL_", "DATABASE_URL")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment |= {"MATSPIL_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "config.settings"}
    command = [sys.executable, "-P", "-m", "django", "migrate", "--no-input", "--skip-checks"]
    done = subprocess.run(command, env=with_this_code(environment), capture_output=True, text=True)
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2]
        raise CommandError(f"Migrating the backup's database failed: {reason}")


def is_sound(file: Path) -> bool:
    """Whether SQLite finds the file whole, and it is a site's database."""
    try:
        with closing(sqlite3.connect(file)) as database:
            database.execute("SELECT 1 FROM django_migrations")
            return database.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False


def take(folder: Path) -> Path:
    """Copies the site's data at one instant to a SQLite file in `folder`, and returns its path.

    Nobody who writes meanwhile has to wait.
    """
    file = data_folder.sqlite_file(folder)
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(file)) as copy:
            connection.connection.backup(copy)
    else:
        with opened(file) as snapshot:
            _create_tables(snapshot)
            _copy_from_postgresql(snapshot)
            sequences.go_on_from(sequences.last_ids(connection), snapshot)
    with closing(sqlite3.connect(file)) as copy:
        # Leaves everything in the one file.
        copy.execute("PRAGMA journal_mode=DELETE")
    return file


def put_back(file: Path) -> None:
    """Replaces the site's data in one transaction. PostgreSQL must have the file's schema."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(file)) as source:
            source.backup(connection.connection)
        empty_journal()
    else:
        with opened(file) as snapshot:
            _copy_to_postgresql(snapshot)


def empty_journal() -> bool:
    """Writes over the old pages, and so the erased rows, that SQLite's journal keeps.

    Returns False when a reader still needs them. It hardly waits, as every writer waits with it.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return True
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0.2)) as database:
        # Most of the copying, which in this mode holds nobody up.
        database.execute("PRAGMA wal_checkpoint(PASSIVE)")
        busy, _pages, _copied = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def _models() -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _is_plain(field: Any) -> bool:
    return isinstance(getattr(field, "target_field", field), PLAIN_FIELDS)


def _table(model: type[Model]) -> str:
    """The model's table and column list, as SQL. Both databases quote names alike."""
    quote = connection.ops.quote_name
    return f"{quote(model._meta.db_table)} ({', '.join(quote(f.column) for f in _fields(model))})"


def _rows(model: type[Model], source: str, target: BaseDatabaseWrapper) -> Iterator[list[Any]]:
    fields = _fields(model)
    to_convert = [(place, field) for place, field in enumerate(fields) if not _is_plain(field)]
    rows = model._base_manager.using(source).order_by("pk")
    for row in map(list, rows.values_list(*(field.attname for field in fields)).iterator(BATCH)):
        for place, field in to_convert:
            row[place] = field.get_db_prep_save(row[place], target)
        yield row


def _empty(database: BaseDatabaseWrapper) -> None:
    tables = [model._meta.db_table for model in _models()]
    database.ops.execute_sql_flush(database.ops.sql_flush(no_style(), tables))


def _as_sqlite_stores(field: Any) -> Any:
    """An expression that reads a PostgreSQL column as SQLite stores it, or None if there is none.

    Converting in Python takes many times as long.
    """
    column = F(field.attname)
    if isinstance(field, DateTimeField):
        # Django's connections are in UTC, and it leaves out a fraction of zero.
        text = Func(
            column, Value("YYYY-MM-DD HH24:MI:SS.US"), function="to_char", output_field=TextField()
        )
        return Replace(text, Value(".000000"), output_field=TextField())
    if isinstance(field, BooleanField):
        return Cast(column, IntegerField())
    if isinstance(field, DateField | JSONField):
        return Cast(column, TextField())
    return column if _is_plain(field) else None


def _create_tables(snapshot: BaseDatabaseWrapper) -> None:
    """Gives an empty file the schema that the migrations lead to, without their seconds of work."""
    with snapshot.schema_editor() as editor:
        for model in _models():
            # A many-to-many field's table comes with its model's.
            if not model._meta.auto_created:
                editor.create_model(model)
    recorder = MigrationRecorder(snapshot)
    recorder.ensure_schema()
    with transaction.atomic(ALIAS):
        for app, name in sorted(MigrationLoader(None).disk_migrations):
            recorder.record_applied(app, name)


def _copy_from_postgresql(snapshot: BaseDatabaseWrapper) -> None:
    target = snapshot.connection
    # The file is a draft, and PostgreSQL has checked the rows.
    target.executescript(
        "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-32000; "
        "PRAGMA foreign_keys=OFF; PRAGMA ignore_check_constraints=ON"
    )
    with transaction.atomic(), transaction.atomic(ALIAS):
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for model in _models():
            columns = [_as_sqlite_stores(field) for field in _fields(model)]
            if None in columns:
                rows = _rows(model, connection.alias, snapshot)
            else:
                rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
            marks = ", ".join("?" * len(columns))
            target.executemany(f"INSERT INTO {_table(model)} VALUES ({marks})", rows)


def _copy_to_postgresql(snapshot: BaseDatabaseWrapper) -> None:
    site = connections[connection.alias]
    with transaction.atomic(), site.cursor() as cursor:
        _empty(site)
        for model in _models():
            with cursor.copy(f"COPY {_table(model)} FROM STDIN") as copy:
                for row in _rows(model, snapshot.alias, site):
                    copy.write_row(row)
        sequences.go_on_from(sequences.last_ids(snapshot), site)
        for model in _models():
            cursor.execute(f"ANALYZE {site.ops.quote_name(model._meta.db_table)}")
