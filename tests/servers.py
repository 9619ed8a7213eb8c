"""Real sites for tests and benchmarks: a data folder, a database, the program and gunicorn.

with Site(tmp_path / "data") as site:
    site.run("create_school", ...)    # the real program, which takes a second to start
    site.call("check_scores")         # the same command in this process
    with site.opened():               # the models read and write the site's database
        Pupil.objects.count()
    server = site.serve()             # server.url, .log, .worker_pids(), .kill(), .start()
"""

import atexit
import os
import runpy
import secrets
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, closing, contextmanager, nullcontext, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException
from io import StringIO
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import ConnectionHandler, connections
from django.test import override_settings
from django_scopes import scopes_disabled

from config.server.preparation import PREPARED
from tests import cached
from tests.cached import ROOT
from tests.postgres import free_port

PROGRAM = (sys.executable, str(ROOT / "manage.py"))
GUNICORN = [sys.executable, "-m", "gunicorn", "-c", "python:config.server.gunicorn", "--preload"]
CLUSTER_URL = os.environ.get("TEST_DATABASE_URL", "")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain.")
        time.sleep(0.02)
    return result


def children_of(parent_pid):
    pids = []
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = file.read_text().rpartition(")")[2].split()[:2]
            if int(parent) == parent_pid and state != "Z":
                pids.append(int(file.parent.name))
    return sorted(pids)


@cache
def _prepared_folder():
    """A data folder after its first start: keys, a migrated database and the static files."""

    def prepare(folder):
        shutil.copy(cached.migrated_sqlite(), folder)
        Site(folder, cluster_url="").run("prepare_site")

    return cached.copy_of("site", prepare, cached.SOURCE)


@cache
def _prepared_database(cluster_url):
    """The name of a migrated database that has the prepared folder's keys, to use as a template."""
    site = Site(_prepared_folder(), cluster_url=cluster_url)
    atexit.register(site.__exit__)
    site.skip_migrating().run("prepare_database")
    return site.database


@contextmanager
def _as_default(database):
    # Content types are remembered by the connection's alias, and their ids differ between sites.
    forget_content_types = apps.get_model("contenttypes.ContentType").objects.clear_cache
    ours, connections["default"] = connections["default"], database
    forget_content_types()
    try:
        with Site.allow_queries():
            yield
    finally:
        database.close()
        connections["default"] = ours
        forget_content_types()


