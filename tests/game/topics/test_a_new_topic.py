"""A topic that is only registered works everywhere, with no edit outside its own module."""

from fractions import Fraction
from random import Random

import pytest
from django.test import Client
from django.utils import timezone

from game.checks import taking
from game.maths.expressions import OF, equation, operation
from game.maths.numbers import Number
from game.maths.problems import Problem
from game.models import Progress, Rating, UnitCheck
from game.tasks import Entry
from game.topics import topics
from game.topics.diagnosis import Mistake
from game.topics.topic import REGISTERED, Hint, Statement, Topic, register
from tests.answers import answer_fields, fields
from tests.player import PupilClient

HALF = Number.simplest(Fraction(1, 2))


def half_of(amount):
    problem = Problem(operation(HALF, OF, amount))
    return Entry(problem=problem, numbers=(Number(amount),), answer=Number(amount // 2))


def doubled(item):
    return [Number(2 * item.numbers[0].whole)]


class Halving(Topic):
    key = "halving"
    name = "Halving numbers"
    introduction = "Share it between two."
    sign = '<path d="M24 4v40"/>'
    place = 3.5
    terms = ("fraction",)
    skills = {"even": "Even numbers"}
    mistakes = (Mistake("doubles", "Doubles it", "Fold it.", "Half is less.", "fraction", doubled),)

    def tasks(self, difficulty):
        return ["entry"]

    def draw(self, task, difficulty, support, rng):
        return half_of(2 * rng.randint(1, 30 + difficulty))

    def example(self):
        return half_of(8)

    def prompt(self, item):
        return Statement("Halve it.", item.problem.math)

    def hint(self, item, response, mistake):
        return Hint(mistake.hint if mistake else "Share it between two.")

    def solution(self, item):
        return [Statement(math=equation(item.problem.math, item.answer))]

    def skill(self, item):
        return "even"


@pytest.fixture(autouse=True)
def _registered():
    topics()
    register(Halving)
    topics.cache_clear()
    yield
    REGISTERED.pop()
    topics.cache_clear()


@pytest.fixture
def player(pupil):
    player = PupilClient.with_client(Client())
    player.sign_in(pupil.code)
    return player


@pytest.fixture
def staff(teacher, client_for):
    return client_for(teacher)


@pytest.fixture
def of_class(classroom):
    return f"/admin/classrooms/classroom/{classroom.pk}"


def play_round(player):
    while player.page.step == "entry":
        player.post(**answer_fields(Progress.objects.get().attempt))


def test_it_has_its_sign_and_place_on_the_map_and_gives_medals(player, pupil, client_for):
    page = client_for(pupil).get("/topics/").text
    places = [
        page.index(f'name="topic" value="{key}"') for key in ("amount", "halving", "equivalent")
    ]
    assert places == sorted(places)
    assert Halving.sign in page

    pupil.lowest_difficulty = 3
    pupil.save()
    assert "Share it between two." in player.post("/topics/", topic="halving").words
    player.post()
    play_round(player)
    assert "You won the bronze medal!" in player.page.words


def test_its_mistake_gets_its_hint_and_reaches_the_reports(player, staff, of_class, time_machine):
    time_machine.move_to("2026-09-16T08:00Z", tick=False)
    player.post("/topics/", topic="halving")
    player.post()
    for _item in range(4):
        item = Progress.objects.get().attempt.item
        time_machine.shift(10)
        assert "Half is less." in player.post(**fields(item, doubled(item)[0])).words
        time_machine.shift(10)
        player.post(**fields(item, item.answer))

    assert Rating.objects.get().learner.memory[0].flagged
    report = staff.get(f"{of_class}/report/?topic=halving").text
    assert "Doubles it" in report
    assert "Even numbers" in report
    assert "Halving numbers" in staff.get(f"{of_class}/").text


def test_it_can_be_assigned(player, staff, of_class):
    form = {"topic": "halving", "amount": "1", "audience": "class"}
    assert staff.post(f"{of_class}/assign/", form).status_code == 302

    player.open()
    player.post()
    player.post()
    play_round(player)
    assert "Your assignment is done" in player.page.words


def test_it_can_be_printed(pupil, staff, of_class):
    form = {"topic": "halving", "difficulty": 2}
    assert "Halve it." in staff.post(f"{of_class}/worksheets/", form, follow=True).text


def test_a_check_has_a_problem_of_it_and_of_every_other_topic(classroom):
    taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))

    for part in UnitCheck.objects.get().problems.values():
        assert {each["item"]["topic"] for each in part} == set(topics())
