import re
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django_scopes import scopes_disabled

from classrooms import jobs
from classrooms.models import Classroom, Pupil
from config.operations.privacy.erasure import erase_pupil
from config.operations.privacy.retention import apply_retention
from game.challenges import lifecycle, picture
from game.models import Challenge, ClosedTopic, Move, Progress
from game.playing import steps
from game.simulation.pupils import SimulatedPupil
from game.tasks import TASKS
from tests.classrooms.admin.helpers import at_once, form_on
from tests.factories import ClassroomFactory, PupilFactory
from tests.game.moving import move

INVITATION = "/challenge/invitation/"


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(datetime(2026, 10, 14, 9, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def staff(client_for, teacher):
    return client_for(teacher)


@pytest.fixture
def projector(classroom):
    return reverse("admin:class_projector", args=[classroom.pk])


@pytest.fixture
def start(staff, classroom):
    address = reverse("admin:start_challenge", args=[classroom.pk])
    return lambda topic="reduce": staff.post(address, {"topic": topic}, follow=True)


@pytest.fixture
def answer(clock):
    """Has a pupil give so many right answers, a second apart, choosing `topic` first."""

    def play(pupil, count, topic=None):
        pupil, rng = Pupil.objects.get(pk=pupil.pk), Random(1)
        if topic:
            steps.choose_topic(pupil=pupil, topic=topic, now=timezone.now(), rng=rng)
        wanted = pupil.moves.filter(correct=True).count() + count
        while pupil.moves.filter(correct=True).count() < wanted:
            progress, reply = pupil.progress, None
            if progress.step in TASKS:
                reply = SimulatedPupil(99, 5).choose(progress.attempt, rng).reply
            elif progress.step == "question":
                reply = 0
            steps.take_turn(pupil=pupil, reply=reply, now=timezone.now(), rng=rng)
            clock.shift(1)

    return play


def right():
    return lifecycle.right_answers(Challenge.objects.latest("pk"))


def test_only_the_classs_own_right_answers_in_the_five_minutes_count(
    pupil, teacher, start, answer, clock
):
    answer(pupil, 2, "reduce")
    start()
    answer(pupil, 5)
    answer(PupilFactory(classroom=pupil.classroom), 1, "reduce")
    answer(PupilFactory(classroom=pupil.classroom, tried_by=teacher), 1, "reduce")
    answer(PupilFactory(classroom=ClassroomFactory(school=pupil.school)), 1, "reduce")
    assert right() == 6

    Move.objects.filter(pk=pupil.moves.latest("pk").pk).update(correct=False)
    clock.shift(lifecycle.DURATION)
    answer(pupil, 1)
    assert right() == 5


def test_an_unfinished_round_is_kept_and_counts_and_the_next_is_the_challenges(
    pupil, client_for, start, answer
):
    answer(pupil, 1, "reduce")
    before, client = Progress.objects.get().attempt, client_for(pupil)
    start("add")
    assert "invitation invited" in client.get("/topics/").text

    for _twice in range(2):
        assert client.post("/challenge/join/").url == "/play/"

    assert Progress.objects.get().attempt == before
    assert "Finish your round first." in client.get(INVITATION).text
    answer(pupil, len(before.open) + 1)
    assert Progress.objects.get().attempt.deal.topic == "add"
    assert right() == len(before.open) + 1


def test_later_rounds_in_another_topic_do_not_count(pupil, start, answer):
    start("add")
    answer(pupil, 10, "reduce")

    assert right() == pupil.rounds.get(number=1).matches


def test_a_repeated_start_starts_one(pupil, start, clock):
    start()
    first = Challenge.objects.values().get()
    clock.shift(10)

    assert "4:50" in start("add").text
    assert Challenge.objects.values().get() == first


@pytest.mark.parametrize("topic", ["", "nonsense", "add"])
def test_a_topic_that_the_class_cannot_play_starts_nothing(classroom, start, topic):
    ClosedTopic.objects.create(classroom=classroom, topic="add")

    assert "nothing was started" in start(topic).text
    assert not Challenge.objects.exists()


def test_the_class_plays_against_its_record_in_the_topic(
    pupil, staff, projector, start, answer, clock, client_for
):
    start()
    answer(pupil, 3, "reduce")
    clock.shift(lifecycle.DURATION)
    page = staff.get(projector).text
    assert "A new class record!" in page
    assert "Reducing · Record: 3" in page
    assert "3 right answers together" in client_for(pupil).get(INVITATION).text

    assert "The record to beat: 3" in start().text
    answer(pupil, 3)
    assert "1 more to see the whole picture" in staff.get(projector).text
    clock.shift(lifecycle.DURATION)
    assert "A new class record!" not in staff.get(projector).text
    assert "The record to beat" not in start("add").text


def test_the_record_outlives_the_moves(pupil, start, answer, clock, settings):
    start()
    answer(pupil, 3, "reduce")
    clock.shift(settings.KEEP_MOVES + timedelta(days=1))

    apply_retention()

    assert not Move.objects.exists()
    assert lifecycle.records_of(pupil.classroom) == {"reduce": 3}


@pytest.mark.parametrize("way", ["action", "form", "class list", "erasure"])
def test_the_result_stays_when_a_pupil_leaves(classroom, school_admin, start, answer, clock, way):
    pupil = PupilFactory(classroom=classroom, external_id="7")
    start()
    answer(pupil, 3, "reduce")
    clock.shift(lifecycle.DURATION)

    if way == "erasure":
        jobs.advance(erase_pupil(pupil=pupil).pk)
    else:
        move(pupil, ClassroomFactory(school=classroom.school, name="5B"), way, school_admin)

    assert not classroom.pupils.exists()
    assert lifecycle.records_of(classroom) == {"reduce": 3}


def test_starts_at_once_close_the_last_challenge_and_start_one(
    transactional_db, pupil, start, answer, clock
):
    start()
    answer(pupil, 3, "reduce")
    clock.shift(lifecycle.DURATION)

    @scopes_disabled()
    def start_next():
        lifecycle.start(classroom=pupil.classroom, topic="reduce", now=timezone.now())

    at_once(*[start_next] * 4)

    stored = Challenge.objects.order_by("pk").values_list("record", "result")
    assert list(stored) == [(0, 3), (3, None)]


def test_cancelling_takes_only_the_challenge_that_the_page_showed(pupil, staff, start, client_for):
    cancel = reverse("admin:cancel_challenge", args=[pupil.classroom_id])
    start()
    first = Challenge.objects.get().pk
    staff.post(cancel, {"challenge": first})
    assert client_for(pupil).get(INVITATION).status_code == 204

    start()
    for stale in first, "x", 10**30:
        staff.post(cancel, {"challenge": stale})
    assert Challenge.objects.count() == 1


def test_joining_too_late_changes_nothing(pupil, start, clock, client_for):
    start("add")
    clock.shift(lifecycle.DURATION)

    assert client_for(pupil).post("/challenge/join/").url == "/play/"
    assert not Progress.objects.filter(topic="add").exists()


@pytest.mark.parametrize("path", ["/", "/play/", "/leaderboard/", "/no-such-page/", INVITATION])
def test_the_class_is_invited_on_every_page_and_no_other_class(pupil, start, client_for, path):
    start()
    neighbour = PupilFactory(classroom=ClassroomFactory(school=pupil.school))

    assert "Join in" in client_for(pupil).get(path).text
    assert "Join in" not in client_for(neighbour).get(path).text


def test_the_projector_names_nobody_meanwhile(pupil, start, answer):
    answer(pupil, 4, "reduce")

    assert "Åse" not in start().text


def test_a_challenge_adds_no_query_to_a_step(
    pupil, start, client_for, django_assert_max_num_queries
):
    client = client_for(pupil)
    client.post("/topics/", {"topic": "reduce"})
    with CaptureQueriesContext(connection) as without:
        assert 'data-challenge="no"' in client.get("/play/", headers={"HX-Request": "true"}).text
    usual = len(without)
    with django_assert_max_num_queries(1):
        client.get(INVITATION)
    start()
    # The first request after any change to the class reads it anew.
    client.get(INVITATION)

    with django_assert_max_num_queries(usual):
        assert 'data-challenge="yes"' in client.get("/play/", headers={"HX-Request": "true"}).text
    with django_assert_max_num_queries(4):
        client.get(INVITATION)


def test_an_archived_class_has_no_challenge(classroom, start):
    Classroom.objects.update(archived_at=timezone.now())

    assert "Start five minutes" not in start().text
    assert not Challenge.objects.exists()


@pytest.mark.parametrize("goal", [1, 2, 7, 224, 1001])
def test_the_tiles_cover_the_picture_and_each_answer_takes_one(goal):
    def tiles(right):
        path = picture.cover(Challenge(pk=1, goal=goal), right)
        return [list(map(int, tile)) for tile in re.findall(r"M(\d+) (\d+)H(\d+)V(\d+)", path)]

    area = sum((right - left) * (bottom - top) for left, top, right, bottom in tiles(0))
    assert area == picture.WIDTH * picture.HEIGHT
    assert [len(tiles(right)) for right in (0, 1, goal, goal + 5)] == [goal, goal - 1, 0, 0]


def test_the_projector_counts_while_it_runs_and_not_again_afterwards(
    pupil, staff, projector, start, answer, clock, django_assert_max_num_queries
):
    def note():
        return {"seen": re.search('data-version="(.+?)"', staff.get(projector).text)[1]}

    start()
    seen = note()
    answer(pupil, 1, "reduce")
    with django_assert_max_num_queries(9):
        assert staff.get(projector, seen).status_code == 200

    clock.shift(lifecycle.DURATION)
    seen = note()
    with django_assert_max_num_queries(7):
        assert staff.get(projector, seen).status_code == 204


def test_closing_its_topic_cancels_a_running_challenge(pupil, start, staff, client_for):
    page = reverse("admin:classrooms_classroom_change", args=[pupil.classroom_id])
    start("add")
    staff.post(page, form_on(staff.get(page)) | {"topics": ["reduce", "add"]})
    assert "Join in" in client_for(pupil).get(INVITATION).text

    staff.post(page, form_on(staff.get(page)) | {"topics": ["reduce"]})

    assert client_for(pupil).get(INVITATION).status_code == 204
    assert not Challenge.objects.exists()
