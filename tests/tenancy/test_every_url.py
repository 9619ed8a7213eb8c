"""Every address, by GET and POST, as every role. A new page is covered without being listed."""

import copy
import io
import zipfile
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

import pytest
from django.db import connection, transaction
from django.test import Client, override_settings
from django.urls import path as url_path
from django_scopes import scopes_disabled

from classrooms.models.classroom import ClassroomQuerySet
from tests.clients import signed_in
from tests.tenancy import site_map
from tests.tenancy.world import OWNERS, Watched, World

# The first three open every page of a school between them, which is enough on PostgreSQL.
ROLES = ["pupil", "teacher", "school admin"] + [
    pytest.param(role, marks=pytest.mark.any_database)
    for role in ["visitor", "substitute", "former substitute", "colleague", "other school's admin"]
]
SUBSTITUTES_PAGES = {"substitute/<str:secret>/", "substitute/<str:secret>/projector/"}
OPEN_TO_VISITORS = {
    "",
    "healthz",
    ".well-known/security.txt",
    "admin/login/",
    "admin/link/<str:secret>/",
    *SUBSTITUTES_PAGES,
}
# Routes that the world fills in with something that doesn't exist.
MADE_UP = {"admin/link/<str:secret>/", "admin/(?P<url>.*)", *SUBSTITUTES_PAGES}
# What a form never offers, in case the view reads it anyway.
SMUGGLED = {"role": "operator", "is_superuser": "on", "post": "yes"}
# Tables that note a request, and hold nothing of a school's.
BOOKKEEPING = ["classrooms_receipt"]
# Showing codes, a report or an export is recorded, and so is that a teacher is about to ask.
NOTED_ON_A_GET = (
    'INSERT INTO "classrooms_auditentry"',
    'UPDATE "classrooms_classroom" SET "called_until" = %s WHERE',
)


pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """Made once. Each test's changes are taken back after it, and the world after the last."""
    with (
        django_db_blocker.unblock(),
        override_settings(SECURITY_CONTACT="mailto:security@example.org"),
        transaction.atomic(),
    ):
        with scopes_disabled(), patch("game.playing.steps.RNG", Random(0)):
            made = World()
        yield made
        transaction.set_rollback(True)


@pytest.fixture(scope="module")
def forms(world):
    with scopes_disabled():
        return forms_of(world)


@contextmanager
def undone(client):
    """Yields a list that is filled if the block writes, and then takes it all back."""
    writes, cookies = [], copy.deepcopy(client.cookies)

    def watch(execute, sql, *args):
        reads = sql.lstrip().startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK"))
        if not reads and not any(f'"{table}"' in sql for table in BOOKKEEPING):
            writes.append(sql)
        return execute(sql, *args)

    with transaction.atomic(), connection.execute_wrapper(watch):
        yield writes
        transaction.set_rollback(True)
    client.cookies = cookies


def everything_in(response):
    body = response.getvalue()
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(archive.read(name) for name in archive.namelist())
    return f"{response.headers} {body.decode(errors='replace')}".lower()


def forms_of(world):
    """What can be posted to each address. The operator's pages show every form there is."""
    operator, head = signed_in(world.operator), signed_in(world.admin)
    addresses = list(site_map.addresses(world))
    forms = {address.path: [] for address in addresses}
    for address in addresses:
        for action in site_map.list_actions(address.path, world.operator):
            forms[address.path].append(action)
            # An action may ask for more on a page of its own.
            with undone(head):
                page = head.post(address.path, action)
            if page.status_code == 200 and "html" in page["Content-Type"]:
                asked = site_map.filled_forms(page.text, address.path)
                forms[address.path] += [
                    data | action for _target, data in asked if "_selected_action" in data
                ]
        with undone(operator):
            page = operator.get(address.path)
        if page.status_code == 200 and "html" in page["Content-Type"]:
            for target, data in site_map.filled_forms(page.text, address.path):
                if data not in forms.get(target, [data]):
                    forms[target].append(data)
    return {address: forms[address.path] for address in addresses}


