"""No page of a class or a pupil reads more as the rest of the school grows.

What is counted is the steps of SQLite's virtual machine, which are the same on any computer. The
pages come from the URLconf, so a new one is covered without being listed.
"""

import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from classrooms.audit.log import Action, record
from classrooms.tenancy import in_school
from config.operations.statistics import gather_statistics
from game.assignments.overview import MOST_CONSIDERED, overview_of
from game.assignments.tables import tables_of
from game.challenges import lifecycle
from game.lessons import pulse
from game.models import AskedProblem, Assignment
from game.sets.homework import copy_set_into
from tests.config.helpers import on_sqlite
from tests.copies import copy_class
from tests.factories import PupilFactory
from tests.player import PupilClient
from tests.tenancy import site_map
from tests.tenancy.test_every_url import undone
from tests.tenancy.world import CLASS, World

pytestmark = on_sqlite
# Reading even one row of each new class takes more steps than the leeway.
MORE_CLASSES, LEEWAY = 60, 60


def steps_of(visit, client):
    """The steps that each statement of a visit takes. Whatever it writes is taken back."""
    steps, running = Counter(), [""]

    def note(execute, sql, *args):
        running[0] = re.sub(r"^SELECT .*? FROM|s\d+_x\d+", "", sql)
        return execute(sql, *args)

    pulse._states.cache_clear()
    with undone(client), connection.execute_wrapper(note):
        connection.connection.set_progress_handler(lambda: steps.update(running), 1)
        try:
            visit()
        finally:
            connection.connection.set_progress_handler(None, 1)
    return steps


def give_a_lesson(classroom, pupil, staff):
    """Adds what the world lacks: a set, a review, a challenge and a problem for the class."""
    homework = Assignment(classroom=classroom)
    copy_set_into(homework, classroom.school.problem_sets.get(), twins=False)
    homework.save()
    Assignment.objects.create(classroom=classroom, kind_key="review", rounds=1)
    lifecycle.start(classroom=classroom, topic="reduce", now=timezone.now() - timedelta(minutes=1))
    staff.post(f"/admin/classrooms/classroom/{classroom.pk}/ask/", {"problem": "1/2 + 1/3"})
    player = PupilClient.with_client(Client())
    player.sign_in(pupil.code)
    player.open("/lesson/")
    player.post("/lesson/", numerator=2, denominator=5)


def visits(world, client_for, monkeypatch):
    teacher, pupil = client_for(world.teacher), client_for(world.pupil)

    def play_a_round():
        monkeypatch.setattr("game.playing.steps.RNG", Random(0))
        player = PupilClient.with_client(pupil)
        player.open()
        player.play_to("feedback")

    def get(client, path):
        return lambda: client.get(path).getvalue(), client

    found = {
        "a round": (play_a_round, pupil),
        "pulse": get(pupil, pulse.address_for(world.classroom.pk)),
        "who has done what": get(
            teacher, f"/admin/game/assignment/?classroom={world.classroom.pk}"
        ),
    }
    for address in site_map.addresses(world):
        if not address.path.startswith("/admin/"):
            found[address.path] = get(pupil, address.path)
        elif address.owners == {CLASS} or address.path == "/admin/":
            found[address.path] = get(teacher, address.path)
    return found


@pytest.mark.exhaustive
def test_no_page_reads_more_as_the_rest_of_the_school_grows(
    db, client_for, monkeypatch, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    world = World()
    give_a_lesson(world.classroom, world.pupil, client_for(world.teacher))
    give_a_lesson(world.next_door, world.neighbour, client_for(world.colleague))
    # One query finds every class that is being asked at the moment, for all of a worker's pupils.
    AskedProblem.objects.filter(classroom=world.next_door).update(ends_at=timezone.now())
    pages = visits(world, client_for, monkeypatch)

    def grow_and_measure():
        copy_class(world.next_door, times=MORE_CLASSES)
        gather_statistics()
        return {name: steps_of(*visit) for name, visit in pages.items()}

    before, after = grow_and_measure(), grow_and_measure()
    growing = {
        sql: f"{name}: {before[name][sql]} → {steps} steps"
        for name in pages
        for sql, steps in after[name].items()
        if sql in before[name] and steps > before[name][sql] + LEEWAY
    }
    assert not growing, "\n".join(f"{page}\n    {sql}" for sql, page in growing.items())
    assert sum(steps.total() > 500 for steps in after.values()) > 30


def test_counting_a_challenge_reads_no_other_moves_even_without_statistics(db, client):
    world = World()
    lifecycle.start(classroom=world.classroom, topic="reduce", now=world.pupil.created_at)
    challenge = world.classroom.challenges.get()

    def steps():
        with in_school(world.school):
            assert lifecycle.right_answers(challenge) > 0
            return steps_of(lambda: lifecycle.right_answers(challenge), client).total()

    before, move = steps(), world.neighbour.moves.first()
    for turn in range(1000, 1200):
        move.pk, move.turn = None, turn
        move.save()
    assert steps() == before


def test_a_search_of_the_log_reads_no_more_for_finding_many_pupils(
    client_for, school_admin, classroom, pupil
):
    namesakes = [PupilFactory(classroom=classroom, name=f"Bo Sample{n}") for n in range(40)]
    for _ in range(300):
        record(Action.PUPIL_REPORT_SHOWN, pupil)
    record(Action.CODES_SHOWN, pupil, namesakes[7])
    record(Action.PUPILS_CHANGED, namesakes[7])
    client = client_for(school_admin)

    def steps(name):
        found = []
        path = f"/admin/classrooms/auditentry/?q={name}"
        counted = steps_of(lambda: found.extend(client.get(path).context["cl"].result_list), client)
        assert [entry.action for entry in found] == [Action.PUPILS_CHANGED, Action.CODES_SHOWN]
        return sum(count for sql, count in counted.items() if "auditentry" in sql)

    assert steps("bo") < 1.5 * steps("sample7")


def test_the_top_of_a_class_page_works_out_only_current_assignments(classroom, pupil, monkeypatch):
    today, worked_out = classroom.school.today(), []
    for weeks_ago in range(40, 0, -1):
        due_on = today - timedelta(weeks=weeks_ago)
        classroom.assignments.create(topic="add", rounds=1, due_on=due_on)
    newest = classroom.assignments.create(topic="reduce", rounds=1)

    def noted(assignments, pupils):
        worked_out.extend(assignments)
        return tables_of(assignments, pupils)

    monkeypatch.setattr("game.assignments.overview.tables_of", noted)
    overview = overview_of(classroom)
    assert overview.assignments[0].assignment == newest
    assert len(overview.assignments) + overview.more_assignments == 41
    assert len(worked_out) == MOST_CONSIDERED
