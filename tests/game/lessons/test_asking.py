"""Asking the class, through the teacher's, the projector's and the pupils' pages."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from classrooms.pupils import move_pupils, remove_pupil
from config.operations.privacy.retention import apply_retention
from game.lessons import pulse
from game.marking import read
from game.models import AskedProblem, Assignment, ClassAnswer, Move, ProblemSet, Round
from game.topics import topics
from tests.factories import ClassroomFactory, PupilFactory
from tests.markup import hidden_fields
from tests.player import Page
from tests.rounds import put_at


class Teacher:
    def __init__(self, client, classroom):
        self.client = client
        self.own = reverse("admin:class_ask", args=[classroom.pk])
        self.projector = reverse("admin:class_ask_projector", args=[classroom.pk])

    def ask(self, problem, **fields):
        return self.client.post(self.own, {"problem": problem, **fields}, follow=True).text

    def press(self, **button):
        data = {"asked": AskedProblem.objects.order_by("pk").last().pk, **button}
        return Page(self.client.post(self.projector, data, follow=True).text)

    def sees(self, page):
        return Page(self.client.get(page).text)


@pytest.fixture
def teaching(client_for, teacher, classroom, clock):
    return Teacher(client_for(teacher), classroom)


@pytest.fixture
def answer(player_for, classroom):
    def as_a_new_pupil(name, **fields):
        player = player_for(PupilFactory(classroom=classroom, name=name))
        player.open("/lesson/")
        player.post("/lesson/", **fields)
        return player

    return as_a_new_pupil


def heard(classroom):
    pulse._states.cache_clear()
    return Client().get(pulse.address_for(classroom.pk)).text


def test_the_projector_counts_then_shows_answers_and_never_a_name(teaching, answer, classroom):
    teaching.ask("1/2 + 1/3")
    for name, top, bottom in [("Anna", 2, 5), ("Bo", 2, 5), ("Cille", 10, 12)]:
        player = answer(name, numerator=top, denominator=bottom)
    answer("Dan", skip="yes")
    assert "That's right!" not in player.page.words
    before = teaching.sees(teaching.projector)
    assert "4 have answered" in before.words
    assert "<mn>5</mn>" not in before.text

    shown = teaching.press(slide=1)
    assert 'value="2"' in shown.text.partition("<progress")[2].partition(">")[0]
    own = teaching.sees(teaching.own)
    assert "Anna, Bo" in own.words
    practise = hidden_fields(own.text[own.text.index('class="no-print" method') :])
    topic, key = practise["mistake"].split()
    assert str(topics()[topic].mistake(key).hint) in shown.words
    assert not any(name in shown.text for name in ["Anna", "Cille", "Dan"])
    assert "That's right!" in player.open("/lesson/").words
    assert Move.objects.count() == Round.objects.count() == 0

    teaching.client.post(reverse("admin:class_practise", args=[classroom.pk]), practise)
    assert Assignment.objects.get().mistake == key


def test_the_solution_comes_a_step_at_each_press(teaching):
    teaching.ask("1/2 + 1/3")
    assert "Right answer" not in teaching.press(slide=2).words
    assert "Right answer" in teaching.press(slide=99).words
    teaching.press(slide=0)
    assert AskedProblem.objects.get().slide > 1


@pytest.mark.parametrize(
    ("problem", "fields"),
    [
        ("3/7 ? 4/9", {"option": 0}),
        ("order 2/3; 0,6; 5/8", {"rank0": 2, "rank1": 0, "rank2": 1}),
        ("0,5 + 1/4", {"number": "0,75"}),
        ("1/2 of 3/4", {"number": "3/8"}),
        ("5/6 as a decimal", {"number": "0,83"}),
        ("2/3 = ?/9", {"number": "6"}),
    ],
)
@pytest.mark.any_database
def test_every_kind_of_problem_can_be_asked(teaching, answer, problem, fields):
    teaching.ask(problem)
    player = answer("Anna", **fields)
    assert teaching.press(slide=1).text.count("<progress") == 1
    assert "That's right!" in player.open("/lesson/").words
    assert "Right answer" in teaching.press(slide=99).words
    teaching.press(twin="yes")
    assert player.open("/lesson/").step


def test_only_a_first_answer_in_time_to_the_present_problem_counts(teaching, player_for, pupil):
    teaching.ask("2/5 of 30")
    player = player_for(pupil)
    first = player.open("/lesson/")
    assert "Type a number." in player.post("/lesson/", number="many").words
    for number in ["6", "12"]:
        player.page = first
        player.post("/lesson/", number=number)
    teaching.ask("2/5 of 40")
    player.page = first
    assert player.post("/lesson/", number="12").step == "entry"
    teaching.press(slide=1)
    assert "Look at the board" in player.post("/lesson/", number="16").words
    assert [one.response for one in ClassAnswer.objects.all()] == ["6"]


def test_a_problem_that_cannot_be_read_is_kept_with_the_reason(teaching):
    page = teaching.ask("1/2 +", words="<b>Pizza</b>")
    assert "Expected a number at the end." in page
    assert "&lt;b&gt;Pizza" in page
    assert not AskedProblem.objects.exists()


def test_a_teachers_words_stay_text(teaching, answer):
    pages = [teaching.ask("1/2 of 8", words="<i>Pizza</i>"), answer("Anna", number="4").page.text]
    for page in [*pages, teaching.sees(teaching.projector).text]:
        assert "&lt;i&gt;Pizza" in page
        assert "<i>Pizza" not in page


def test_a_word_problem_is_asked_as_its_set_would_ask_it(teaching, answer):
    teaching.ask("2/5 of 30", words="Sam spends 2/5 of his 30 coins. How many?", unit="mønter")
    player = answer("Anna", number="")
    for page in (player.page, teaching.sees(teaching.projector)):
        assert "Sam spends" in page.words
        assert "<mn>30</mn>" not in page.text
    assert "mønter" in player.page.words
    teaching.press(slide=1)
    assert "<mn>30</mn>" in teaching.press(slide=2).text


def test_the_pulse_tells_only_its_own_class(teaching, classroom, clock, django_assert_num_queries):
    other, states = ClassroomFactory(school=classroom.school), [heard(classroom)]
    teaching.ask("1/2 + 1/3")
    states.append(heard(classroom))
    with django_assert_num_queries(0):
        assert Client().get(pulse.address_for(other.pk)).text == ""
    teaching.press(slide=1)
    states.append(heard(classroom))
    assert len(set(states)) == 3
    unsigned = Client().get(f"/pulse/{classroom.pk}:wrong", follow=True)
    assert states[-1] not in unsigned.text
    clock.shift(timedelta(minutes=20))
    assert heard(classroom) == ""


def test_only_a_class_whose_teacher_may_ask_listens_closely(teaching, classroom, clock):
    other = ClassroomFactory(school=classroom.school)

    def next_pulse(of):
        pulse._states.cache_clear()
        return Client().get(pulse.address_for(of.pk))["Next-Pulse"]

    assert next_pulse(classroom) == "5000"
    for page in (teaching.own, teaching.projector):
        for _minute in range(6):
            teaching.client.get(page, {"seen": "none"})
            clock.shift(60)
            assert (next_pulse(classroom), next_pulse(other)) == ("1250", "5000")
        clock.shift(timedelta(minutes=4))
        assert next_pulse(classroom) == "5000"
    teaching.ask("1/2 + 1/3")
    clock.shift(timedelta(minutes=19))
    assert next_pulse(classroom) == "1250"


def test_a_round_waits_with_its_clock_stopped(teaching, player_for, pupil, clock):
    put_at(pupil, "add", *topics()["add"].items_for(read("1/2 + 1/4")))
    player = player_for(pupil)
    clock.shift(4)
    for problem in ["1/2 + 1/3", "1/2 + 1/5", "1/2 + 1/7"]:
        teaching.ask(problem)
        assert 'data-state="" >' in player.open().text
        clock.shift(timedelta(minutes=15))
        player.open("/lesson/")
        player.post("/lesson/", skip="yes")
    teaching.press(end="yes")
    clock.shift(2 + 3)
    assert player.open("/lesson/").step == "entry"
    player.post(numerator="3", denominator="4")
    assert Round.objects.get().seconds == 7


def test_old_problems_go_with_their_answers(teaching, answer, clock, settings):
    teaching.ask("1/2 of 8")
    answer("Anna", number="4")
    clock.shift(settings.KEEP_MOVES + timedelta(days=1))
    assert apply_retention()["Old problems asked of a class erased"] == 1
    assert not ClassAnswer.objects.exists()


@pytest.mark.parametrize("asked", [{"topic": key} for key in topics()] + [{"problem": "2/5 af 30"}])
def test_a_solution_is_shown_step_by_step(teaching, classroom, asked):
    def page(step):
        address = reverse("admin:class_show", args=[classroom.pk])
        return teaching.client.get(address, asked | {"step": step}).text

    assert 'class="steps"' not in page("nonsense")
    assert page(1).partition('class="steps"')[2].count("<li>") == 1
    assert "Right answer" in page(99)


def test_a_sets_problems_are_asked_from_the_same_page(teaching, teacher, colleague):
    own, private = (
        ProblemSet.objects.create(school=staff.school, teacher=staff, name=text, text=text)
        for staff, text in [(teacher, "Skriv 3/4 som decimaltal"), (colleague, "1/2 + 1/9")]
    )
    assert "1/9" not in teaching.sees(f"{teaching.own}?set={private.pk}").text
    address = f"{teaching.own}?set={own.pk}"
    fields = hidden_fields(teaching.sees(address).text.partition("set-preview")[2])
    assert teaching.client.post(address, fields).url == address
    assert AskedProblem.objects.get().item.problem == read(own.text)


def test_a_pupil_who_has_left_the_class_is_neither_named_nor_counted(teaching, answer, classroom):
    teaching.ask("1/2 + 1/3")
    for name in "Anna", "Moved", "Removed":
        answer(name, numerator=2, denominator=5)
    remove_pupil(pupil=classroom.pupils.get(name="Removed"))
    elsewhere = ClassroomFactory(school=classroom.school)
    move_pupils(pupils=[classroom.pupils.get(name="Moved")], to=elsewhere)
    own = teaching.sees(teaching.own).words
    assert "Anna" in own
    assert "Moved" not in own
    assert "1 has answered" in teaching.sees(teaching.projector).words
