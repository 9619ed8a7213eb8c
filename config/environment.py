"""Reading settings from the environment and the data folder."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def read(name: str) -> str:
    """The variable's value, or the contents of the file that NAME_FILE points to."""
    if path := os.environ.get(f"{name}_FILE"):
        return Path(path).read_text().strip()
    return os.environ.get(name, "").strip()


def data_dir() -> Path:
    folder = Path(read("MATSPIL_DATA_DIR") or "~/.local/share/matspil").expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def key(name: str, file: Path) -> str:
    """A key from the environment, else from `file`, which the first start writes."""
    if value := read(name):
        return value
    if not file.exists():
        # Linking a finished file lets two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    return file.read_text().strip()
