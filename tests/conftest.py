"""The standing cast: a teacher with a class, a colleague, a school admin and an outsider."""

import gc
import os
import shutil
from random import Random
from unittest.mock import patch

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.client import ClientHandler
from django.utils import translation
from django_scopes import scope, scopes_disabled
from django_scopes.state import state
from hypothesis import settings

from classrooms.models import Role
from tests import cached
from tests.clients import signed_in
from tests.factories import ClassroomFactory, PupilFactory, SchoolFactory, StaffFactory
from tests.identity_provider import IdentityProvider
from tests.servers import CLUSTER_URL, Site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# What a test needs is plain from its fixtures. Where it isn't, the test carries the marker itself.
FIXTURES_BY_MARKER = {
    "database": {"db", "transactional_db"},
    "server": {"new_site", "served_school"},
    "browser": {"chromium"},
}
SLOW = {"server", "browser", "exhaustive"}
# Other tests make these ones' queries on PostgreSQL.
NOT_REPEATED = {"browser", "exhaustive", "any_database"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        markers = {marker.name for marker in item.iter_markers()}
        needs = {
            marker
            for marker, fixtures in FIXTURES_BY_MARKER.items()
            if fixtures.intersection(item.fixturenames)
        }
        if (markers | needs) & {"django_db", "server"}:
            needs.add("database")
        if NOT_REPEATED & (markers | needs):
            needs.discard("database")
        if not SLOW & (markers | needs):
            needs.add("everyday")
        for marker in needs:
            item.add_marker(marker)


def pytest_xdist_auto_num_workers(config):
    # In the slow tiers there is always a test that waits, for its browser, a server or a lock.
    return None if config.option.markexpr == "everyday" else os.cpu_count() + 1


def pytest_collection_finish():
    # The modules and the tests stay to the end, so the collector need not walk them again.
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """The tests' database begins as a copy of a migrated one."""
    test = connection.settings_dict["TEST"]
    if CLUSTER_URL:
        test["TEMPLATE"] = cached.migrated_postgresql(CLUSTER_URL)
    else:
        shutil.copy(cached.migrated_sqlite(), test["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Or Django would delete SQLite's copy, which is in a scratch folder."""
    return not CLUSTER_URL


@pytest.fixture(autouse=True, scope="session")
def _real_sites_can_be_queried(django_db_blocker):
    Site.allow_queries = django_db_blocker.unblock


@pytest.fixture(autouse=True, scope="session")
def _requests_start_with_no_school():
    handle = ClientHandler.__call__

    def handle_unscoped(self, environ):
        token = state.set({})
        try:
            with scope(), translation.override("en"):
                return handle(self, environ)
        finally:
            state.reset(token)

    with patch.object(ClientHandler, "__call__", handle_unscoped):
        yield


@pytest.fixture(autouse=True)
def _tests_see_every_school():
    with scopes_disabled():
        yield


@pytest.fixture(autouse=True)
def _every_run_is_dealt_the_same(monkeypatch):
    monkeypatch.setattr("game.playing.steps.RNG", Random(0))


@pytest.fixture(autouse=True)
def _a_repeated_form_waits_however_busy_the_machine_is(monkeypatch):
    monkeypatch.setattr("classrooms.admin.safe_forms.WAIT_SECONDS", 30)


@pytest.fixture
def school(db):
    return SchoolFactory(name="Sample School", slug="sample")


@pytest.fixture
def teacher(school):
    return StaffFactory(school=school, username="teacher")


@pytest.fixture
def colleague(school):
    return StaffFactory(school=school, username="colleague")


@pytest.fixture
def school_admin(school):
    return StaffFactory(school=school, username="head", role=Role.SCHOOL_ADMIN)


@pytest.fixture
def outsider(db):
    return StaffFactory(username="outsider", role=Role.SCHOOL_ADMIN)


@pytest.fixture
def operator(db):
    return StaffFactory(username="operator", role=Role.OPERATOR, school=None)


@pytest.fixture
def classroom(school, teacher):
    return ClassroomFactory(school=school, name="5A", teachers=[teacher])


@pytest.fixture
def pupil(classroom):
    return PupilFactory(classroom=classroom, name="Åse Sample")


@pytest.fixture
def client_for(db):
    return signed_in


@pytest.fixture(scope="session")
def running_provider(tmp_path_factory):
    with IdentityProvider(tmp_path_factory.mktemp("provider")) as running:
        yield running


@pytest.fixture
def service(running_provider):
    """An identity provider, behaving as it should until the test says otherwise."""
    running_provider.behave()
    running_provider.forget_calls()
    cache.clear()
    return running_provider
