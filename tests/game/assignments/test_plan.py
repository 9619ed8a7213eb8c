"""The plan for a unit, and what follows it."""

from datetime import date, timedelta
from random import Random

import pytest
from django.utils import timezone

from classrooms.models import Teaching
from game.assignments import planning
from game.assignments.planning import WEEK, Calendar
from game.models import Assignment, Plan, ProblemSet, Progress
from game.playing import steps
from game.playing.unit import unit_of, unit_topics
from game.sets import homework
from game.topics import topics
from tests.classrooms.admin.helpers import form_on
from tests.factories import ClassroomFactory, StaffFactory
from tests.game.assignments.conftest import url, words

MONDAY, NEXT_MONDAY = date(2026, 9, 14), date(2026, 9, 21)
KEYS = ["parts", "line", "reduce", "add"]


def plan(classroom, first=MONDAY, off=(), keys=KEYS):
    calendar = Calendar(first, frozenset(off))
    schedule = planning.lay_out(keys=keys, calendar=calendar, weeks=len(keys), rounds=2)
    planning.save_plan(classroom=classroom, schedule=schedule)


def starts(classroom):
    return {one.key: one.starts_on for one in planning.planned_topics(classroom)}


def make(staff, classroom, **changes):
    """Asks for a plan, looks at what is shown, and makes that."""
    address = url("class_plan", classroom) + "?new"
    data = form_on(staff.get(address)) | changes
    shown = staff.post(address, data)
    form = shown.context["form"]
    data = form_on(shown) | {"weeks_off": form.draft().plan.weeks_off, "make": form.confirmation()}
    data["topics"] = form.cleaned_data["topics"]
    return staff.post(address, data)


@pytest.mark.parametrize("weeks", [1, 5, 6, 12, 17])
def test_a_plan_fills_every_week_but_those_off_in_the_suggested_order(weeks):
    calendar = Calendar(MONDAY, frozenset([MONDAY + WEEK]))
    schedule = planning.lay_out(keys=list(topics()), calendar=calendar, weeks=weeks, rounds=4)
    assert [one.topic for one in schedule.assignments if one.topic] == list(topics())
    taught = [week for week in schedule.weeks() if not week.is_off]
    has_topic = [any(one.topic for one in week.assignments) for week in taught]
    assert has_topic == [True] * weeks + [False] * planning.WEEKS_AFTER
    assert [week.assignments for week in schedule.weeks() if week.is_off] == [[]]
    assert (taught[0].has_first_check, taught[weeks - 1].has_second_check) == (True, True)


def test_review_is_in_every_week_with_two_topics_to_mix_and_never_of_a_later_one():
    schedule = planning.lay_out(keys=KEYS, calendar=Calendar(MONDAY), weeks=4, rounds=4)
    reviewed = [[a.reviewed for a in week.assignments if a.reviewed] for week in schedule.weeks()]
    assert reviewed == [[], [KEYS[:2]], [KEYS[:2]], [KEYS[:3]], [KEYS], [KEYS], [KEYS]]


def test_a_new_plan_proposes_a_topic_a_week_and_goes_on_from_the_last(staff, classroom):
    def proposed():
        return staff.get(url("class_plan", classroom) + "?new").context["form"]["topics"].value()

    assert proposed() == list(topics())[:6]
    plan(classroom, MONDAY - 2 * WEEK)
    assert proposed() == ["reduce", "add"]
    plan(classroom, MONDAY - 9 * WEEK)
    assert proposed() == [key for key in topics() if key not in KEYS][:6]


def test_only_the_plan_that_was_shown_is_made(staff, classroom):
    address = url("class_plan", classroom) + "?new"
    page = staff.get(address)
    data = form_on(page) | {"topics": KEYS, "make": page.context["form"].confirmation()}
    assert "It isn't made yet" in words(staff.post(address, data))
    assert not Assignment.objects.exists()

    make(staff, classroom, topics=KEYS, weeks=4, weeks_off=[NEXT_MONDAY + WEEK])
    assert list(starts(classroom).values()) == [NEXT_MONDAY + n * WEEK for n in (0, 2, 3, 4)]
    assert "40 September 28 Week off" in words(staff.get(url("class_plan", classroom)))


