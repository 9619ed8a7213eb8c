"""Assignments, the plan and groups as a teacher meets them."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classrooms.models import Classroom
from game.assignments import assigning
from game.models import Assignment, PupilGroup, Rating
from game.rules import Learner, Trace
from game.simulation.pupils import SimulatedPupil, Tapper
from game.topics import topics
from tests.factories import ClassroomFactory, PupilFactory
from tests.game.assignments.conftest import row_of, url, words

TODAY = date(2026, 9, 16)
USUAL = {"topic": "add", "amount": "5", "audience": "class"}
LIST = "/admin/game/assignment/"


def rate(pupil, topic, score=1, medal=0, flagged=""):
    rating = Rating(pupil=pupil, topic=topic, medal=medal, played_at=timezone.now())
    memory = (Trace(flagged, 6, (True,) * 5 + (False,), 5, True),) if flagged else ()
    rating.learner = Learner(score=score, memory=memory)
    rating.save()


def test_only_the_topic_has_to_be_chosen(staff, classroom, pupil):
    address = url("new_assignment", classroom)
    assert address in staff.get(url("class_page", classroom)).text
    form = staff.get(address).context["form"]
    data = {field.name: field.value() for field in form if field.value()}
    page = words(staff.post(address, {**data, "topic": "add"}, follow=True))
    assert "5 rounds · The whole class" in page
    assert "Åse Sample Not begun" in page


def test_it_goes_to_several_classes_but_only_the_teachers_own(staff, teacher, classroom):
    own = ClassroomFactory(school=classroom.school, teachers=[teacher])
    foreign = ClassroomFactory(school=classroom.school)
    address = url("new_assignment", classroom)
    assert staff.post(address, {**USUAL, "also_to": [foreign.pk]}).status_code == 200
    staff.post(address, {**USUAL, "amount": "medal2", "also_to": [own.pk]})
    given = Assignment.objects.values_list("classroom", "medal", "rounds")
    assert set(given) == {(classroom.pk, 2, None), (own.pk, 2, None)}


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"topic": ""}, "required"),
        ({"amount": "0"}, "valid choice"),
        ({"audience": "chosen"}, "Tick at least one pupil"),
        ({"audience": "chosen", "pupils": "99999"}, "has been removed since"),
        ({"audience": "99999"}, "has been removed since"),
        ({"audience": "chosen", "pupils": "9" * 30}, "less than or equal"),
        ({"due_on": "2026-09-15"}, "from Sept. 16, 2026 to July 13, 2027"),
        *(
            ({field: f"{year}-09-18"}, "Is the year right?")
            for field in ("starts_on", "due_on")
            for year in ("0202", 2025, 2027, 2072)
        ),
        ({"starts_on": "2026-10-02", "due_on": "2026-10-01"}, "can't be before the start"),
    ],
)
def test_a_wrong_form_says_why(staff, classroom, wrong, message):
    assert message in words(staff.post(url("new_assignment", classroom), USUAL | wrong))
    assert not Assignment.objects.exists()


def test_a_form_sent_twice_gives_one_assignment(staff, classroom):
    for _ in range(2):
        staff.post(url("new_assignment", classroom), {**USUAL, "csrfmiddlewaretoken": "same"})
    assert Assignment.objects.count() == 1


def test_give_back_give_is_one_assignment_until_someone_has_done_it(
    staff, classroom, pupil, classmate, play
):
    def give(**changes):
        form = USUAL | {"amount": "1"} | changes
        return words(staff.post(url("new_assignment", classroom), form, follow=True))

    give()
    assert "had already been given in 5A" in give()
    for one in pupil, classmate, classmate:
        give(topic="line", audience="chosen", pupils=[one.pk])
    assert Assignment.objects.count() == 3
    play(pupil, 1, topic="add")
    assert "The assignment was given" in give()


def test_an_edit_refuses_a_mistyped_year_and_another_year_is_shown(staff, assign, pupil):
    assignment = assign("add", due_on=date(2027, 1, 8))
    mistyped = USUAL | {"due_on": "2026-01-15"}
    address = url("assignment_table", assignment)
    assert "Is the year right?" in words(staff.post(address, mistyped))
    assert "Due Jan. 8, 2027" in words(staff.get(url("assignment_table", assignment)))


@pytest.mark.parametrize("overdue", [True, False])
def test_a_groups_assignment_stays_with_one_who_did_it_and_left(
    staff, classroom, pupil, classmate, assign, play, overdue
):
    group = PupilGroup(classroom=classroom, name="Blue")
    assigning.save_group(group=group, pupils=[pupil, classmate])
    assignment = assign("add", [pupil, classmate], group=group, due_on=TODAY - timedelta(overdue))
    play(pupil, 2, topic="add")
    assigning.save_group(group=group, pupils=[PupilFactory(classroom=classroom)])
    put_off = USUAL | {"amount": "2", "audience": group.pk, "due_on": TODAY + timedelta(7)}
    assert staff.post(url("assignment_table", assignment), put_off).status_code == 302
    assert (row_of(assignment, pupil).done, row_of(assignment, classmate)) == (True, None)


def test_an_archived_class_gets_none(staff, classroom):
    Classroom.objects.update(archived_at=timezone.now())
    assert "archived" in words(staff.post(url("new_assignment", classroom), USUAL, follow=True))
    assert not Assignment.objects.exists()


def test_the_table_shows_how_far_accuracy_and_mistakes(
    staff, assign, classroom, pupil, classmate, play
):
    PupilFactory(classroom=classroom, name="Cy Sample")
    assignment = assign("add", due_on=TODAY)
    play(pupil, 2, topic="add", days_later=1)
    play(classmate, 1, SimulatedPupil(30, 9, "works_across", habit=1), topic="add")
    made = classmate.moves.filter(first_try=True, mistake="works_across").count()
    page = words(staff.get(url("assignment_table", assignment)))
    assert "Cy Sample Not begun" in page
    assert "Bo Sample Begun 1 / 2" in page
    assert f"{made} × {topics()['add'].mistake('works_across').name}" in page
    assert "Åse Sample ✓ Done late September 17 2 / 2 100 %" in page


def test_a_medal_above_a_pupils_bounds_is_pointed_out(staff, assign, pupil):
    Classroom.objects.update(highest_difficulty=5)
    assert "set too low" in words(staff.get(url("assignment_table", assign(medal=2))))


def test_editing_keeps_the_work_and_locks_its_topic(staff, assign, pupil, classmate, play):
    assignment = assign()
    play(pupil, 2)
    address = url("assignment_table", assignment)
    assert "topic can't be changed" in words(staff.post(address, USUAL))
    edited = {"topic": "reduce", "amount": "4", "audience": "chosen"}
    staff.post(address, {**edited, "pupils": [classmate.pk]})
    assert not row_of(assignment, pupil)
    staff.post(address, {**edited, "pupils": [pupil.pk]})
    row = row_of(assignment, pupil)
    assert (row.rounds, row.done, row_of(assignment, classmate)) == (2, False, None)


def test_the_list_closes_reopens_and_deletes(staff, assign, pupil):
    ticked = {"_selected_action": [assign().pk]}
    assert "0 / 1" in words(staff.post(LIST, {}))
    for action, closed in ("close", True), ("reopen", False):
        staff.post(LIST, {**ticked, "action": action})
        assert Assignment.objects.get().closed is closed
    assert "keep their points" in words(staff.post(LIST, {**ticked, "action": "delete_ticked"}))
    staff.post(LIST, {**ticked, "action": "delete_ticked", "confirmed": "yes"})
    assert not Assignment.objects.exists()


def test_a_groups_assignments_follow_its_members_and_outlive_it(staff, classroom, pupil, classmate):
    staff.post(url("class_groups", classroom), {"name": "<b>Blue", "pupils": [pupil.pk]})
    again = staff.post(url("class_groups", classroom), {"name": "<B>BLUE", "pupils": [pupil.pk]})
    assert "already has a group" in words(again)
    group = PupilGroup.objects.get()
    staff.post(url("new_assignment", classroom), {**USUAL, "audience": group.pk})
    assignment = Assignment.objects.get()
    assert "<b>Blue" in words(staff.get(url("assignment_table", assignment)))
    assert (bool(row_of(assignment, pupil)), row_of(assignment, classmate)) == (True, None)
    editing = f"{url('class_groups', classroom)}?group={group.pk}"
    staff.post(editing, {"name": "Blue", "pupils": [classmate.pk]})
    staff.post(editing, {"delete": "yes"})
    assert not PupilGroup.objects.exists()
    assert (row_of(assignment, pupil), bool(row_of(assignment, classmate))) == (None, True)


def test_a_group_is_edited_only_on_the_page_of_its_class(staff, classroom):
    other = PupilGroup(classroom=ClassroomFactory(school=classroom.school), name="Blue")
    assigning.save_group(group=other, pupils=[])
    address = f"{url('class_groups', classroom)}?group={other.pk}"
    assert staff.post(address, {"delete": "yes"}).status_code == 404


def test_the_grid_shows_difficulty_and_medal_and_sorts(staff, classroom, pupil, classmate):
    rate(pupil, "add", 7.5, medal=2)
    rate(classmate, "add", 10)

    def order(sort):
        page = staff.get(url("class_page", classroom), {"sort": sort}).text
        return sorted([pupil, classmate], key=lambda one: page.rindex(one.name))

    assert " 7 Silver " in words(staff.get(url("class_page", classroom)))
    assert order("add") == [pupil, classmate]
    assert order("-add") == [classmate, pupil]
    assert order("nonsense") == order("name") == order("-name")[::-1]


def test_a_shared_mistake_is_suggested_as_small_groups_by_difficulty(staff, classroom):
    pupils = PupilFactory.create_batch(8, classroom=classroom)
    for score, one in enumerate(pupils[:7]):
        rate(one, "add", 9 - score, flagged="works_across")
    rate(pupils[7], "reduce", flagged="one_side")
    address = url("class_groups", classroom)
    low, high = staff.get(address).context["suggestions"]
    assert (set(low.pupils), set(high.pupils)) == (set(pupils[4:7]), set(pupils[:4]))
    staff.post(
        url("class_groups", classroom), {"name": low.name, "pupils": [p.pk for p in low.pupils]}
    )
    assert [bool(one.saved) for one in staff.get(address).context["suggestions"]] == [True, False]


def test_the_class_page_leads_with_who_needs_the_teacher(
    staff, assign, classroom, pupil, classmate, play
):
    assign("add")
    play(pupil, 3, Tapper(0.5), topic="add")
    page = words(staff.get(url("class_page", classroom)))
    leading = ["Who needs you now", "Åse Sample Guess", "0 of 2 done", "2 pupils"]
    assert sorted(leading, key=page.index) == leading
    assert "Pupil Adding and subtracting Last played" in page
    assert "Åse Sample 1 September 16 Show code" in page
    assert "Bo Sample – Has never played" in page


def test_the_class_page_only_counts_what_is_long_overdue(staff, assign, classroom, pupil):
    assign("line", due_on=TODAY - timedelta(days=8))
    assign("add", due_on=TODAY - timedelta(days=7))
    page = words(staff.get(url("class_page", classroom)))
    assert "Adding and subtracting 2 rounds" in page
    assert "1 more assignment" in page


@pytest.mark.parametrize(
    "page",
    [
        "class_page",
        "class_groups",
        "class_report",
        "new_assignment",
        "class_plan",
        "class_list",
        "table",
        "list",
    ],
)
@pytest.mark.any_database
def test_a_page_has_a_fixed_number_of_queries(staff, assign, classroom, page):
    def grow():
        pupils = PupilFactory.create_batch(3, classroom=classroom)
        for one in pupils:
            rate(one, "add", flagged="works_across")
        group = PupilGroup(classroom=classroom, name=str(pupils[0]))
        assigning.save_group(group=group, pupils=pupils)
        assigning.give_practice(
            classroom=classroom, topic="add", mistake="works_across", pupils=pupils
        )
        assign(pupils=pupils, group=group, planned=True)
        return assign(medal=1)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert staff.get(address).status_code == 200
        return len(captured)

    first = grow()
    special = {
        "table": url("assignment_table", first),
        "list": LIST,
        "class_list": f"{LIST}?classroom={classroom.pk}",
    }
    address = special.get(page) or url(page, classroom)
    queries()
    before = queries()
    grow()
    grow()
    assert queries() == before


def test_the_class_page_names_who_is_stuck_this_minute(staff, classroom, player):
    for _ in range(4):
        player.move(correct=False)
        if player.page.step == "solution":
            player.post()
    assert "Åse Sample Stuck" in words(staff.get(url("class_page", classroom)))


def test_editing_an_overdue_assignment_keeps_the_pupils_that_its_group_had(
    staff, classroom, pupil, classmate, assign
):
    group = PupilGroup(classroom=classroom, name="Blue")
    assigning.save_group(group=group, pupils=[pupil])
    assignment = assign("add", [pupil], group=group, due_on=TODAY - timedelta(days=1))
    assigning.save_group(group=group, pupils=[classmate])
    page, form = url("assignment_table", assignment), {**USUAL, "audience": group.pk}

    for kept in {"due_on": assignment.due_on}, {"closed": "on"}:
        assert staff.post(page, form | kept).status_code == 302
        assert (bool(row_of(assignment, pupil)), row_of(assignment, classmate)) == (True, None)

    # Open and not yet due, it follows the group again.
    staff.post(page, form)
    assert (row_of(assignment, pupil), bool(row_of(assignment, classmate))) == (None, True)
