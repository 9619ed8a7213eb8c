"""The one folder that the site writes to, and the keys in it."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from config.environment import read, wrong

DATABASE_FILE = "db.sqlite3"
KEY_FILES = {"MATSPIL_CARD_KEY": "card_key", "MATSPIL_SECRET_KEY": "secret_key"}
# A file of its own that is never replaced, as a lock stays with the file that was opened.
SERVER_LOCK = "server.lock"
# The least that Django's deployment check accepts.
KEY_LENGTH = 50


def find() -> Path:
    folder = Path(read("MATSPIL_DATA_DIR") or "~/.local/share/matspil").expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that holds other things isn't ours to close. Our files are private anyway.
        if not any(folder.iterdir()) and folder.stat().st_uid == os.getuid():
            folder.chmod(0o700)
        if not os.access(folder, os.W_OK):
            raise PermissionError
    except OSError:
        raise wrong(
            "MATSPIL_DATA_DIR", f"must be a folder that this user can write to, not {folder}."
        ) from None
    return folder


def sqlite_file(folder: Path) -> Path:
    """The path of the SQLite file, which is created private if it is missing.

    SQLite itself would let everyone read it. Its journal gets the same permissions.
    """
    file = folder / DATABASE_FILE
    with suppress(FileExistsError):
        file.touch(mode=0o600, exist_ok=False)
    return file


def key(name: str, folder: Path) -> str:
    """A key from the environment, else from its file, which the first start writes."""
    source, file = name, folder / KEY_FILES[name]
    if not (value := read(name)):
        if not file.exists():
            # Of two first starts, one wins and the other reads its key.
            with suppress(FileExistsError), whole_file(file, replace=False) as draft:
                draft.write_text(secrets.token_urlsafe(48))
        source, value = f"{name} (in {file})", file.read_text().strip()
    if len(value) < KEY_LENGTH or len(set(value)) < 5:
        raise wrong(
            source,
            f"must be at least {KEY_LENGTH} random characters. "
            "Put the right key back, or for a new site make one with: openssl rand -hex 32",
        )
    return value


@contextmanager
def whole_file(file: Path, *, replace: bool = True) -> Iterator[Path]:
    """Yields a private draft to write to, which becomes `file` only once all of it is on disk."""
    handle, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    draft = Path(name)
    try:
        yield draft
        os.fsync(handle)
        (os.replace if replace else os.link)(draft, file)
        with _opened(file.parent) as folder, suppress(OSError):
            os.fsync(folder)
    finally:
        os.close(handle)
        draft.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Locks the folder for the block, waiting for any other holder.

    The lock ends with its process.
    """
    with _opened(folder) as handle:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def mark_as_served(folder: Path) -> None:
    """Marks the folder, for as long as this process lives, as one whose keys a server has read."""
    (folder / SERVER_LOCK).touch(mode=0o600)
    fcntl.flock(os.open(folder / SERVER_LOCK, os.O_RDONLY), fcntl.LOCK_SH)


def is_served(folder: Path) -> bool:
    if not (folder / SERVER_LOCK).exists():
        return False
    with _opened(folder / SERVER_LOCK) as handle:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    handle = os.open(path, os.O_RDONLY)
    try:
        yield handle
    finally:
        os.close(handle)
