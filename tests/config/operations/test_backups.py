import json
import stat
import subprocess
from zipfile import ZipFile

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db.migrations.recorder import MigrationRecorder

from classrooms.models import Pupil, School
from config.operations.backups import archive, snapshots
from tests import cached
from tests.config.helpers import (
    NAMES,
    add_class,
    every_row,
    needs,
    on_postgresql,
    on_sqlite,
    refusal,
)
from tests.servers import Site

pytestmark = pytest.mark.server


def names_at(site):
    with site.opened():
        return [pupil.name for pupil in Pupil.objects.order_by("pk")]


def slugs_at(site):
    with site.opened():
        return [school.slug for school in School.objects.all()]


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    with Site(folder / "site").skip_first_start() as site:
        add_class(site)
        site.run("backup", folder / "backup.zip")
    return folder / "backup.zip"


def altered(backup, file, members):
    with ZipFile(backup) as old, ZipFile(file, "w") as new:
        for name in old.namelist():
            if (data := members.get(name, old.read(name))) is not None:
                new.writestr(name, data)
    return file


def test_a_backup_is_one_private_file_of_a_known_format(backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert sorted(path.name for path in backup.parent.iterdir()) == ["backup.zip", "site"]
    with ZipFile(backup) as file:
        assert json.loads(file.read("matspil-backup.json"))["format"] == 1
        assert sorted(file.namelist()) == [
            "card_key",
            "db.sqlite3",
            "matspil-backup.json",
            "secret_key",
        ]


def schema_of(file):
    """Each table's columns and constraints, and the migrations that the file has had."""
    with snapshots.opened(file) as database, database.cursor() as cursor:
        found = {"applied": set(MigrationRecorder(database).applied_migrations())}
        for table in database.introspection.table_names():
            columns = database.introspection.get_table_description(cursor, table)
            constraints = database.introspection.get_constraints(cursor, table)
            found[table] = sorted(columns), sorted(map(repr, constraints.values()))
            found[f"{table} names"] = {name for name in constraints if not name.startswith("__")}
        cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL")
        return found, dict(cursor.fetchall())


@on_postgresql
def test_a_backup_has_the_schema_that_the_migrations_give(backup, tmp_path, django_db_blocker):
    archive.unpack(backup, tmp_path)
    with django_db_blocker.unblock():
        assert schema_of(tmp_path / "db.sqlite3") == schema_of(cached.migrated_sqlite())


def test_restore_overwrites_only_when_told_to_and_keeps_what_it_replaced(site, backup):
    site.call("create_school", "other", "--name", "Other", "--language", "da", "--admin", "other")
    assert "--overwrite" in refusal(site.run("restore", backup, check=False))
    assert slugs_at(site) == ["other"]
    site.call("restore", backup, "--overwrite")
    assert slugs_at(site) == ["sample"]
    (replaced,) = site.folder.glob("backups/*")
    site.call("restore", replaced, "--overwrite")
    assert slugs_at(site) == ["other"]
    site.call("prepare_database")


def test_a_damaged_file_is_refused_and_changes_nothing(site, backup, tmp_path):
    add_class(site)
    before, key = every_row(site), (site.folder / "card_key").read_text()
    with ZipFile(backup) as file:
        database = file.read("db.sqlite3")
    half = len(database) // 2
    broken = altered(backup, tmp_path / "bad", {"db.sqlite3": database[:half] + b"x" * half})
    assert "is damaged" in refusal(site.run("restore", broken, "--overwrite", check=False))
    assert (every_row(site), (site.folder / "card_key").read_text()) == (before, key)


@pytest.mark.any_database
def test_a_file_that_is_cut_or_changed_anywhere_is_refused_or_unharmed(backup, tmp_path):
    def contents(data):
        (tmp_path / "file").write_bytes(data)
        try:
            return archive.unpack(tmp_path / "file", tmp_path), (
                tmp_path / "db.sqlite3"
            ).read_bytes()
        except CommandError:
            return None

    data = backup.read_bytes()
    whole = contents(data)
    assert whole is not None
    for place in [*range(0, len(data), 101), *range(len(data) - 260, len(data))]:
        assert contents(data[:place]) is None
        changed = data[:place] + bytes([data[place] ^ 0xFF]) + data[place + 1 :]
        assert contents(changed) in (None, whole)


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ({"card_key": None}, "is damaged"),
        ({"matspil-backup.json": "[]"}, "is damaged"),
        ({"matspil-backup.json": '{"format": 2}'}, "newer release"),
    ],
)
@pytest.mark.any_database
def test_a_file_that_is_incomplete_or_too_new_is_refused(backup, tmp_path, members, reason):
    with pytest.raises(CommandError, match=reason):
        archive.unpack(altered(backup, tmp_path / "file", members), tmp_path)


