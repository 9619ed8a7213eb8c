"""Skills, review, what differs for some pupils, the class's table, and an assignment's link."""

from datetime import date, timedelta
from itertools import pairwise

import pytest
from django.test import Client
from django.urls import reverse

from classrooms.models import Pupil
from game.assignments import assigning, statuses
from game.assignments.assigning import Adaptation
from game.models import Assignment, PupilGroup, Worksheet
from game.paper.layout import pages_of
from game.playing.ratings import difficulty_in, open_topics
from game.tasks import storage
from game.topics import topics
from tests.classrooms.admin.helpers import form_on
from tests.factories import PupilFactory
from tests.game.assignments.conftest import row_of, url, words

TODAY = date(2026, 9, 16)
USUAL = {"topic": "add", "amount": "5", "audience": "class"}
PLAYERS = "/admin/leaderboard/player/"


@pytest.fixture
def group(classroom, pupil):
    group = PupilGroup(classroom=classroom, name="Blue")
    assigning.save_group(group=group, pupils=[pupil])
    return group


def skills_met(pupil):
    items = [storage.load_item(move.item_data) for move in pupil.moves.all()]
    return {topics()[item.topic].skill(item) for item in items}


def test_homework_keeps_to_its_skills_and_only_such_rounds_count(
    staff, classroom, pupil, classmate, play
):
    address = url("new_assignment", classroom)
    assert "<math" in staff.get(address).text
    staff.post(address, USUAL | {"skills": ["add unlike", "add related", "line to_one"]})
    assignment = Assignment.objects.get()
    assert assignment.skills == ["related", "unlike"]
    play(pupil, 2, assignment=assignment)
    play(classmate, 1, topic="add")
    assert skills_met(pupil) == {"related", "unlike"}
    assert (row_of(assignment, pupil).rounds, row_of(assignment, classmate).rounds) == (2, 0)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"skills": ["add like"], "amount": "medal3"}, "A medal is won in a whole topic"),
        ({"topic": "review", "amount": "medal1"}, "A medal is won in a whole topic"),
        ({"topic": "review", "reviewed": ["add"]}, "Tick two or more"),
        ({"skills": ["add nonsense"]}, "valid choice"),
    ],
)
def test_what_cannot_be_played_is_refused(staff, classroom, wrong, message):
    assert message in words(staff.post(url("new_assignment", classroom), USUAL | wrong))
    assert not Assignment.objects.exists()


@pytest.mark.parametrize("chosen", [["line", "add"], []])
def test_review_is_given_played_and_printed(staff, classroom, pupil, play, chosen):
    form = USUAL | {"topic": "review", "reviewed": chosen, "amount": "2"}
    staff.post(url("new_assignment", classroom), form)
    review = Assignment.objects.get()
    play(pupil, 2, assignment=review)
    assert row_of(review, pupil).done
    assert set(pupil.moves.values_list("topic", flat=True)) == set(chosen or ["parts", "line"])
    assert "Review" in words(staff.get(url("assignment_table", review)))

    page = staff.post(url("class_worksheets", classroom), {"assignment": review.pk}, follow=True)
    [sheet] = pages_of(Worksheet.objects.get())
    keys = [exercise.problem.topic.key for exercise in sheet.exercises]
    assert len(keys) == 10
    assert all(one != other for one, other in pairwise(keys))
    assert "Review Name: Åse Sample" in words(page)


def test_the_plans_missed_reviews_are_one_card_and_one_lot_of_rounds(assign, pupil, play):
    reviews = [
        assign("", kind_key="review", reviewed=["line", "add"], planned=True, due_on=day)
        for day in (TODAY - timedelta(7), TODAY)
    ]
    Pupil.objects.update(created_at=pupil.created_at - timedelta(9))
    pupil.refresh_from_db()
    assert [status.assignment for status in statuses.shown_to(pupil)] == reviews[1:]
    play(pupil, 2, assignment=reviews[1])
    assert [row_of(review, pupil).state for review in reviews] == ["done_late", "done"]


def adapting(**fields):
    return {f"adapt-{name}": value for name, value in fields.items()}


