"""What takes seconds to make is made once, for every worker and for later runs."""

import atexit
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from config import OWN_PACKAGES

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".tests_cache"
SOURCE = [f"{package}/**/*" for package in OWN_PACKAGES]
SCHEMA = [f"{package}/**/migrations/*.py" for package in OWN_PACKAGES] + ["config/settings.py"]
NOT_INHERITED = ("MATSPIL_", "_MATSPIL_", "DATABASE_URL", "DJANGO_", "GUNICORN_", "PYTHONPATH")
# Compiling the source anew would be a third of each command's time.
NOT_INHERITED += ("PYTHONDONTWRITEBYTECODE",)


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}


def copy_of(name, make, made_from):
    """A scratch copy of the folder that `make` fills, which is kept until those files change."""
    kept = CACHE / name / _digest(made_from)
    copy = Path(tempfile.mkdtemp(prefix=f"matspil-{name}-"))
    atexit.register(shutil.rmtree, copy, ignore_errors=True)
    with _alone(name):
        if kept.exists():
            shutil.copytree(kept, copy, dirs_exist_ok=True)
        else:
            make(copy)
            shutil.rmtree(kept.parent, ignore_errors=True)
            shutil.copytree(copy, kept.with_name("draft")).rename(kept)
    return copy


@cache
def migrated_sqlite():
    """The file of a database that has the tables, and no keys yet."""
    return copy_of("schema", _migrate, SCHEMA) / "db.sqlite3"


@cache
def migrated_postgresql(cluster_url):
    """The name of a database that has the tables, and no keys yet, to use as a template."""
    import psycopg

    name = f"matspil_{_digest(SCHEMA)}"
    with _alone("postgresql"), psycopg.connect(cluster_url, autocommit=True) as cluster:
        if not cluster.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
            cluster.execute(f"DROP DATABASE IF EXISTS {name}_draft")
            cluster.execute(f"CREATE DATABASE {name}_draft")
            url = urlsplit(cluster_url)._replace(path=f"/{name}_draft").geturl()
            with tempfile.TemporaryDirectory() as folder:
                _migrate(folder, DATABASE_URL=url)
            cluster.execute(f"ALTER DATABASE {name}_draft RENAME TO {name}")
    return name


def _migrate(folder, **variables):
    command = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks", "-v0"]
    env = clean_environment() | variables | {"MATSPIL_DATA_DIR": str(folder)}
    subprocess.run(command, env=env, check=True)


def _digest(patterns):
    digest = hashlib.sha256()
    for file in sorted(f for pattern in [*patterns, "constraints.txt"] for f in ROOT.glob(pattern)):
        if file.is_file() and "__pycache__" not in file.parts:
            digest.update(bytes(file) + file.read_bytes())
    return digest.hexdigest()[:16]


@contextmanager
def _alone(name):
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
