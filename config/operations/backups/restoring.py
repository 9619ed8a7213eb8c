"""Restoring a backup. The site is touched only once the backup is known to be good."""

import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from classrooms.models import School, Staff
from config import data_folder, environment
from config.data_folder import DATABASE_FILE, KEY_FILES
from config.operations import keys, schema
from config.operations.backups import archive, encryption, saving, snapshots


def restore(file: Path, *, overwrite: bool, identity: Path | None = None) -> Path | None:
    """Restores a backup, and returns where any overwritten data has been kept."""
    with TemporaryDirectory(dir=saving.automatic_folder(), prefix=".matspil-") as name:
        scratch = Path(name)
        its_keys = archive.unpack(_decrypted(file, scratch, identity), scratch)
        if not snapshots.is_sound(scratch / DATABASE_FILE):
            raise archive.damaged(file)
        _require_usable_card_key(file, its_keys[keys.CARD])
        _bring_up_to_date(file, scratch, its_keys)
        with schema.exclusively():
            # Once more, as a server may have started while the backup was migrated.
            _require_usable_card_key(file, its_keys[keys.CARD])
            kept = _make_room(overwrite)
            snapshots.put_back(scratch / DATABASE_FILE)
            _write_keys(settings.DATA_DIR, {n: k for n, k in its_keys.items() if _from_file(n)})
    return kept


def _decrypted(file: Path, scratch: Path, identity: Path | None) -> Path:
    if not (file.is_file() and encryption.is_encrypted(file)):
        return file
    if not identity:
        raise CommandError(f"{file} is encrypted. Add --identity with the private key's file.")
    encryption.decrypt(file, plain := scratch / "backup.zip", identity)
    return plain


def _from_file(name: str) -> bool:
    return not environment.read(name)


def _require_usable_card_key(file: Path, its_key: str) -> None:
    if its_key == settings.CARD_KEY:
        return
    if not _from_file(keys.CARD):
        raise CommandError(
            f"{keys.CARD} is not the backup's key, so no card would work. "
            f"Unset it, or set it to what this prints: unzip -p {file} card_key"
        )
    if data_folder.is_served(settings.DATA_DIR):
        raise CommandError("Stop the server first: it would go on with the wrong card key.")


def _write_keys(folder: Path, values: dict[str, str]) -> None:
    for name, value in values.items():
        with data_folder.whole_file(folder / KEY_FILES[name]) as draft:
            draft.write_text(value)


def _bring_up_to_date(file: Path, scratch: Path, its_keys: dict[str, str]) -> None:
    try:
        with snapshots.opened(scratch / DATABASE_FILE) as snapshot:
            behind = schema.is_behind(snapshot)
    except schema.NewerRelease:
        raise CommandError(f"{file} needs a newer release of MatSpil.") from None
    if behind:
        _write_keys(scratch, its_keys)
        snapshots.migrate(scratch)


def _holds_data() -> bool:
    tables = connection.introspection.table_names()
    return any(m._meta.db_table in tables and m._base_manager.exists() for m in (School, Staff))


def _make_room(overwrite: bool) -> Path | None:
    refusal = CommandError("This site already holds data. To replace it, add --overwrite.")
    try:
        if (holds_data := _holds_data()) and not overwrite:
            raise refusal
        if connection.vendor != "sqlite":
            schema.migrate()
        return saving.save_automatically("before-restore") if holds_data else None
    except schema.NewerRelease:
        raise CommandError(
            "The database is from a newer release. Point DATABASE_URL at a new, empty one."
        ) from None
    except (OperationalError, sqlite3.OperationalError):
        # Locked or full, which is no reason to give up on the file.
        raise
    except (DatabaseError, sqlite3.DatabaseError, saving.DamagedDatabase):
        if connection.vendor != "sqlite":
            raise
        if not overwrite:
            raise refusal from None
        return _set_damaged_file_aside()


def _set_damaged_file_aside() -> Path:
    connection.close()
    folder = saving.automatic_name("before-restore")
    folder.mkdir(mode=0o700)
    for part in settings.DATA_DIR.glob(f"{DATABASE_FILE}*"):
        part.rename(folder / part.name)
    _write_keys(folder, keys.current())
    data_folder.sqlite_file(settings.DATA_DIR)
    return folder