def test_a_group_has_its_own_amount_skill_and_support_in_the_one_assignment(
    staff, assign, classroom, group, pupil, classmate, play
):
    assignment = assign("add", rounds=5, skills=["unlike"])
    adapted = adapting(audience=group.pk, amount="2", skills=["add like"], support="True")
    page = words(staff.post(url("assignment_table", assignment), adapted, follow=True))
    assert "2 rounds · Same denominator · With support" in page
    for one in pupil, classmate:
        play(one, 2, assignment=assignment)
    assert (row_of(assignment, pupil).done, row_of(assignment, classmate).done) == (True, False)
    assert (skills_met(pupil), skills_met(classmate)) == ({"like"}, {"unlike"})
    assert [set(one.rounds.values_list("support", flat=True)) for one in (pupil, classmate)] == [
        {True},
        {False},
    ]

    staff.post(url("class_worksheets", classroom), {"assignment": assignment.pk})
    printed = {
        page.pupil: {topics()["add"].skill(one.problem.item) for one in page.exercises}
        for page in pages_of(Worksheet.objects.get())
    }
    assert printed == {pupil: {"like"}, classmate: {"unlike"}}

    staff.post(url("assignment_table", assignment), adapting(audience=group.pk))
    assert (row_of(assignment, pupil).goal, row_of(assignment, pupil).rounds) == (5, 2)


def test_giving_a_group_fewer_rounds_adapts_the_classs_and_adds_no_card(
    staff, assign, classroom, group, pupil, classmate
):
    assignment = assign("add", rounds=5, due_on=TODAY + timedelta(4))
    fewer = USUAL | {"amount": "3", "audience": group.pk}
    assert "It was adapted" in words(
        staff.post(url("new_assignment", classroom), fewer, follow=True)
    )
    assert [status.goal for status in statuses.shown_to(pupil)] == [3]
    assert row_of(assignment, classmate).goal == 5

    staff.post(url("new_assignment", classroom), fewer | {"starts_on": TODAY + timedelta(5)})
    assert Assignment.objects.count() == 2


def test_it_can_be_carried_through_the_rest_of_the_plan(staff, assign, group, pupil):
    earlier, this, later = (
        assign(key, rounds=5, planned=True, starts_on=TODAY + timedelta(days))
        for key, days in [("parts", -7), ("line", 0), ("add", 7)]
    )
    review = assign("", kind_key="review", planned=True, starts_on=TODAY)
    staff.post(
        url("assignment_table", this), adapting(audience=group.pk, amount="3", rest_of_plan="on")
    )
    assert [row_of(one, pupil).goal for one in (earlier, this, later, review)] == [5, 3, 3, 2]


def test_the_classs_table_has_every_state_and_downloads(staff, assign, classroom, pupil, play):
    done, begun, _not_begun = assign("line"), assign("parts", rounds=3), assign("mixed")
    late, excused = (assign(key, due_on=TODAY - timedelta(1)) for key in ("add", "divide"))
    assign("percent", starts_on=TODAY + timedelta(1))
    assign("amount", pupils=[PupilFactory(classroom=classroom, name="=Bo")])
    Pupil.objects.update(created_at=late.created_at - timedelta(9))
    assigning.adapt(assignment=excused, pupils=[pupil], adaptation=Adaptation(excused=True))
    play(pupil, 2, assignment=done)
    play(pupil, 1, assignment=begun)
    assert excused not in [status.assignment for status in statuses.shown_to(pupil)]

    address = f"/admin/game/assignment/?classroom={classroom.pk}"
    assert "1 / 4 ✓ Done ◐ Begun 1/3 ○ Not begun ! Late – Excused" in words(staff.get(address))
    lines = staff.get(f"{address}&format=csv").text.splitlines()
    assert lines[2] == "Åse Sample;1;1;Done;Begun (1/3);Not begun;Late;Excused;"
    assert lines[1].startswith("'=Bo;")
    assert "1 of 4 done" in words(staff.get(url("pupil_report", pupil)))
    sums = "Done: 1 · Begun: 1 · Not begun: 1 · Late: 1 · Excused: 1"
    assert sums in words(staff.get(url("parents_sheet", pupil)))


