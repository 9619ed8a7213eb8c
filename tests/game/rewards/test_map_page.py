"""Choosing a topic, and playing one that is typed."""

from random import Random

import pytest
from django.utils import timezone

from classrooms.models import Pupil
from game.checks.taking import start_check
from game.models import Move, Progress, Rating, Round
from game.playing.ratings import set_open_topics
from game.reports.class_report import class_report
from game.reports.periods import Period
from game.topics import topics
from leaderboard.models import Level, Standing
from tests.classrooms.admin.helpers import form_on
from tests.factories import PupilFactory
from tests.game.reports.minds import plays
from tests.markup import values_of
from tests.player import PupilClient


def offered(player):
    return values_of(player.open("/topics/").text, "topic")


def choose(player, topic):
    player.open("/topics/")
    return player.post("/topics/", topic=topic)


@pytest.fixture
def typist(player_for, pupil):
    player = player_for(pupil)
    choose(player, "add")
    assert player.post().step == "entry"
    return player


def test_every_topic_is_offered_until_the_teacher_closes_it(player, teacher, classroom, client_for):
    assert offered(player) == list(topics())
    url, browser = f"/admin/classrooms/classroom/{classroom.pk}/change/", client_for(teacher)
    form = form_on(browser.get(url))
    assert "Leave at least one topic open." in browser.post(url, form | {"topics": []}).text
    browser.post(url, form | {"topics": ["reduce", "add"]})
    assert offered(player) == ["reduce", "add"]
    choose(player, "divide")
    assert Progress.objects.get().topic == "reduce"


def test_a_teacher_can_try_a_closed_topic(teacher, classroom, client_for):
    set_open_topics(classroom=classroom, keys=["reduce"])
    player = PupilClient.with_client(client_for(teacher))
    player.open(f"/admin/classrooms/classroom/{classroom.pk}/try/")
    player.post(f"/admin/classrooms/classroom/{classroom.pk}/try/", difficulty=5)
    choose(player, "add")
    assert "Difficulty 5" in player.post().words


def test_an_introduction_comes_only_the_first_time_and_never_for_reducing(player_for, pupil):
    player = player_for(plays(pupil, 1, topic="multiply"))
    assert [choose(player, key).step for key in ("add", "divide")] == ["intro", "intro"]
    assert choose(player, "multiply").step == "entry"
    assert choose(player_for(PupilFactory()), "reduce").step == "board"


def test_choosing_is_no_way_out_of_a_round_or_its_question(player):
    board = player.page
    assert choose(player, "add").lefts == board.lefts
    player.play_to("question")
    assert choose(player, "add").step == "question"
    player.go_on()
    assert player.post().step == "intro"


def test_start_plays_the_last_topic_unless_it_has_been_closed(player_for, pupil, classroom):
    assert player_for(plays(pupil, 1, topic="add")).post().step == "entry"
    other = plays(PupilFactory(classroom=classroom), 1, topic="add")
    set_open_topics(classroom=classroom, keys=["reduce", "divide"])
    assert player_for(other).post().step == "board"


@pytest.mark.parametrize("typed", ["", " ", "9" * 10_000, "1e9", "-1", "one", "1/2/3", "\x00"])
def test_an_unreadable_answer_is_no_miss(typist, typed):
    page = typist.post(numerator=typed, denominator="4")
    assert (page.step, Move.objects.count()) == ("entry", 0)
    assert "Type a whole number, a fraction or both" in page.words


def test_any_equal_form_is_right_and_a_zero_denominator_is_one_miss(typist):
    for _ in range(2):
        typist.post(numerator="3", denominator="0")
    value = Progress.objects.get().attempt.deal.items[0].answer.value
    typist.post(numerator=f" {7 * value.numerator} ", denominator=7 * value.denominator)
    assert list(Move.objects.order_by("turn").values_list("correct", flat=True)) == [False, True]


@pytest.mark.parametrize("topic", topics())
@pytest.mark.any_database
def test_each_topic_plays_and_is_reported_by_itself(clock, pupil, classroom, topic):
    plays(pupil, 2, topic=topic, misses=1, seconds=6)

    report = class_report(classroom, Period.ALL)

    assert (report.topics, report.total.rounds) == ([topic], 2)
    assert report.total.accuracy.tries == sum(Round.objects.values_list("item_count", flat=True))
    assert Rating.objects.get().topic == topic


def test_medals_earn_a_level_that_difficulty_alone_does_only_in_reducing(clock, classroom):
    pupil = PupilFactory(classroom=classroom, lowest_difficulty=7)
    levels = []
    for topic in ("add", "multiply", "divide"):
        plays(Pupil.objects.get(), 1, topic=topic)
        levels.append(Standing.objects.get(pupil=pupil).level)
    assert list(Rating.objects.values_list("medal", flat=True)) == [2, 2, 2]
    assert levels == [Level.BEGINNER, Level.BEGINNER, Level.AMATEUR]


def test_an_unfinished_round_says_why_it_comes_before_the_chosen_topic(player):
    assert "First finish" not in player.play_to("board").words
    page = player.post("/topics/", topic="percent")
    assert page.step == "board"
    assert "First finish what you began. Then comes: Percent" in page.words


def test_a_pupil_who_returns_to_a_round_is_told_of_an_open_check(player, player_for, pupil):
    player.play_to("board")
    start_check(classroom=pupil.classroom, now=timezone.now(), rng=Random(0))
    page = player_for(pupil).page
    assert page.step == "board"
    assert 'href="/check/"' in page.text
