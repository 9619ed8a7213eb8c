import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.contrib.sessions.models import Session
from django.db.migrations.recorder import MigrationRecorder

from classrooms.models import Pupil
from classrooms.sign_in.cards import pupil_with_code
from tests.config.helpers import add_class, on_postgresql, on_sqlite, refusal

OTHER_KEY = "0123456789" * 6
CARDS = ["cards", "--school", "sample", "--class", "5A", "--json"]


def test_servers_that_start_at_once_migrate_once(new_site):
    site = new_site("site")
    with ThreadPoolExecutor() as pool:
        list(pool.map(site.run, ["prepare_site"] * 3))
    with site.opened():
        applied = list(MigrationRecorder.Migration.objects.values_list("app", "name"))
    assert applied.count(("classrooms", "0001_initial")) == 1
    assert len(applied) == len(set(applied))
    assert not list(site.folder.glob("backups/*"))


@on_sqlite
def test_an_upgrade_backs_up_once_before_it_migrates(site, tmp_path):
    add_class(site)
    site.call("migrate", "sessions", "zero")
    with ThreadPoolExecutor() as pool:
        notes = [done.stderr for done in pool.map(site.run, ["prepare_database"] * 2)]
    (backup,) = site.folder.glob("backups/*")
    assert sorted(notes) == ["", f"Upgraded the database. The old one is saved as {backup}.\n"]
    with (
        ZipFile(backup) as file,
        closing(sqlite3.connect(file.extract("db.sqlite3", tmp_path))) as old,
    ):
        assert old.execute("SELECT count(*) FROM classrooms_pupil").fetchone() == (3,)
        assert ("django_session",) not in old.execute("SELECT name FROM sqlite_master")
    with site.opened():
        assert Session.objects.count() == 0


def test_a_dry_run_does_not_upgrade_the_database(site):
    site.call("migrate", "sessions", "zero")
    assert "upgraded first" in refusal(site.run("sync", "roster", "--dry-run", check=False))
    with site.connect() as database:
        assert ("sessions",) not in list(database.execute("SELECT app FROM django_migrations"))


def test_a_database_from_a_newer_release_is_refused(site):
    site.call("prepare_database")
    with site.opened():
        MigrationRecorder.Migration.objects.create(app="classrooms", name="9999_future")
    assert "newer release" in refusal(site.run("serve", check=False))


@pytest.mark.any_database
def test_a_librarys_extra_migration_is_no_newer_release(site):
    site.call("prepare_database")
    with site.opened():
        MigrationRecorder.Migration.objects.create(app="axes", name="9999_future")
    site.call("backup", "backup.zip")
    site.call("restore", "backup.zip")


def test_a_lost_card_key_stops_the_start_until_the_cards_are_reissued(site):
    codes = add_class(site)
    (site.folder / "card_key").unlink()
    assert "MATSPIL_CARD_KEY" in refusal(site.run("serve", check=False))
    assert "--yes" in refusal(site.run("reissue_cards", check=False))
    site.run("reissue_cards", "--yes")
    cards = json.loads(site.call(*CARDS))
    assert len({*codes, *(card["code"] for card in cards)}) == 6
    with site.opened():
        found = [pupil_with_code(code=p.code, address="") == p for p in Pupil.objects.all()]
    assert found == [True] * 3


def test_a_second_server_with_another_key_is_caught_before_any_card_exists(site):
    site.call("prepare_database")
    done = site.run("serve", check=False, MATSPIL_CARD_KEY=OTHER_KEY)
    assert "card key is not this database's" in refusal(done)
    assert "signs staff out" in site.run("prepare_database", MATSPIL_SECRET_KEY=OTHER_KEY).stderr


@on_postgresql
def test_a_wrong_database_password_is_named_and_not_shown(site):
    url = site.env["DATABASE_URL"].replace("@", "hunter2@")
    line = refusal(site.run("serve", check=False, DATABASE_URL=url))
    assert "DATABASE_URL" in line
    assert "hunter2" not in line
