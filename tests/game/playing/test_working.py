"""Showing one's steps in the game, through the plain forms."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from game.marking import read
from game.models import Move, Progress, Rating, Round
from game.playing import features
from game.tasks import storage
from game.topics import topics
from tests.factories import PupilFactory
from tests.rounds import put_at


def adding(text):
    (item,) = topics()["add"].items_for(read(text))
    return item


@pytest.fixture
def at_sums(player_for, classroom):
    def begin(*sums, steps=True):
        pupil = PupilFactory(classroom=classroom)
        put_at(pupil, "add", *map(adding, sums))
        player = player_for(pupil)
        if steps:
            player.post(steps="show")
        return player

    return begin


def kinds(move):
    return [line.kind for line in storage.load_lines(move.working)]


def test_a_step_is_shown_stacked_and_is_no_move(at_sums):
    player = at_sums("1/2 + 1/3")
    page = player.post(line="3/6+2/6")
    assert "That step holds." in page.words
    assert "<mfrac><mn>3</mn><mn>6</mn></mfrac>" in player.open().text
    assert not Move.objects.exists()
    assert player.post(line="5/6").step == "result"
    assert kinds(Move.objects.get(correct=True, first_try=True)) == ["holds", "holds"]


def test_a_wrong_step_gets_its_own_hint_and_the_right_ones_stay(at_sums, clock):
    player = at_sums("1/2 + 1/3")
    player.post(line="3/6 + 2/6")
    page = player.post(line="5/12")
    miss = Move.objects.get()
    assert kinds(miss) == ["holds", "wrong"]
    assert str(topics()["add"].mistake(miss.mistake).hint) in page.words
    assert page.text.count('<li class="holds">') == page.text.count('<li class="wrong">') == 1


def test_a_right_end_does_not_excuse_a_wrong_step(at_sums):
    assert at_sums("1/2 + 1/3").post(line="1/6 + 1/6 = 5/6").step == "entry"
    assert not Move.objects.get().correct


def test_wrong_steps_cost_no_more_than_one_wrong_answer(at_sums):
    direct = at_sums("1/2 + 1/3", steps=False)
    direct.post(numerator="2", denominator="5")
    direct.post(numerator="5", denominator="6")
    player = at_sums("1/2 + 1/3")
    for line in ["1/6 + 1/6", "3/6 + 1/6", "2/6 + 2/6", "3/6 + 2/6", "5/6"]:
        player.post(line=line)
    assert len({one.points for one in Round.objects.all()}) == 1
    assert Move.objects.count() == 4


def test_slow_steps_pay_as_much_as_a_quick_answer_and_leave_the_baseline(at_sums, clock):
    direct = at_sums("1/2 + 1/3", steps=False)
    clock.shift(3)
    direct.post(numerator="5", denominator="6")
    player = at_sums("1/2 + 1/3")
    for line in ["3/6 + 2/6", "5/6"]:
        clock.shift(280)
        player.post(line=line)
    quick, slow = Round.objects.order_by("pk")
    assert slow.points == quick.points
    assert slow.speed_bonus > 0
    assert Rating.objects.get(pupil=slow.pupil).learner.baseline == 40


def test_an_answer_alone_is_timed_as_ever(at_sums, clock):
    player = at_sums("1/2 + 1/3")
    clock.shift(100)
    player.post(line="5/6")
    assert (Round.objects.get().speed_bonus, Move.objects.get().working) == (0, None)


def test_the_next_step_is_given_but_never_the_answer(at_sums):
    player = at_sums("1/2 + 1/3", "1/2 + 1/5")
    for _ in range(4):
        page = player.post(steps="next")
    assert "The last step is yours." in page.words
    assert "<mn>5</mn>" not in page.text
    page = player.post(line="5/6")
    assert kinds(Move.objects.get(correct=True, first_try=True)) == ["given", "given", "holds"]
    assert "<li class" not in page.text
    assert 'name="line"' in page.text


@pytest.mark.parametrize("line", ["", "<b>", "1/", "1/0", "9" * 500, "1/2 + 1/3", "1 - 2", "?"])
def test_what_is_no_step_comes_back_with_advice(at_sums, line):
    page = at_sums("1/2 + 1/3").post(line=line)
    assert 'class="how-to"' in page.text
    assert not Move.objects.exists()
    assert not Progress.objects.get().notes.working


def test_a_step_that_is_sent_twice_counts_once(at_sums):
    player = at_sums("1/2 + 1/3")
    first = player.page
    player.post(line="3/6 + 2/6")
    player.page = first
    assert "didn't count" not in player.post(line="3/6 + 2/6").words
    assert len(Progress.objects.get().notes.lines) == 1


def test_required_steps_come_before_the_answer(player_for, pupil, monkeypatch):
    deal = topics()["add"].dealt([adding("1/2 + 1/3"), adding("1/5 + 2/5")], 1, support=False)
    chosen = replace(features.NextRound("add", deal=deal), steps_required=True)
    monkeypatch.setattr(features, "CHOOSERS", [lambda *args, **kwargs: chosen])
    player = player_for(pupil)
    assert "Only the answer" not in player.post().words
    assert "Write a step before the answer." in player.post(line="5/6").words
    player.post(numerator="5", denominator="6")
    assert not Move.objects.exists()
    player.post(line="3/6 + 2/6")
    player.post(line="5/6")
    # The second has no step before its answer.
    assert player.post(numerator="3", denominator="5").step == "result"


def test_the_choice_lasts_into_the_next_round(at_sums, monkeypatch):
    monkeypatch.setattr(type(topics()["add"]), "tasks", lambda self, difficulty: ["entry"])
    player = at_sums("1/2 + 1/3")
    player.post(line="5/6")
    assert 'name="line"' in player.play_to("entry").text
    assert 'name="numerator"' in player.post(steps="hide").text


def test_the_report_shows_the_steps_with_the_wrong_one_marked(at_sums, client_for, teacher):
    player = at_sums("1/2 + 1/3")
    for line in ["3/6 + 2/6", "5/12", "5/6"]:
        player.post(line=line)
    address = reverse("admin:pupil_report", args=[Round.objects.get().pupil_id])
    shown = client_for(teacher).get(address).text.partition("Latest steps")[2]
    assert re.findall('<li class="(.+?)">', shown.partition("</section>")[0]) == [
        "holds",
        "wrong",
        "holds",
    ]
    assert str(topics()["add"].mistake("works_across").name) in shown


@pytest.mark.parametrize(
    ("lines", "stops_the_clock"),
    [
        (["5/6 + 0", "5/6"], False),
        (["5/6 + 1 - 1 = 5/6"], False),
        (["5/6 = 5/6"], False),
        (["1/3 + 1/2", "5/6"], False),
        (["(1/2 + 1/3) * 1", "5/6"], False),
        (["1/2 = 1/2", "5/6"], False),
        (["2/5", "5/6"], False),
        (["1/2 = 3/6", "5/6"], True),
        (["3/6 + 2/6 = 5/6"], True),
    ],
)
def test_a_token_step_is_timed_like_an_answer_alone(at_sums, clock, lines, stops_the_clock):
    player = at_sums("1/2 + 1/3")
    for line in lines:
        clock.shift(100)
        player.post(line=line)
    assert bool(Progress.objects.get().notes.result.on_steps) == stops_the_clock
    assert bool(Round.objects.get().speed_bonus) == stops_the_clock
    assert Move.objects.get(correct=True).working