def test_a_backup_with_an_older_schema_is_migrated(new_site):
    old = new_site("old", cluster_url="").skip_first_start()
    add_class(old)
    old.call("migrate", "sessions", "zero")
    old.call("prepare_database")
    new = new_site("new").skip_migrating()
    new.call("restore", *old.folder.glob("backups/before-upgrade-*"))
    assert names_at(new) == NAMES
    with new.opened():
        assert Session.objects.count() == 0


@on_sqlite
def test_a_ruined_database_can_be_restored_over_but_not_backed_up(site, backup, tmp_path):
    (site.folder / "db.sqlite3").write_text("ruined " * 1000)
    refusal(site.run("backup", tmp_path / "new.zip", check=False))
    assert not (tmp_path / "new.zip").exists()
    assert "--overwrite" in refusal(site.run("restore", backup, check=False))
    site.run("restore", backup, "--overwrite")
    assert names_at(site) == NAMES
    assert next(site.folder.glob("backups/*/db.sqlite3")).read_text() == "ruined " * 1000


@pytest.mark.any_database
def test_restore_refuses_a_card_key_in_the_environment_that_would_void_the_cards(site, backup):
    done = site.run("restore", backup, check=False, MATSPIL_CARD_KEY="0123456789" * 6)
    assert "MATSPIL_CARD_KEY is not the backup's key" in refusal(done)


@pytest.mark.any_database
def test_restore_does_not_change_the_card_key_under_a_running_server(new_site, backup):
    site = new_site("site").skip_migrating()
    site.call("prepare_database")
    server = site.skip_first_start().serve(workers=1)
    assert "Stop the server" in refusal(site.run("restore", backup, check=False))
    # Restoring the site's own backup writes the key's file anew.
    site.call("backup", "own.zip")
    site.call("restore", "own.zip", "--overwrite")
    assert "Stop the server" in refusal(site.run("restore", backup, "--overwrite", check=False))
    server.stop()
    site.call("restore", backup)
    assert names_at(site) == NAMES


@pytest.mark.any_database
def test_backup_replaces_only_a_backup_and_never_with_an_empty_site(site, backup, tmp_path):
    earlier = altered(backup, tmp_path / "earlier.zip", {})
    before = earlier.read_bytes()
    assert "has no school" in refusal(site.run("backup", earlier, check=False))
    assert "is no backup" in refusal(site.run("backup", site.folder / "card_key", check=False))
    assert earlier.read_bytes() == before
    add_class(site)
    site.call("backup", earlier)
    assert earlier.read_bytes() != before


def new_age_key(file):
    """Writes a private key, and returns its public one."""
    program = needs("age-keygen", "age")
    subprocess.run([program, "-o", file], check=True, capture_output=True)
    return subprocess.check_output([program, "-y", file], text=True).strip()


@pytest.mark.any_database
def test_an_encrypted_backup_opens_with_either_key_and_no_other(site, new_site, tmp_path):
    first, second, _third = (new_age_key(tmp_path / name) for name in ["1.key", "2.key", "3.key"])
    add_class(site)
    file = tmp_path / "out" / "day-1.zip"
    site.call("backup", file, "--encrypt-to", first)
    site.run("backup", file, MATSPIL_BACKUP_RECIPIENTS=f"{first},{second}")
    encrypted = file.read_bytes()
    assert encrypted.startswith(b"age-encryption.org/v1")
    assert "age failed" in refusal(site.run("backup", file, "--encrypt-to", "age1x", check=False))
    assert (file.read_bytes(), list(file.parent.iterdir())) == (encrypted, [file])
    assert not list(site.folder.glob("backups/*"))

    other = new_site("other")
    assert "--identity" in refusal(other.run("restore", file, check=False))
    assert "no identity" in refusal(other.run("restore", file, "--identity", "3.key", check=False))
    (tmp_path / "cut").write_bytes(encrypted[:-9])
    assert "age failed" in refusal(other.run("restore", "cut", "--identity", "1.key", check=False))
    other.call("restore", file, "--identity", "2.key")
    assert names_at(other) == NAMES
