import re
from datetime import timedelta
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from classrooms.models import Classroom, Pupil, Ranking
from game.models import Mascot, Round
from game.playing import steps
from game.rewards.accessories import SLOT_OF
from game.rewards.effort_sums import effort_accounts
from game.rewards.mascots import picks_earned, put_on
from game.rules.rewards import DAILY_EFFORT
from game.topics.rounds import Reply
from leaderboard import scoring
from leaderboard.models import Standing
from leaderboard.ranking import leaderboard_of
from tests.factories import PupilFactory
from tests.game.reports.minds import plays


def drawn(page):
    return set(re.findall(r'mascot\.svg#(\w+)"', page.text))


def faults():
    return [fault for account in effort_accounts() for fault in account.faults()]


def wardrobe():
    return Mascot.objects.values_list("owned", "worn").get()


@pytest.fixture
def earner(player_for, pupil):
    """A pupil with two things to pick, at their mascot's page."""
    player = player_for(plays(pupil, 4))
    assert "Pick 2 new things!" in player.open("/mascot/").words
    return player


def test_a_kept_mascot_changes_with_the_next_request(earner, pupil):
    for thing in ("crown", "cap"):
        assert thing not in drawn(earner.open("/topics/"))
        # As another server would, with objects of its own.
        put_on(pupil=Pupil.objects.get(pk=pupil.pk), key=thing)
        assert thing in drawn(earner.open("/topics/"))


def test_every_thing_is_drawn_and_they_last_six_school_weeks():
    drawings = Path(finders.find("game/mascot.svg")).read_text()
    assert set(re.findall(r'<g id="(\w+)"', drawings)) == {*SLOT_OF, "plain", "smile"}
    assert 30 <= picks_earned(30 * DAILY_EFFORT) < len(SLOT_OF) == picks_earned(10_000)


def test_effort_stops_at_the_cap_and_goes_on_the_next_day(player_for, clock, pupil):
    plays(pupil, 8)
    assert Standing.objects.get().effort == DAILY_EFFORT
    for key in ("cap", "pizza", "robot"):
        put_on(pupil=pupil, key=key)
    assert "Today's goal reached!" in player_for(pupil).open("/topics/").words
    clock.shift(timedelta(days=1))
    assert "0 of 10" in player_for(pupil).open("/topics/").words
    plays(Pupil.objects.get(), 1)
    assert Standing.objects.get().effort == DAILY_EFFORT + Round.objects.latest("pk").matches
    assert faults() == []


def test_a_clock_set_back_opens_no_new_day(clock, pupil):
    plays(plays(pupil, 8), 1, days_ago=1)
    assert (Standing.objects.get().effort, faults()) == (DAILY_EFFORT, [])


def test_a_last_move_that_two_requests_race_for_earns_once(player, clock):
    for _ in range(3):
        player.move()
    racers = [Pupil.objects.select_related("progress").get() for _ in range(2)]
    attempt = racers[0].progress.attempt
    reply = Reply(attempt.open[0], attempt.deal.items[attempt.open[0]].answer)
    for racer in racers:
        steps.take_turn(pupil=racer, reply=reply, now=timezone.now(), rng=Random(0))
    assert player.move().step == "result"
    assert (Standing.objects.get().effort, faults()) == (4, [])


def test_trying_on_takes_no_pick_and_picking_twice_takes_one(earner):
    assert "I want this!" in earner.open("/mascot/?thing=crown").words
    assert not Mascot.objects.exists()
    earner.post("/mascot/", thing="crown")
    assert "Pick a new thing!" in earner.post("/mascot/", thing="crown").words
    assert wardrobe() == (["crown"], ["crown"])
    assert "crown" in drawn(earner.open()) & drawn(earner.post())


def test_a_thing_takes_the_place_of_its_kind_and_stays_owned(earner):
    for key in ("crown", "cap", "dragon"):
        earner.post("/mascot/", thing=key)
    assert wardrobe() == (["crown", "cap"], ["cap"])
    assert "Right answers earn it" in earner.page.words
    earner.post("/mascot/", thing="crown")
    earner.post("/mascot/", take_off="crown")
    assert wardrobe() == (["crown", "cap"], [])


