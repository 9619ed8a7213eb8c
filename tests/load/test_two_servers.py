"""Two servers that share only PostgreSQL and the keys, behind the shipped nginx configuration."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import IncompleteRead
from urllib.error import HTTPError

import pytest

from classrooms.models import School
from classrooms.pupils import add_pupils
from tests.config.helpers import add_class, on_postgresql
from tests.config.test_deploy import nginx
from tests.factories import PASSWORD, ClassroomFactory
from tests.player import PupilClient
from tests.postgres import free_port
from tests.servers import Site, wait_until

pytestmark = [pytest.mark.server, on_postgresql]
CLASS = "/admin/classrooms/classroom/1"


@pytest.fixture
def pair(tmp_path):
    """The first site, both servers, the cards, and a function that opens a browser."""
    port = free_port()
    url = f"https://localhost:{port}"
    shared = {
        "MATSPIL_SITE_URL": url,
        "MATSPIL_CARD_KEY": secrets.token_hex(32),
        "MATSPIL_SECRET_KEY": secrets.token_hex(32),
        "MATSPIL_LOG_REQUESTS": "all",
    }
    with (
        Site(tmp_path / "first", **shared) as first,
        Site(tmp_path / "second", cluster_url="", **shared) as second,
    ):
        second.env["DATABASE_URL"] = first.env["DATABASE_URL"]
        # Both at once, on an empty database.
        servers = [site.skip_first_start().serve(workers=1, wait=False) for site in (first, second)]
        with nginx(tmp_path, port, *(server.wait().port for server in servers)) as tls:
            codes = add_class(first)
            with first.opened():
                leavers = ClassroomFactory(school=School.objects.get(), name="9B")
                add_pupils(classroom=leavers, names=[f"Sample {n}" for n in range(40)])
            yield first, servers, codes, lambda: PupilClient.over_http(url, tls)


def play_a_round(pupil):
    """Returns its number of moves. Like the game's script, it sends again what gets no answer."""
    moves = 0
    for _ in range(40):
        step = pupil.page.step
        with suppress(IncompleteRead):
            try:
                pupil.go_on()
            except HTTPError as error:
                if error.code != 502:
                    raise
                continue
            moves += step == "board"
            if pupil.page.step == "feedback":
                return moves
    raise AssertionError("The round never ended.")


def test_a_lesson_and_a_job_go_on_when_one_of_two_servers_is_killed(pair):
    site, servers, codes, browser = pair
    teacher, pupils = browser(), [browser() for _ in codes]
    teacher.open("/admin/login/")
    teacher.post("/admin/login/", username="head", password=PASSWORD)
    for pupil, code in zip(pupils, codes, strict=True):
        pupil.sign_in(code)

    def count(table):
        with site.connect() as database:
            return database.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]

    def twice(client, path):
        """nginx takes the servers in turn, so these are the answers of both."""
        return {client.send(path, None) for _ in range(2)}

    moves = sum(map(play_a_round, pupils))
    assert all(" /play/ " in server.log for server in servers)
    [version] = re.findall(r'data-version="(.+?)"', teacher.open(f"{CLASS}/live/").text)
    assert twice(teacher, f"{CLASS}/live/?seen={version}") == {""}

    [pulse] = re.findall(r'"(/pulse/.+?)"', pupils[0].open().text)
    assert twice(pupils[0], pulse) == {""}
    form = teacher.open(f"{CLASS}/ask/")
    for _ in servers:
        teacher.page = form
        teacher.post(f"{CLASS}/ask/", problem="1/2 + 1/3")
        # One more request, so that the same form now goes to the other server.
        teacher.open("/admin/")
    assert count("game_askedproblem") == 1
    wait_until(lambda: "" not in twice(pupils[0], pulse))
    [state] = twice(pupils[0], pulse)
    pupils[0].open("/lesson/")
    pupils[0].post("/lesson/", numerator=5, denominator=6)

    teacher.open("/admin/classrooms/classroom/2/erase/")
    assert "<progress" in teacher.post("/admin/classrooms/classroom/2/erase/", name="9B").text
    victim = wait_until(lambda: next((server for server in servers if server.job_pids()), None))
    pupils[0].open()
    with ThreadPoolExecutor() as pool:
        playing = pool.map(play_a_round, pupils)
        wait_until(lambda: count("game_move") > moves)
        victim.kill()
        assert count("classrooms_job") == 1
        moves += sum(playing)

    assert (count("game_move"), count("game_round")) == (moves, 2 * len(pupils))
    assert "Åse Sample" in teacher.open(f"{CLASS}/live/?seen={version}").words
    assert twice(pupils[1], pulse) == {state}
    pupils[1].open("/lesson/")
    pupils[1].post("/lesson/", numerator=2, denominator=5)
    assert "2 have answered" in teacher.open(f"{CLASS}/ask/projector/").words
    wait_until(lambda: not count("classrooms_job"), seconds=180)
    assert count("classrooms_pupil") == len(pupils)
    assert site.call("check_scores").startswith("Every score adds up.")
