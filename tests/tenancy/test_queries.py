"""The number of queries of every page. A new page is covered without being listed."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.operations.demo.lessons import play_lesson
from game.simulation.pupils import SimulatedPupil
from game.topics import topics
from tests.factories import ClassroomFactory, PupilFactory, RoundFactory
from tests.tenancy import site_map
from tests.tenancy.world import World

MOST_QUERIES = 35
# A query for each table that it exports.
EXPORT = "admin/classrooms/pupil/<int:pupil_id>/data.json"


def queries_by_page(world, client_for):
    counts = {}
    for person in world.admin, world.pupil:
        client = client_for(person)
        for address in site_map.addresses(world):
            if address.route.startswith("admin/") == (person is world.admin):
                with CaptureQueriesContext(connection) as queries:
                    status = client.get(address.path).status_code
                if status == 200:
                    counts[address.route] = max(len(queries), counts.get(address.route, 0))
    return counts


def add_pupils_who_played(world):
    ClassroomFactory(school=world.school, teachers=[world.teacher])
    RoundFactory.create_batch(3, game__pupil=world.pupil)
    for topic in topics():
        pupil, mind = PupilFactory(classroom=world.classroom), SimulatedPupil(skill=2, pace=5)
        start, rng = timezone.now(), Random(0)
        play_lesson(pupil=pupil, mind=mind, start=start, rounds=1, rng=rng, topic=topic)


@pytest.mark.exhaustive
def test_no_page_takes_many_queries_or_more_as_the_school_grows(db, client_for):
    world = World()
    add_pupils_who_played(world)
    before = queries_by_page(world, client_for)
    add_pupils_who_played(world)

    after = queries_by_page(world, client_for)

    assert {"topics/", "admin/", EXPORT} <= set(after)
    assert {route: (before[route], n) for route, n in after.items() if n > before[route]} == {}
    assert {route: n for route, n in after.items() if n > MOST_QUERIES and route != EXPORT} == {}
