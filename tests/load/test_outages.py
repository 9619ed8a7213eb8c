import re
import resource
from contextlib import contextmanager

import pytest

from game.tasks import TASKS
from tests.config.helpers import on_sqlite
from tests.markup import values_of
from tests.player import Page
from tests.servers import wait_until


def down(school):
    if not school.cluster:
        pytest.skip("Only a database server can be down: run .ci/with-postgres pytest.")
    return school.database_down()


def locked(school):
    # On PostgreSQL the move and the round are then written before the wait runs out.
    return school.locked("leaderboard_standing")


def full(school):
    return (workers_cannot_write if school.on_sqlite else last_write_finds_no_space)(school)


@contextmanager
def workers_cannot_write(school):
    """The kernel refuses every write to a file, the log's too, as on a full disk."""
    pids, size = school.server.worker_pids(), resource.RLIMIT_FSIZE
    limits = resource.getrlimit(size)
    for pid in pids:
        resource.prlimit(pid, size, (0, limits[1]))
    try:
        yield
    finally:
        for pid in pids:
            resource.prlimit(pid, size, limits)


@contextmanager
def last_write_finds_no_space(school):
    """PostgreSQL gives its error for a full disk, with the rest of the turn already written."""
    with school.site.connect() as database:
        database.execute(
            "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_space BEFORE UPDATE ON game_progress EXECUTE FUNCTION no_space()"
        )
        try:
            yield
        finally:
            database.execute("DROP FUNCTION no_space CASCADE")


@pytest.mark.parametrize(
    ("outage", "task"), [(down, "board"), (locked, "entry"), *((full, task) for task in TASKS)]
)
def test_the_pupil_is_told_to_try_again_and_the_same_tap_then_counts(school, outage, task):
    pupil = school.pupil().begin(task)
    pupil.play_to_last_item()
    form = pupil.page.hidden | pupil.reply()
    workers, before = school.server.worker_pids(), school.everything()

    with outage(school):
        response = pupil.request("/play/", form, script=False)

    assert (response.status, response.headers["Retry-After"]) == (503, "5")
    assert "Try again in a moment" in Page(response.text).words
    assert 'href="/play/"' in response.text
    assert school.everything() == before
    assert pupil.post(**form).step == "result"
    assert school.score(pupil) == pupil.total >= 30
    assert school.assigned_rounds(pupil) == len(school.column("id", "game_round", pupil))
    pupil.play_to("result")
    assert school.server.worker_pids() == workers


def test_a_database_restart_between_two_moves_goes_unnoticed(school):
    pupil = school.pupil()
    pupil.play_to("result")

    with down(school):
        pass

    pupil.play_to("result")
    assert sorted(school.column("number", "game_round", pupil)) == [1, 2]


def test_teachers_and_monitors_are_told_when_the_database_is_down(school):
    with down(school):
        page, health = school.teacher().request("/admin/"), school.server.request("/healthz")

    assert (page.status, health.status) == (503, 503)
    assert 'href="/admin/"' in page.text
    assert school.teacher().request("/admin/").status == 200


@on_sqlite
def test_a_full_disk_fails_the_health_check_and_a_teachers_form_can_be_sent_again(school):
    teacher = school.teacher()
    [class_id] = {*re.findall(r"/classroom/(\d+)/", teacher.request("/admin/").text)}
    address = f"/admin/classrooms/classroom/{class_id}/assign/"
    [token, *_] = values_of(teacher.request(address).text, "csrfmiddlewaretoken")
    form = {"csrfmiddlewaretoken": token, "topic": "add", "amount": "17", "audience": "class"}

    with full(school):
        assert teacher.request(address, form, script=False).status == 503
        wait_until(lambda: school.server.request("/healthz").status == 503)

    assert school.server.request("/healthz").status == 200
    table = teacher.request(address, form, script=False).headers["Location"]
    assert "The assignment was given" in teacher.request(table).text


def test_signing_out_of_a_shared_device_works_without_the_database(school):
    pupil = school.pupil()

    with full(school) if school.on_sqlite else down(school):
        assert pupil.request("/sign-out/", pupil.page.hidden).status == 503

    assert pupil.request("/play/", script=False).headers["Location"] == "/"
