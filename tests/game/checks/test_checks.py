import json
import re
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Classroom
from config.operations.privacy.export import export_pupil
from game.checks import taking
from game.checks.results import Results
from game.models import CheckAnswer, Move, Part, UnitCheck
from game.playing.ratings import set_open_topics
from game.tasks import Placing
from leaderboard import scoring
from tests.answers import fields
from tests.factories import ClassroomFactory, PupilFactory
from tests.markup import values_of

PROBLEM = "/check/problem/"


@pytest.fixture
def check(classroom):
    """Of 15 problems."""
    set_open_topics(classroom=classroom, keys=["parts", "line", "reduce", "add"])
    return taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))


@pytest.fixture
def page(classroom):
    return reverse("admin:class_checks", args=[classroom.pk])


def right_answer(pupil, client):
    """The form of the pupil's next problem, filled in."""
    item = taking.check_progress_of(pupil).problem.asked
    answer = next(filter(item.is_right, item.places)) if isinstance(item, Placing) else item.answer
    [turn] = values_of(client.get(PROBLEM).text, "turn")
    return {"turn": turn, **fields(item, answer)}


def takes(pupil, right, stop_at=None):
    for number in range(stop_at or taking.check_progress_of(pupil).size):
        check_progress = taking.check_progress_of(pupil)
        response = check_progress.problem.item.answer if number < right else None
        taking.record_answer(check_progress=check_progress, response=response, now=timezone.now())


def test_a_pupil_is_offered_the_check_and_takes_it_without_points(check, pupil, client_for):
    client = client_for(pupil)
    assert all('href="/check/"' in client.get(url).text for url in ("/play/", "/topics/"))
    assert "It is no grade" in client.get("/check/").text
    for _ in range(15):
        assert client.post(PROBLEM, right_answer(pupil, client)).url == PROBLEM
    assert list(pupil.check_answers.values_list("correct", flat=True)) == [True] * 15
    assert "Done!" in client.get(PROBLEM, follow=True).text
    assert 'href="/check/"' not in client.get("/topics/").text
    assert (scoring.standing_of(pupil).score, Move.objects.count()) == (0, 0)


def test_a_wrong_answer_gets_no_hint_and_no_second_try(classroom, pupil, client_for):
    set_open_topics(classroom=classroom, keys=["add"])
    taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))
    client = client_for(pupil)
    right = right_answer(pupil, client)
    answer = client.post(
        PROBLEM, {"turn": right["turn"], "whole": 99}, headers={"HX-Request": "true"}
    )
    assert "Problem 2 of 15" in answer.text
    assert not re.search("hint|Points|<html", answer.text)
    client.post(PROBLEM, right)
    assert list(pupil.check_answers.values_list("response", "correct")) == [("99", False)]


def test_an_unreadable_answer_is_none_but_not_knowing_is_one(check, pupil, client_for):
    client = client_for(pupil)
    turn = {"turn": right_answer(pupil, client)["turn"]}
    assert client.post(PROBLEM, turn).context["form"].non_field_errors()
    assert not pupil.check_answers.exists()
    for _twice in range(2):
        client.post(PROBLEM, turn | {"skip": "yes"})
    assert list(pupil.check_answers.values_list("response", "correct")) == [("", False)]


def test_a_form_counts_only_for_its_own_pupil_and_part(check, classroom, pupil, client_for):
    client = client_for(pupil)
    form = right_answer(pupil, client)
    client_for(PupilFactory(classroom=classroom)).post(PROBLEM, form)
    taking.open_part(check=check, part=Part.AFTER)
    client.post(PROBLEM, form)
    taking.close_checks(classroom=classroom)
    assert "No check is open" in client.post(PROBLEM, form, follow=True).text
    assert not CheckAnswer.objects.exists()


def test_the_teacher_opens_and_closes_the_parts(page, pupil, teacher, client_for):
    client = client_for(teacher)
    assert "It is no grade" in client.get(page).text
    client.post(page, {"do": "new"})
    assert taking.check_progress_of(pupil) is None
    client.post(page, {"do": "before", "latest": UnitCheck.objects.get().pk})
    takes(pupil, 3)
    # A second tab, from before there was a check.
    assert "Something changed" in client.post(page, {"do": "new"}, follow=True).text
    latest = UnitCheck.objects.get().pk
    [asking] = re.findall('<details id="second">.*?</details>', client.get(page).text, re.DOTALL)
    assert "only once" in asking
    assert client.get(page).text.count('value="after"') == asking.count('value="after"') == 1
    for action, part in ("after", "after"), ("close", ""), ("before", "before"), ("x", "before"):
        client.post(page, {"do": action, "latest": latest})
        assert UnitCheck.objects.get().open_part == part
    assert taking.check_progress_of(pupil).done
    for _twice in range(2):
        client.post(page, {"do": "new", "latest": UnitCheck.objects.latest("pk").pk})
    assert list(UnitCheck.objects.values_list("open_part", flat=True)) == ["", ""]
    assert "3 of " in client.get(page, {"check": latest}).text


