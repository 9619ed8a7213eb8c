import re
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Ranking
from game.checks.taking import start_check
from game.playing import steps
from game.reports.live import activity_in, pupils_now
from game.simulation.pupils import SimulatedPupil
from leaderboard.scoring import clear_week
from tests.game.checks.test_checks import takes

from .minds import plays


def opens_a_board(pupil):
    steps.take_turn(pupil=pupil, reply=None, now=timezone.now(), rng=Random(1))
    return pupil


def states(classroom, minutes_later=0):
    moment = timezone.now() + timedelta(minutes=minutes_later)
    now = pupils_now(classroom, activity_in(classroom.pk, moment), moment)
    return {one.name: (state, one.reason) for state in now for one in now[state]}


def test_the_live_page_tells_playing_from_stuck_guessing_and_away(classroom, add):
    opens_a_board(plays(add("Ada"), 2))
    opens_a_board(plays(add("Bo"), 2, misses=3, seconds=0.5))
    opens_a_board(plays(add("Cy"), 2, misses=3))
    plays(add("Finished"), 1)
    add("Never")

    assert states(classroom) == {
        "Ada": ("playing", ""),
        "Bo": ("guessing", "Guessed 2 rounds in the last ten minutes."),
        "Cy": ("stuck", "2 of the last 8 right."),
        "Finished": ("away", ""),
        "Never": ("away", ""),
    }


def test_a_pupil_who_makes_no_move_has_first_stopped_and_is_then_away(classroom, add):
    opens_a_board(add("Ada"))

    assert [states(classroom, minutes)["Ada"] for minutes in (1, 3, 10)] == [
        ("playing", ""),
        ("stopped", "No move for 3 minutes."),
        ("away", ""),
    ]


def test_nobody_has_stopped_while_the_teacher_asks_the_class(classroom, add):
    opens_a_board(add("Ada"))
    classroom.paused_until = timezone.now() + timedelta(minutes=5)
    classroom.save()

    assert [states(classroom, minutes)["Ada"] for minutes in (4, 6, 8)] == [
        ("playing", ""),
        ("playing", ""),
        ("stopped", "No move for 3 minutes."),
    ]


def test_two_worked_solutions_on_one_board_are_stuck(classroom, add):
    pupil, now = opens_a_board(add("Ada")), timezone.now()
    mind = SimulatedPupil(-99, 5)
    while len(pupil.progress.attempt.shown) < 2:
        now += timedelta(seconds=10)
        at_board = pupil.progress.step == "board"
        reply = mind.choose(pupil.progress.attempt, Random(1)).reply if at_board else None
        steps.take_turn(pupil=pupil, reply=reply, now=now, rng=None)

    stuck = ("stuck", "Needed 2 worked solutions in this round.")
    assert [states(classroom, minutes)["Ada"] for minutes in (1, 5)] == [stuck, stuck]


def test_a_pupil_who_idles_between_rounds_has_stopped_too(classroom, add):
    pupil, mind = opens_a_board(add("Ada")), SimulatedPupil(99, 5)
    while pupil.progress.step == "board":
        reply = mind.choose(pupil.progress.attempt, Random(1)).reply
        steps.take_turn(pupil=pupil, reply=reply, now=timezone.now(), rng=None)

    assert states(classroom, 3)["Ada"] == ("stopped", "No move for 3 minutes.")


def test_the_projector_gives_no_rank_without_points(classroom, add, read):
    add("Ada")
    type(classroom).objects.update(ranking=Ranking.WHOLE_CLASS)

    assert "Average0 Ada Beginner 0" in read("class_projector", classroom)


def test_yesterdays_guessing_is_not_todays(classroom, add, read):
    opens_a_board(plays(add("Ada", lowest_difficulty=3), 5, misses=3, seconds=0.5, days_ago=1))

    assert "Playing 1 Ada Reducing · Difficulty 3 · 0 rounds today" in read("class_live", classroom)


