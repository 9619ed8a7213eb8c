"""Databases as school IT runs them: read-only by mishap, with a standby, or behind a pooler."""

import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import urllib.error
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import connection, connections

from tests.config.helpers import add_class, needs, on_postgresql, on_sqlite
from tests.player import PupilClient
from tests.postgres import free_port
from tests.servers import wait_until


def lock_timeout_at(site):
    with site.opened(), connection.cursor() as cursor:
        return cursor.execute("SHOW lock_timeout").fetchone()[0]


@on_sqlite
def test_a_read_only_sqlite_file_fails_the_health_check(transactional_db, client, monkeypatch):
    assert client.get("/healthz").status_code == 200
    # As SQLite opens a file that it may not write to. Permissions don't stop root.
    read_only = sqlite3.connect(f"file:{connection.settings_dict['NAME']}?mode=ro", uri=True)
    monkeypatch.setattr(connections["default"], "connection", read_only)
    assert client.get("/healthz").status_code == 503


@on_postgresql
def test_read_only_postgresql_is_unavailable_until_it_takes_writes_again(site):
    codes, server = add_class(site), site.serve(workers=1)
    site.on_cluster(f"ALTER DATABASE {site.database} SET default_transaction_read_only = on")
    site.on_cluster(
        f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{site.database}'"
    )
    assert server.request("/healthz").status == 503
    with pytest.raises(urllib.error.HTTPError, match="503"):
        PupilClient.over_http(server.url).sign_in(codes[0])
    site.on_cluster(f"ALTER DATABASE {site.database} RESET default_transaction_read_only")
    assert PupilClient.over_http(server.url).sign_in(codes[0]).step == "start"


@on_postgresql
def test_of_several_hosts_the_one_that_answers_is_used(site):
    url = site.env["DATABASE_URL"]
    site.env["DATABASE_URL"] = url.replace("@", f"@127.0.0.1:{free_port()},")
    assert lock_timeout_at(site) == "5s"
    site.env["DATABASE_URL"] += "?options=-c%20lock_timeout%3D9s"
    assert lock_timeout_at(site) == "9s"


@pytest.fixture
def pooled(site):
    """The site, behind PgBouncer in session mode and otherwise as it comes."""
    program, url, port = needs("pgbouncer", "pgbouncer"), urlsplit(site.cluster_url), free_port()
    # PgBouncer refuses to run as root.
    user = "postgres" if os.getuid() == 0 else None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{url.username}" "{url.password}"\n')
        (folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={url.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
        )
        if user:
            shutil.chown(folder, user)

        def listens():
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True
            return False

        with subprocess.Popen([program, "-q", "ini"], cwd=folder, user=user) as pooler:
            try:
                wait_until(listens)
                site.env["DATABASE_URL"] = site.env["DATABASE_URL"].replace(
                    f":{url.port}/", f":{port}/"
                )
                yield site
            finally:
                pooler.kill()


@on_postgresql
def test_a_pupil_plays_through_pgbouncer(pooled):
    codes = add_class(pooled)
    player = PupilClient.over_http(pooled.serve(workers=1).url)
    player.sign_in(codes[0])
    player.play_to("feedback")
    assert lock_timeout_at(pooled) == "5s"