def requests_for(world, forms, visitor):
    """(address, data), with None for a GET."""
    for address, its_forms in forms.items():
        yield address, None
        # Where the address itself is off limits, no value in its forms can matter.
        is_open = visitor.is_staff and address.owners <= visitor.sees
        for data in its_forms or [{}]:
            yield address, {"school": world.other_school.pk, **SMUGGLED, **data}
            for name in data if is_open else []:
                for value in world.foreign_values_for(name):
                    yield address, {**data, name: value}


def faults_of(role, world, forms):
    visitor = world.visitor(role)
    client = signed_in(visitor.person) if visitor.person else Client()
    is_staff = visitor.is_staff
    secrets = [owner for owner in OWNERS if owner not in visitor.sees]
    secrets += [code for code, owner in world.codes.items() if owner in secrets or not is_staff]
    requests = list(requests_for(world, forms, visitor))
    untouchable = Watched(visitor.leaves_alone)
    faults, seen = [], set()
    for address, data in requests:
        with undone(client) as writes:
            response = client.get(address.path) if data is None else client.post(address.path, data)
            unlogged = [sql for sql in writes if not sql.startswith(NOTED_ON_A_GET)]
            changed = writes and untouchable.changed()
        text, status = everything_in(response), response.status_code
        seen |= {owner for owner in OWNERS if owner in text}
        # A refused form shows what was typed into it.
        found = [f"shows {s}" for s in secrets if s.lower() in text and s not in str(data)]
        if changed:
            found.append(f"changes {sorted({row.split()[0] for row in changed})}")
        # The health check writes a row, and deletes it again.
        if unlogged and data is None and address.route != "healthz":
            found.append("writes on a GET")
        if status >= 500:
            found.append(f"fails with {status}")
        if not is_staff and address.route not in OPEN_TO_VISITORS:
            staff_only = address.route.startswith("admin/")
            if (staff_only or not visitor.person) and not _sends_to_sign_in(response):
                found.append(f"answers {status} without a sign-in")
        elif is_staff and address.owners - visitor.sees and not _is_unknown(response):
            found.append(f"answers {status}, not 404")
        faults += [f"{address.path} {data or ''}: {fault}" for fault in found]
    return faults, seen


def _sends_to_sign_in(response):
    if response.status_code == 405:
        return True
    return response.status_code == 302 and response.url.split("?")[0] in (
        "/",
        "/admin/",
        "/admin/login/",
    )


def _is_unknown(response):
    """404, or an answer that is given before the row is looked up and so tells nothing."""
    return response.status_code in (404, 405)


@pytest.mark.parametrize("role", ROLES)
def test_no_address_shows_or_changes_what_is_not_the_roles(role, world, forms):
    faults, seen = faults_of(role, world, forms)
    assert not faults, "\n".join(faults[:20])
    if role not in ("visitor", "pupil"):
        # The markers do show where they may, so their absence elsewhere means something.
        assert seen >= world.visitor(role).sees


def test_every_route_is_filled_in_with_something_that_exists(world):
    operator, reached = signed_in(world.operator), set()
    for address in site_map.addresses(world):
        with undone(operator):
            if any(send(address.path).status_code != 404 for send in (operator.post, operator.get)):
                reached.add(address.route)
    routes = {route for route, _pattern in site_map.routes() if not site_map.is_bare_id(route)}
    assert routes - reached <= MADE_UP


def test_a_route_with_an_unknown_part_fails_the_test(world, monkeypatch):
    unknown = url_path("things/<int:thing_id>/", lambda request, thing_id: None)
    monkeypatch.setattr(site_map, "routes", lambda: [(str(unknown.pattern), unknown)])
    with pytest.raises(KeyError, match="thing_id"):
        list(site_map.addresses(world))


def test_a_broken_access_rule_is_caught(world, monkeypatch):
    routes = [row for row in site_map.routes() if row[1].name in ("class_page", "archive_class")]
    monkeypatch.setattr(site_map, "routes", lambda: routes)
    for rule in "visible_to", "run_by":
        monkeypatch.setattr(ClassroomQuerySet, rule, lambda self, user: self)
    faults = " ".join(faults_of("colleague", world, forms_of(world))[0])
    assert all(kind in faults for kind in ("shows markerclass", "changes", "not 404"))