def test_a_groups_bounds_hold_in_one_topic(staff, classroom, group, pupil, classmate, play):
    address = f"{PLAYERS}?classroom={classroom.pk}&memberships__group={group.pk}"
    assert [row.pk for row in staff.get(address).context["cl"].result_list] == [pupil.pk]
    form = {"action": "support", "_selected_action": [pupil.pk], "confirmed": "yes", "topic": "add"}
    staff.post(address, form | {"lowest_difficulty": 4, "highest_difficulty": 4})
    assert "Nothing was saved" in words(staff.post(address, form | {"highest_difficulty": 3}))
    play(pupil, 3, topic="add")
    play(pupil, 1, topic="reduce")
    assert list(pupil.rounds.order_by("pk").values_list("difficulty", flat=True)) == [4, 4, 4, 1]
    assert "Adding and subtracting: 4–4" in words(staff.get(url("class_page", classroom)))

    staff.post(address, form | {"lowest_difficulty": 0, "highest_difficulty": 0})
    assert Pupil.objects.get(pk=pupil.pk).topic_bounds == {}


def test_a_classs_bounds_hold_in_one_topic_unless_the_pupil_has_their_own(
    staff, classroom, pupil, classmate
):
    address = url("classrooms_classroom_change", classroom)
    form = form_on(staff.get(address)) | {"topics": ["add"], "add_lowest": 6}
    assert "at least one topic" in words(staff.post(address, form | {"topics": []}))
    assert staff.post(address, form | {"teachings-0-until": "never"}).status_code == 200
    assert not classroom.closed_topics.exists()
    assert "can't be above" in words(staff.post(address, form | {"add_highest": 5}))
    staff.post(address, form)
    Pupil.objects.filter(pk=classmate.pk).update(highest_difficulty=3)
    pupils = Pupil.objects.order_by("pk")
    assert [difficulty_in(key, one) for one in pupils for key in ("add", "line")] == [6, 1, 3, 1]
    assert list(open_topics(classroom)) == ["add"]


def test_a_link_leads_through_sign_in_to_the_assignment(staff, assign, pupil):
    assign("line")
    assignment = assign("add")
    link, browser = reverse("assignment_link", args=[assignment.pk]), Client()
    assert link in staff.get(url("assignment_table", assignment)).text
    assert staff.get(url("assignment_table", assignment) + "?qr").content.startswith(b"\x89PNG")
    sign_in = browser.get(link).url
    page = words(browser.post(sign_in, {"code": pupil.code}, follow=True))
    assert "Adding and subtracting" in page
    assert str(topics()["line"].name) not in page


def test_a_link_shows_nothing_to_anyone_else(assign, classmate, pupil, client_for):
    links = [
        reverse("assignment_link", args=[number])
        for number in (assign("add", [classmate]).pk, assign(closed=True).pk, 10**30)
    ]
    assert {client_for(pupil).get(link).url for link in links} == {"/topics/"}
    assert {Client().get(link).url.partition("?")[0] for link in links} == {"/"}


@pytest.mark.parametrize("elsewhere", ["//example.org/", "https://example.org/", "/\\example.org/"])
def test_signing_in_never_leads_off_the_site(pupil, elsewhere):
    address = reverse("sign_in", query={"next": elsewhere})
    assert Client().post(address, {"code": pupil.code}).url == "/play/"


@pytest.mark.parametrize("asked", [{"steps_required": "on"}, {"skills": "add like"}])
def test_what_adapting_would_lose_is_given_as_an_assignment_of_its_own(
    staff, assign, classroom, group, pupil, play, asked
):
    usual = assign("add", rounds=5)
    play(pupil, 2, assignment=usual)
    two_rounds = USUAL | {"amount": "2", "audience": group.pk}
    staff.post(url("new_assignment", classroom), two_rounds | asked)
    assert [(s.rounds, s.goal) for s in statuses.to_do(pupil, TODAY)] == [(2, 5), (0, 2)]