def test_the_projector_shows_only_what_pupils_may_see(classroom, add, read):
    plays(add("Ada Lovelace"), 1)
    plays(add("Hidden Pupil", off_leaderboard=True), 1)

    words = read("class_projector", classroom)
    assert "1 Ada Beginner" in words
    assert "8 of 120 right" in words
    assert "Lovelace" not in words
    assert "Hidden" not in words

    for setting in ({"use_aliases": True}, {"use_aliases": False, "ranking": Ranking.NONE}):
        type(classroom).objects.update(**setting)
        assert "Ada" not in read("class_projector", classroom)


def test_the_projector_speaks_the_classs_language(classroom, teacher, client_for):
    type(classroom).objects.update(own_language="sv")

    response = client_for(teacher).get(reverse("admin:class_projector", args=[classroom.pk]))

    assert '<html lang="sv">' in response.text


@pytest.fixture
def watch(client_for, teacher, classroom):
    """Opens a page. Returns its client, its address and the version that refresh.js sends back."""

    def open_page(name):
        client, address = client_for(teacher), reverse(f"admin:{name}", args=[classroom.pk])
        [version] = re.findall('data-version="(.+?)"', client.get(address).text)
        return client, address, {"seen": version}

    return open_page


@pytest.mark.parametrize(
    ("name", "cheap", "changed"), [("class_live", 8, 14), ("class_projector", 8, 8)]
)
def test_a_refresh_brings_nothing_or_only_what_has_changed(
    add, watch, django_assert_max_num_queries, name, cheap, changed
):
    pupils = [opens_a_board(plays(add(f"Pupil{n}"), 1)) for n in "abc"]
    client, address, seen = watch(name)
    with django_assert_max_num_queries(cheap):
        assert client.get(address, seen).status_code == 204

    opens_a_board(plays(pupils[0], 1))

    with django_assert_max_num_queries(changed):
        assert client.get(address, seen).text.strip().startswith('<div id="live"')


def test_sitting_idle_is_a_change_too(add, watch, time_machine):
    opens_a_board(add("Ada"))
    time_machine.shift(110)
    client, address, seen = watch("class_live")

    time_machine.shift(10)

    assert "No move for 2 minutes." in client.get(address, seen).text


def test_pupils_in_a_check_have_neither_stopped_nor_gone(classroom, add, watch, time_machine):
    ada, bo = opens_a_board(add("Ada")), add("Bo")
    check = start_check(classroom=classroom, now=timezone.now(), rng=Random(0))
    time_machine.shift(180)
    client, address, seen = watch("class_live")
    for pupil in ada, bo:
        takes(pupil, right=1, stop_at=2)

    assert client.get(address, seen).text.count(f"2 of {check.size} answered") == 2
    assert "Taking the check" in client.get(address).text
    assert states(classroom, 5) == {"Ada": ("check", ""), "Bo": ("check", "")}
    assert states(classroom, 10) == {"Ada": ("away", ""), "Bo": ("away", "")}
    time_machine.shift(10)
    opens_a_board(bo)
    assert states(classroom)["Bo"] == ("playing", "")


def test_clearing_the_week_does_not_undo_that_a_pupil_played(add, teacher, client_for):
    clear_week(pupil=plays(add("Ada"), 1), by=teacher)
    assert "1 of 1 pupil played this week." in client_for(teacher).get("/admin/").text


def test_a_refresh_is_only_for_the_classs_teachers(add, watch, client_for, colleague):
    add("Ada")
    _client, address, seen = watch("class_live")
    assert client_for(colleague).get(address, seen).status_code == 404


def test_the_projector_opens_on_this_week_and_says_where_to_sign_in(classroom, add, read, settings):
    settings.SITE_URL = "https://maths.example.org"
    plays(add("Ada"), 1, days_ago=7)

    words = read("class_projector", classroom)

    assert "Sign in at maths.example.org" in words
    assert "Class goal this week" in words
    assert "Ada" not in words
    assert "Ada" in read("class_projector", classroom, list="all")
