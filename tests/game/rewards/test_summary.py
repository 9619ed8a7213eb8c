import re

import pytest

from classrooms.models import Pupil
from game.models import Round
from game.rewards.summary import summary_of
from game.topics import topics
from tests.factories import PupilFactory
from tests.game.reports.minds import plays

ABOUT_SPEED = re.compile(r"speed|quick|fast|slow|round time|target time", re.I)


def summary(first=0):
    rounds = Round.objects.filter(number__gt=first).order_by("number")
    return summary_of(Pupil.objects.get(), list(rounds))


def test_every_tenth_round_of_a_game_ends_with_a_summary_in_the_feedback(
    player_for, client_for, pupil, django_assert_max_num_queries
):
    player = player_for(plays(pupil, 3, days_ago=1))
    pages = [player.play_to("feedback") for _ in range(10)]

    assert ["Stop here" in page.words for page in pages] == [False] * 9 + [True]
    right = sum(Round.objects.filter(number__gt=3).values_list("matches", flat=True))
    assert f"Rounds 10 Right answers {right} Stars 30" in pages[-1].words
    assert "Gold takes a good round on one more day" in pages[-1].words
    assert "Right answer:" in pages[-1].words
    browser = client_for(pupil)
    with django_assert_max_num_queries(9):
        browser.get("/play/")
    assert player.post().step == "board"
    assert "Stop here" not in player.play_to("feedback").words


def test_finishing_early_sums_the_game_up_too(player):
    player.move(correct=False)
    player.play_to("feedback")
    words = player.post("/play/finish/").words
    assert "Rounds 1 Right answers 4 Stars 2 You didn't give up!" in words
    assert "On the way to bronze" in words


def test_a_mistake_is_beaten_only_once_it_has_been_passed_several_times(clock, classroom):
    PupilFactory(classroom=classroom, highest_difficulty=2)
    plays(Pupil.objects.get(), 3, mistake="subtracts")
    assert not summary().overcome.beaten
    plays(Pupil.objects.get(), 4)
    assert summary().overcome.beaten
    assert summary(first=3).overcome is None


def test_a_guessed_round_overcomes_nothing(clock, pupil):
    plays(pupil, 1, misses=4, seconds=0.5)
    assert (summary().overcome, summary().stars, summary().difficulty_rise) == (None, 0, None)


@pytest.mark.parametrize("topic", topics())
@pytest.mark.any_database
def test_a_mended_problem_of_any_topic_is_shown(player_for, pupil, topic):
    player = player_for(plays(pupil, 2, topic=topic, misses=1))
    assert 'class="mended"' in player.open("/history/?finished=1").text


def test_a_careful_perfect_round_has_three_stars_and_a_quick_one_a_badge_too(player):
    player.sleep(200)
    slow, quick = player.play_to("result"), player.play_to("result")
    assert all('aria-label="3 of 3 stars"' in page.text for page in (slow, quick))
    assert ("Lightning fast!" in slow.words, "Lightning fast!" in quick.words) == (False, True)


@pytest.mark.parametrize("setting", ["hide_times", "support"])
def test_a_pupil_whose_times_are_hidden_is_told_nothing_about_speed(player_for, classroom, setting):
    player = player_for(PupilFactory(classroom=classroom, **{setting: True}))
    pages = [player.play_to("result"), player.play_to("feedback"), player.post("/play/finish/")]
    pages += map(player.open, ["/play/", "/topics/", "/mascot/", "/leaderboard/?list=effort"])

    assert Round.objects.get().speed_bonus > 0
    assert [ABOUT_SPEED.findall(page.text) for page in pages] == [[]] * 7