@pytest.mark.parametrize(
    "wrong", [{"first_monday": "2026-09-22"}, {"first_monday": "9999-12-27"}, {"topics": []}]
)
def test_a_plan_starts_on_a_near_monday_and_has_a_topic(staff, classroom, wrong):
    data = {"first_monday": NEXT_MONDAY, "weeks": 6, "rounds": 4, "topics": ["add"], "make": ""}
    assert staff.post(url("class_plan", classroom), data | wrong).context["form"].errors
    assert not Assignment.objects.exists()


def test_it_moves_from_any_week_past_a_holiday_and_back(staff, classroom):
    plan(classroom, off=[MONDAY + 3 * WEEK])
    before, address = starts(classroom), url("class_plan", classroom)
    form = form_on(staff.get(address))
    staff.post(address, form | {"later": MONDAY + 2 * WEEK})
    assert list(starts(classroom).values()) == [MONDAY + n * WEEK for n in (0, 1, 4, 5)]
    assert Plan.objects.get().second_check_on == MONDAY + 5 * WEEK + timedelta(4)

    stale = staff.post(address, form | {"later": MONDAY + WEEK}, follow=True)
    assert "Something changed" in words(stale)
    staff.post(address, {"earlier": MONDAY + 4 * WEEK})
    staff.post(address, {"earlier": MONDAY + 3 * WEEK})
    assert starts(classroom) == before | {"add": MONDAY + 3 * WEEK}


def test_the_whole_plan_moves_from_its_first_week_but_never_into_the_past(staff, classroom):
    plan(classroom, NEXT_MONDAY)
    address = url("class_plan", classroom)
    for button, first in ("later", 2), ("earlier", 1), ("earlier", 0), ("earlier", 0):
        staff.post(address, {button: starts(classroom)["parts"]})
        assert starts(classroom)["parts"] == Plan.objects.get().first_check_on
        assert starts(classroom)["parts"] == MONDAY + first * WEEK


def test_a_plan_from_an_earlier_release_shows_and_moves(staff, classroom, assign):
    wednesday = NEXT_MONDAY + timedelta(2)
    assign("add", planned=True, starts_on=wednesday, due_on=wednesday + timedelta(6))
    assert "39 September 21 Adding" in words(staff.get(url("class_plan", classroom)))
    staff.post(url("class_plan", classroom), {"later": NEXT_MONDAY})
    assert starts(classroom) == {"add": wednesday + WEEK}


def test_a_new_plan_replaces_only_what_nobody_has_begun(staff, assign, classroom, pupil, play):
    own = assign("divide")
    plan(classroom)
    play(pupil, 1, topic="parts")
    begun = Assignment.objects.get(topic="parts")
    make(staff, classroom, topics=["mixed"])
    assert list(starts(classroom)) == ["parts", "mixed"]
    assert Assignment.objects.filter(pk__in=[own.pk, begun.pk]).count() == 2


def test_a_stale_form_replaces_no_plan_unseen(staff, classroom):
    address = url("class_plan", classroom) + "?new"
    page = staff.get(address)
    stale = form_on(page) | {"topics": list(topics()), "make": page.context["form"].confirmation()}
    plan(classroom)
    assert "Something changed while this page was open" in words(staff.post(address, stale))
    assert list(starts(classroom)) == KEYS


def test_an_assignment_added_to_a_week_is_part_of_the_plan(staff, classroom):
    plan(classroom)
    address = f"{url('new_assignment', classroom)}?week={NEXT_MONDAY}"
    staff.post(address, form_on(staff.get(address), "amount") | {"topic": "percent"})
    assert starts(classroom)["percent"] == NEXT_MONDAY


def test_last_years_plan_is_copied_with_its_dates_moved(staff, teacher, classroom, pupil):
    old = ClassroomFactory(school=classroom.school, teachers=[teacher], archived_at=timezone.now())
    plan(old, MONDAY - 52 * WEEK, off=[MONDAY - 51 * WEEK])
    old.assignments.update(closed=True)
    old.assignments.filter(topic="add").update(skills=["unlike"], rounds=7)
    make(staff, classroom, source=old.pk)
    assert list(starts(classroom).values()) == [NEXT_MONDAY + n * WEEK for n in range(4)]
    adding = classroom.assignments.get(topic="add")
    assert (adding.skills, adding.rounds, adding.closed) == (["unlike"], 7, False)
    assert classroom.assignments.count() == old.assignments.count()
    assert Plan.objects.get(classroom=old).first_monday == MONDAY - 52 * WEEK


