"""Sittings: how they end, what is stored, and what waits for the next."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Game, Progress, Rating, Round
from leaderboard.models import Standing
from tests.factories import PupilFactory


@pytest.fixture(params=["finish", "sign out", "idle"])
def end_game(request, player, pupil, clock):
    def end():
        if request.param == "idle":
            clock.shift(timedelta(minutes=30))
        elif request.param == "finish":
            player.post("/play/finish/")
        else:
            player.post("/sign-out/")
            player.sign_in(pupil.code)
        return player.open()

    return end


def test_history_stores_and_shows_every_field(player_for, classroom, clock):
    pupil = PupilFactory(classroom=classroom, lowest_difficulty=2)
    player, started = player_for(pupil), timezone.now()
    for _ in range(2):
        player.play_to("board")
        clock.shift(20)
        player.play_to("question")
        player.post(choice=Progress.objects.get().notes.asked.right)
    page = player.post("/play/finish/")
    game, rounds = Game.objects.get(), Round.objects.all()
    speed = sum(played.speed_bonus for played in rounds)
    challenge = sum(played.difficulty_bonus for played in rounds)
    total = 80 + speed + challenge + 10
    assert min(speed, challenge) > 0
    assert (game.started_at, game.ended_at, game.total) == (started, timezone.now(), total)
    assert f"Sept. 16, 2026 2 80 {speed} {challenge} 10 {total}" in page.words
    assert f"You earned {total} points in this game." in page.words
    assert Standing.objects.get().score == total


def test_a_game_without_points_is_not_stored(player):
    assert "Play a round, and it will show up here." in player.post("/play/finish/").words
    assert not Game.objects.exists()


def test_a_pupil_sees_only_their_own_games(player, player_for, classroom):
    player.play_to("result")
    classmate = player_for(PupilFactory(classroom=classroom))
    assert "Latest games" in player.open("/history/").words
    assert "Latest games" not in classmate.open("/history/?page=7").words


def test_the_next_round_belongs_to_a_new_game_and_keeps_the_streak(player, end_game):
    player.play_to("feedback")
    assert end_game().step == "start"
    player.play_to("result")
    assert [game.round_count for game in Game.objects.all()] == [1, 1]
    assert Rating.objects.get().streak == 2


def test_a_board_waits_with_its_misses_and_then_has_no_time(player, end_game):
    player.move()
    before = player.move(correct=False)
    baseline = Rating.objects.get().baseline
    after = end_game()
    assert (after.lefts, after.rights) == (before.lefts, before.rights)
    assert "Round time" not in player.play_to("result").words
    played = Round.objects.get()
    assert (played.seconds, played.speed_bonus, played.first_try) == (None, 0, 3)
    assert Rating.objects.get().baseline == baseline


def test_an_unanswered_question_waits(player, end_game):
    question = player.play_to("question")
    assert end_game().words == question.words


@pytest.mark.parametrize(("offset", "bonus"), [(0, 5), (1, 0)])
def test_a_waiting_question_counts_in_the_game_of_its_round(player, end_game, offset, bonus):
    player.play_to("question")
    end_game()
    player.post(choice=(Progress.objects.get().notes.asked.right + offset) % 3)
    player.post("/play/finish/")
    assert list(Game.objects.values_list("round_count", "question_bonus")) == [(1, bonus)]


def test_finishing_does_not_end_a_pause(player):
    for correct in (False, True, False):
        player.move(correct)
    player.post("/play/finish/")
    assert player.open().wait == 3


def test_reloading_keeps_the_clock_and_writes_nothing(player, clock, django_assert_num_queries):
    clock.shift(25)
    with django_assert_num_queries(3):
        player.open()
    player.play_to("result")
    assert Round.objects.get().seconds == 25