class Site:
    """An installation. It uses a fresh database on `cluster_url`, or SQLite when that is empty.

    Other keyword arguments are environment variables. Leaving the `with` stops its servers.
    """

    # pytest-django refuses queries outside its own database's tests, and conftest.py lifts that.
    allow_queries = nullcontext

    def __init__(self, folder, *, cluster_url=CLUSTER_URL, program=PROGRAM, **variables):
        self.folder, self.cluster_url, self.program = Path(folder), cluster_url, program
        self.servers = []
        self.env = cached.clean_environment()
        self.env["MATSPIL_DATA_DIR"] = str(folder)
        if cluster_url:
            self.database = f"site_{secrets.token_hex(6)}"
            self.on_cluster(f"CREATE DATABASE {self.database}")
            url = urlsplit(cluster_url)._replace(path=f"/{self.database}")
            self.env["DATABASE_URL"] = url.geturl()
        self.env |= variables

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for server in self.servers:
            server.stop()
        if self.cluster_url:
            self.on_cluster(f"DROP DATABASE {self.database} WITH (FORCE)")

    def on_cluster(self, statement):
        import psycopg

        with psycopg.connect(self.cluster_url, autocommit=True) as connection:
            connection.execute(statement)

    def connect(self):
        """A plain connection to the site's database, for a `with`."""
        if "DATABASE_URL" not in self.env:
            return closing(sqlite3.connect(self.folder / "db.sqlite3", isolation_level=None))
        import psycopg

        return psycopg.connect(self.env["DATABASE_URL"], autocommit=True)

    def skip_migrating(self):
        """Gives a new site its tables, and leaves it to make keys of its own."""
        if self.cluster_url:
            self._copy_database(cached.migrated_postgresql(self.cluster_url))
        else:
            self.folder.mkdir(mode=0o700)
            shutil.copy(cached.migrated_sqlite(), self.folder)
        return self

    def _copy_database(self, template):
        self.on_cluster(f"DROP DATABASE {self.database}")
        self.on_cluster(f"CREATE DATABASE {self.database} TEMPLATE {template}")

    def skip_first_start(self):
        """Copies in collected static files and, for a new site, a migrated database and keys."""
        is_new = not self.folder.exists() and not any(name.endswith("_KEY") for name in self.env)
        if is_new and self.cluster_url and self.cluster_url == CLUSTER_URL:
            self._copy_database(_prepared_database(self.cluster_url))
            shutil.copytree(_prepared_folder(), self.folder, ignore=shutil.ignore_patterns("db.*"))
        elif "DATABASE_URL" in self.env or (self.folder / "db.sqlite3").exists():
            if not (self.folder / "static").exists():
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                shutil.copytree(_prepared_folder() / "static", self.folder / "static")
        else:
            shutil.copytree(_prepared_folder(), self.folder, dirs_exist_ok=True)
        return self

    def run(self, *arguments, stdin="", check=True, **variables):
        """Runs `matspil ARGUMENTS` to its end, and returns the finished process."""
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.env | variables,
            cwd=self.folder.parent,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=600,
        )
        if check and done.returncode:
            raise RuntimeError(f"{arguments[0]} failed: {done.stdout}{done.stderr}")
        return done

    def python(self, code):
        """Runs code in a process of its own, every model imported. Returns what it prints."""
        opening = "from django_scopes import scopes_disabled\n(_ := scopes_disabled()).__enter__()"
        return self.run("shell", "-v0", "-c", f"{opening}\n{code}").stdout.strip()

    @contextmanager
    def opened(self):
        """Gives this process the site's settings, keys and database, as a new start reads them."""
        with patch.dict(os.environ, self.env, clear=True), chdir(self.folder.parent):
            its = runpy.run_path(ROOT / "config/settings.py")
            database = ConnectionHandler(its.pop("DATABASES"))["default"]
            changes = {n: v for n, v in its.items() if n.isupper() and v != getattr(settings, n)}
            with override_settings(**changes), _as_default(database), scopes_disabled():
                yield

    def call(self, *arguments):
        """Runs a command in this process, and returns what it prints."""
        with self.opened():
            call_command(*map(str, arguments), stdout=(printed := StringIO()))
        return printed.getvalue()

    def serve(self, *, workers=2, port=None, command=None, wait=True, **variables):
        """Starts `matspil serve`, or else `command`, which is given --bind and --workers too."""
        port = port or free_port()
        flags = ["--bind", f"127.0.0.1:{port}", *(["--workers", str(workers)] if workers else [])]
        command = [*(command or [*self.program, "serve"]), *flags]
        folder = ROOT if self.program == PROGRAM else self.folder.parent
        self.servers.append(Server(command, self.env | variables, port, folder))
        return self.servers[-1].start(wait=wait)

    def serve_with_clock(self, *, workers):
        """Serves a prepared site, whose time is what each request's X-Now header says."""
        command = [*GUNICORN, "tests.load.clocked"]
        return self.serve(workers=workers, command=command, **{PREPARED: "1"})


class Server:
    def __init__(self, command, env, port, folder):
        self.command, self.env, self.port, self.folder = command, env, port, folder
        self.url = f"http://127.0.0.1:{port}"
        self._log = tempfile.NamedTemporaryFile("ab", prefix="matspil-log-")  # noqa: SIM115

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def start(self, wait=True):
        """Also starts it again, on the same port, after `stop` or `kill`."""
        self.process = subprocess.Popen(
            self.command,
            env=self.env,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            start_new_session=True,
        )
        return self.wait() if wait else self

    def wait(self):
        wait_until(self._answers, seconds=600)
        return self

    def _answers(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"The server ended:\n{self.log}")
        with suppress(OSError, HTTPException):
            return self.request("/healthz")
        return None

    def request(self, path, method="GET", body=None, headers=None):
        """One plain request. The response has the body as `text`."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
            return response
        finally:
            connection.close()

    def worker_pids(self):
        return children_of(self.process.pid)

    def job_pids(self):
        return [pid for worker in self.worker_pids() for pid in children_of(worker)]

    def kill(self):
        """SIGKILL to the master and its workers."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def stop(self):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self.kill()
