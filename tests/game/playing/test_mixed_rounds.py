"""A round whose items are of several topics and kinds of task, as a feature may deal it."""

from random import Random

import pytest
from django.test import Client

from game.models import Move, Progress, Rating, Round, Tally
from game.playing import features
from game.rules import Deal
from game.topics import topics
from tests.answers import answer_fields
from tests.player import PupilClient

DIFFICULTIES = {"add": 5, "compare": 1, "amount": 3}


@pytest.fixture
def player(pupil, monkeypatch):
    add, compare, amount = (
        topics()[key].deal(difficulty, False, [], (), Random(0))
        for key, difficulty in DIFFICULTIES.items()
    )
    deal = Deal.mixing([(add, 0), (compare, 0), (amount, 0), (add, 1)])
    next_round = features.NextRound("reduce", deal=deal)
    monkeypatch.setattr(features, "CHOOSERS", [lambda turn, rng, at_start: next_round])
    for key, difficulty in DIFFICULTIES.items():
        Rating.objects.create(pupil=pupil, topic=key, difficulty_score=difficulty + 0.5)
    player = PupilClient.with_client(Client())
    player.sign_in(pupil.code)
    player.post()
    return player


def answer(player, correct=True):
    return player.post(**answer_fields(Progress.objects.get().attempt, correct))


def test_each_item_is_played_as_its_own_kind_of_task(player):
    steps = [player.page.step, *(answer(player).step for _item in range(4))]

    assert steps == ["entry", "order", "entry", "entry", "result"]
    assert [move.topic for move in Move.objects.order_by("turn")] == [*DIFFICULTIES, "add"]
    assert player.play_to("feedback").step == "feedback"


def test_its_end_is_booked_by_topic(player):
    answer(player)
    assert "Take a look" in answer(player, correct=False).words
    for _item in range(3):
        answer(player)

    scores = dict(Rating.objects.values_list("topic", "difficulty_score"))
    assert scores["add"] > 5.5
    assert scores["amount"] > 3.5
    assert scores["compare"] == 1.25
    assert not Rating.objects.filter(medal__gt=0).exists()
    tries = Tally.objects.exclude(skill="").values_list("topic", "tries", "right")
    assert sorted(tries) == [("add", 2, 2), ("amount", 1, 1), ("compare", 1, 0)]
    played = Round.objects.get()
    assert (played.topic, played.item_count, played.base_points) == ("", 4, 40)
    assert played.difficulty_bonus == round(6 * (4 * 1.3 + 2 * 1 + 4 * 1.3))


def test_every_page_about_play_takes_it(player, pupil, teacher, client_for):
    for _item in range(4):
        answer(player)
    staff, of_class = client_for(teacher), f"/admin/classrooms/classroom/{pupil.classroom_id}"
    of_pupil = f"/admin/classrooms/pupil/{pupil.pk}"

    for page in ["", "live/", "report/", "report/?format=csv", "parents/"]:
        assert staff.get(f"{of_class}/{page}").status_code == 200
    assert staff.get(f"{of_pupil}/report/?format=csv").status_code == 200
    assert "Comparing fractions" in staff.get(f"{of_pupil}/report/").text
    assert "Well played!" in player.post("/play/finish/").words