def test_the_class_is_compared_on_those_who_took_both(check, classroom, page, teacher, client_for):
    ada, bo, cy = pupils = [PupilFactory(classroom=classroom, name=n) for n in ("Ada", "Bo", "Cy")]
    takes(ada, 3)
    takes(bo, 0)
    assert Results(check, pupils).total.before.percent == 10
    taking.open_part(check=check, part=Part.AFTER)
    takes(ada, 9)
    takes(bo, 2, stop_at=2)
    takes(cy, 12)
    results = Results(check, pupils)
    assert [score.percent for score in results.total] == [20, 60]
    assert [line.scores.change for line in results.by_pupil] == [6, None, None]
    assert sum(scores.change for _topic, scores in results.by_topic) == 6
    client = client_for(teacher)
    assert all(words in client.get(page).text for words in ("+6", "At problem 3"))
    assert "Ada;3;9;1;3;" in client.get(page, {"format": "csv"}).text


def test_the_mistakes_in_a_problem_are_named(classroom, pupil):
    set_open_topics(classroom=classroom, keys=["add"])
    check = taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))
    while not (check_progress := taking.check_progress_of(pupil)).done:
        across = check_progress.problem.topic.showing("works_across", check_progress.problem.item)
        taking.record_answer(
            check_progress=check_progress, response=next(iter(across), None), now=timezone.now()
        )
    named = [first.mistakes for first, _second in Results(check, [pupil]).by_problem]
    assert {(m.key, count) for found in named for m, count in found} == {("works_across", 1)}


def test_a_pupil_who_has_moved_is_not_shown(check, pupil, page, teacher, client_for):
    takes(pupil, 3)
    pupil.classroom = ClassroomFactory(school=pupil.school)
    pupil.save()
    assert pupil.name not in client_for(teacher).get(page).text
    assert taking.check_progress_of(pupil) is None


def test_the_export_has_each_answer_with_its_problem(check, pupil):
    takes(pupil, 1, stop_at=2)
    rows = json.loads("".join(export_pupil(pupil)))["records"]["game.checkanswer"]
    assert [row["problem"] for row in rows] == check.problems["before"][:2]
    assert [row["correct"] for row in rows] == [True, False]


@pytest.mark.parametrize("size", [1, 6])
def test_the_number_of_queries_is_fixed(
    check, classroom, page, teacher, client_for, django_assert_max_num_queries, size
):
    for pupil in PupilFactory.create_batch(size, classroom=classroom):
        takes(pupil, 5, stop_at=11)
    for person, url, most in (teacher, page, 17), (pupil, PROBLEM, 4):
        client = client_for(person)
        with django_assert_max_num_queries(most):
            assert client.get(url).status_code == 200


def test_an_archived_class_opens_no_check_but_keeps_its_results(check, page, teacher, client_for):
    Classroom.objects.update(archived_at=timezone.now())
    client = client_for(teacher)
    for action in "close", "after", "new":
        shown = client.post(page, {"do": action, "latest": check.pk}, follow=True)
        assert ("is archived, so its pupils" in shown.text) == (action != "close")
    assert list(UnitCheck.objects.values_list("pk", "open_part")) == [(check.pk, "")]


def test_a_problem_can_be_swapped_until_the_check_is_in_use(check, page, teacher, client_for):
    def swapped(number):
        before = UnitCheck.objects.get().problems
        client_for(teacher).post(page, {"swap": number, "latest": check.pk})
        after = UnitCheck.objects.get().problems
        return [
            (part, n)
            for part in Part.values
            for n in range(15)
            if before[part][n] != after[part][n]
        ]

    assert swapped(0) == []
    taking.close_checks(classroom=check.classroom)
    assert swapped(0) == [("before", 0), ("after", 0)]
    assert swapped(15) == []


def test_a_parallel_class_takes_the_same_check_but_no_strangers(
    check, teacher, colleague, client_for
):
    for staff, expected in (teacher, [check.problems]), (colleague, []):
        parallel = ClassroomFactory(school=staff.school, teachers=[staff])
        client_for(staff).post(
            reverse("admin:class_checks", args=[parallel.pk]), {"copy": check.pk}
        )
        assert list(parallel.unit_checks.values_list("problems", flat=True)) == expected


def test_the_results_sort_and_offer_practice(check, classroom, page, teacher, client_for):
    ada, bo, _cy = (PupilFactory(classroom=classroom, name=n) for n in ("Ada", "Bo", "Cy"))
    takes(ada, 15)
    takes(bo, 0)
    for sort, names in ("before", "Bo Ada Cy"), ("-add", "Ada Bo Cy"), ("-name", "Cy Bo Ada"):
        response = client_for(teacher).get(page, {"sort": sort})
        assert [line.pupil.name for line in response.context["lines"]] == names.split()
    assert values_of(response.text, "mistake") == ["parts", "line", "reduce", "add"]
    assert set(values_of(response.text, "pupil")) == {str(bo.pk)}