@pytest.mark.parametrize("thing", ["", "plain", "<b>", "\x00"])
def test_an_unknown_thing_changes_nothing(earner, thing):
    assert "Pick 2 new things!" in earner.post("/mascot/", thing=thing).words
    assert "My mascot" in earner.open(f"/mascot/?thing={thing}&slot={thing}").words


def test_a_teacher_can_switch_mascots_off_and_nothing_is_lost(earner, classroom):
    earner.post("/mascot/", thing="crown")
    Classroom.objects.update(hide_mascots=True)
    pages = [earner.post("/mascot/", thing="cap"), earner.open("/leaderboard/"), earner.open()]
    pages.append(earner.play_to("result"))
    assert [page for page in pages if drawn(page) or "/mascot/" in page.text] == []
    assert wardrobe() == (["crown"], ["crown"])


def test_the_leaderboard_shows_mascots_unless_aliases_are_on(earner, player_for, classroom):
    earner.post("/mascot/", thing="crown")
    classmate = player_for(PupilFactory(classroom=classroom))
    assert "crown" in drawn(classmate.open("/leaderboard/"))
    assert "crown" not in drawn(player_for(PupilFactory()).open("/leaderboard/"))
    Classroom.objects.update(use_aliases=True)
    assert drawn(classmate.open("/leaderboard/")) == set()


@pytest.mark.parametrize(("path", "queries"), [("/mascot/", 2), ("/leaderboard/?list=effort", 3)])
def test_queries(earner, client_for, pupil, django_assert_num_queries, path, queries):
    browser = client_for(pupil)
    with django_assert_num_queries(queries):
        browser.get(path)


def test_a_slow_pupil_who_comes_twice_tops_the_effort_list(clock, classroom, teacher):
    strong, slow = (PupilFactory(classroom=classroom, name=name) for name in ("Strong", "Slow"))
    plays(strong, 10, seconds=3)
    for days_ago in (7, 1, 0):
        plays(slow, 4, days_ago=days_ago, misses=2, seconds=15)

    def listed(which="effort"):
        board = leaderboard_of(Classroom.objects.get(pk=classroom.pk), which=which)
        return [(row.name, row.points) for row in board.rows]

    assert listed("week")[0][0] == "Strong"
    assert listed() == [("Slow", 32), ("Strong", DAILY_EFFORT)]
    Pupil.objects.filter(pk=slow.pk).update(off_leaderboard=True)
    assert listed() == [("Strong", DAILY_EFFORT)]
    scoring.clear_week(pupil=strong, by=teacher)
    assert (listed(), faults()) == ([], [])
    Pupil.objects.update(off_leaderboard=False)
    Classroom.objects.update(ranking=Ranking.NONE)
    assert listed() == []
    Classroom.objects.update(ranking=Ranking.TOP_FIVE)
    clock.shift(timedelta(days=7))
    assert listed() == []


@pytest.mark.parametrize(
    ("model", "change", "named"),
    [
        (Standing, {"effort": F("effort") + 1}, "the effort is"),
        (Standing, {"day_effort": 0}, "the day's effort is 0"),
        (Standing, {"week_effort": 99}, "the week's effort is 99"),
        (Mascot, {"owned": ["cap", "crown", "robot"]}, "has 3 things, but the rounds earn 2"),
    ],
)
def test_check_scores_finds_what_no_round_earned(earner, monkeypatch, model, change, named):
    monkeypatch.setattr("classrooms.commands.SiteCommand.prepares_database", False)
    earner.post("/mascot/", thing="cap")
    model.objects.update(**change)

    with pytest.raises(CommandError, match="1 of 1"):
        call_command("check_scores", stdout=(output := StringIO()))

    assert named in output.getvalue()


def test_equal_effort_shares_a_rank_and_gives_no_scores_away(clock, classroom):
    for name, rounds in (("Cy", 9), ("Al", 7), ("Bo", 8)):
        plays(PupilFactory(classroom=classroom, name=name), rounds)
    rows = leaderboard_of(classroom, which="effort").rows
    assert [(row.rank, row.name) for row in rows] == [(1, "Al"), (1, "Bo"), (1, "Cy")]