def test_a_copied_plan_has_the_sets_that_were_given_in_its_weeks(staff, teacher, classroom):
    old = ClassroomFactory(school=classroom.school, teachers=[teacher])
    first = MONDAY - 52 * WEEK
    plan(old, first)
    for name, day in ("Before", first - WEEK), ("During", first + WEEK):
        given = Assignment(classroom=old, starts_on=day, due_on=day + WEEK)
        homework.copy_set_into(given, ProblemSet(pk=1, name=name, text="1/2 + 1/3"), twins=False)
        given.save()

    make(staff, classroom, source=old.pk)

    [copied] = classroom.assignments.exclude(problem_set={})
    assert (copied.problem_set["name"], copied.planned) == ("During", True)
    assert (copied.starts_on, copied.due_on) == (NEXT_MONDAY + WEEK, NEXT_MONDAY + 2 * WEEK)
    assert "During" in staff.get(url("class_plan", classroom)).text
    assert not old.assignments.exclude(problem_set={}).filter(planned=True).exists()


def test_a_copied_plan_does_not_repeat_a_set_that_both_classes_were_given(
    staff, teacher, classroom
):
    parallel = ClassroomFactory(school=classroom.school, teachers=[teacher])
    plan(parallel, NEXT_MONDAY)
    for one in parallel, classroom:
        given = Assignment(classroom=one, starts_on=NEXT_MONDAY)
        homework.copy_set_into(given, ProblemSet(pk=1, name="A", text="1/2 + 1/3"), twins=False)
        given.save()

    make(staff, classroom, source=parallel.pk)

    assert len(starts(classroom)) == len(KEYS)
    assert classroom.assignments.exclude(problem_set={}).count() == 1


def test_a_parallel_class_gets_the_same_holidays_but_not_a_colleagues_plan(
    staff, teacher, classroom
):
    parallel = ClassroomFactory(school=classroom.school, teachers=[teacher])
    foreign = ClassroomFactory(school=classroom.school)
    for one in parallel, foreign:
        plan(one, NEXT_MONDAY, off=[NEXT_MONDAY + WEEK])
    address = url("class_plan", classroom)
    refused = staff.post(address, form_on(staff.get(address)) | {"source": foreign.pk})
    assert "source" in refused.context["form"].errors
    make(staff, classroom, source=parallel.pk)
    assert starts(classroom) == starts(parallel)


def test_the_map_checks_and_worksheets_follow_the_plan(staff, classroom, pupil, client_for):
    plan(classroom, MONDAY - WEEK)
    unit = unit_of(classroom)
    assert (unit.earlier, unit.current, unit.later) == (["parts"], ["line"], ["reduce", "add"])
    assert list(unit_topics(classroom)) == KEYS
    assert client_for(pupil).get("/topics/").context["suggestion"].stop.topic.key == "line"
    assert staff.get(url("class_worksheets", classroom)).context["chosen"] == "line"


def test_before_the_plan_begins_a_new_pupil_starts_with_its_first_topic(classroom, pupil):
    plan(classroom, NEXT_MONDAY)
    steps.take_turn(pupil=pupil, reply=None, now=timezone.now(), rng=Random(0))
    assert Progress.objects.get().topic == "parts"


def test_a_substitute_reads_the_plan_but_changes_none_of_it(client_for, classroom):
    plan(classroom)
    staff = StaffFactory(school=classroom.school)
    Teaching.objects.create(classroom=classroom, staff=staff, until=NEXT_MONDAY)
    substitute, address = client_for(staff), url("class_plan", classroom)
    adding = Assignment.objects.get(topic="add")
    assert "A week later" not in words(substitute.get(address))
    ticked = {"_selected_action": [adding.pk], "confirmed": "yes"}
    for target, data in [
        (address, {"later": NEXT_MONDAY}),
        (address + "?new", {}),
        (url("assignment_table", adding), {}),
        ("/admin/game/assignment/", ticked | {"action": "close"}),
        ("/admin/game/assignment/", ticked | {"action": "delete_ticked"}),
    ]:
        assert substitute.post(target, data).status_code == 403
