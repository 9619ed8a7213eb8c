import re
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Pupil
from game.assignments import assigning
from game.checks import taking
from game.models import Assignment, Rating
from game.playing.ratings import set_open_topics
from game.reports.class_report import class_report, pupils_of
from game.reports.needs import Reason, needs_in
from game.reports.periods import Period
from game.reports.pupil_report import pupil_report
from game.rules.evidence import latest, needs_help
from game.simulation.noticing import noticing_figures
from game.topics import topics
from tests.game.checks.test_checks import takes

from .minds import plays

MIGRATIONS = Path(apps.get_app_config("game").path) / "migrations"


def listed(classroom):
    return [
        (need.pupil.name, need.reason, need.topic and need.topic.key, need.action)
        for need in needs_in(classroom, pupils_of(classroom))
    ]


def opens_check(classroom, *keys):
    set_open_topics(classroom=classroom, keys=keys)
    return taking.start_check(classroom=classroom, now=timezone.now(), rng=Random(0))


def works_across(pupil):
    while not (progress := taking.check_progress_of(pupil)).done:
        wrong = progress.problem.topic.showing("works_across", progress.problem.item)
        response = next(iter(wrong), progress.problem.item.answer)
        taking.record_answer(check_progress=progress, response=response, now=timezone.now())


@pytest.mark.parametrize(
    ("marks", "expected"),
    [("000", False), ("0000", True), ("0100", False), ("11110000", True), ("00001111", False)],
)
def test_help_is_needed_after_four_misses_that_are_half_of_the_tries(marks, expected):
    assert needs_help([mark == "1" for mark in marks]) == expected


def test_no_round_or_test_is_split():
    assert latest(["0000", "1" * 10, "00000", "1111"]) == ["1" * 10, "00000", "1111"]


@pytest.mark.parametrize("key", ["reduce", "add"])
def test_the_simulated_pupils_are_listed_as_often_as_they_should_be(key):
    assert [figure.holds for figure in noticing_figures(topics()[key], 1)] == [True, True]


def test_each_pupil_has_one_line_and_the_most_urgent_is_first(classroom, add, read):
    plays(add("Fine"), 3)
    plays(plays(add("One topic"), 6), 2, topic="add", misses=4)
    plays(add("Slow"), 2, misses=3, seconds=15)
    plays(add("Hasty"), 3, misses=3, seconds=0.5)
    plays(add("Habit"), 5, mistake="subtracts")
    add("Never")

    assert listed(classroom) == [
        ("One topic", Reason.WEAK, "add", "support"),
        ("Slow", Reason.WEAK, "reduce", "support"),
        ("Hasty", Reason.GUESSING, None, "support"),
        ("Never", Reason.NEVER_PLAYED, None, "card"),
        ("Habit", Reason.MISTAKE, "reduce", "practise"),
    ]
    [need, *_others] = needs_in(classroom, pupils_of(classroom))
    assert need.example.work.response_text == (
        need.pupil.moves.filter(first_try=True, correct=False).latest("turn").response
    )
    for page in "class_page", "class_report":
        assert "Slow Needs help Reducing: 2 of the last 8 right." in read(page, classroom)


def test_a_pupil_leaves_the_list_by_doing_better_or_as_the_work_grows_old(classroom, add):
    plays(plays(add("Better"), 2, misses=4, days_ago=1), 3)
    plays(add("Long ago"), 2, misses=4, days_ago=60)
    assert listed(classroom) == []


def test_nobody_is_named_for_not_playing_before_the_class_has_begun(classroom, add):
    plays(add("Ada"), 1)
    add("Bo"), add("Cy")
    assert listed(classroom) == []


def test_overdue_work_is_listed_unless_the_pupil_is_excused(classroom, add):
    ada, bo = plays(add("Ada"), 1), plays(add("Bo"), 1)
    Pupil.objects.update(created_at=timezone.now() - timedelta(days=9))
    due_on = classroom.school.today() - timedelta(days=1)
    assignment = Assignment.objects.create(
        classroom=classroom, topic="add", rounds=2, due_on=due_on
    )
    assignment.work.create(pupil=bo, excused=True)
    assert listed(classroom) == [(ada.name, Reason.OVERDUE, None, "assignment")]


def test_practice_that_did_not_help_leads_on_to_something_else(classroom, pupil):
    plays(pupil, 5, mistake="subtracts", days_ago=1)
    pupils = pupils_of(classroom)
    assigning.give_practice(classroom=classroom, topic="reduce", mistake="subtracts", pupils=pupils)
    assert listed(classroom) == [(pupil.name, Reason.MISTAKE, "reduce", "assignment")]
    practice = Assignment.objects.get()
    plays(pupil, practice.rounds, mistake="subtracts", assignment=practice)
    assert listed(classroom) == [(pupil.name, Reason.PRACTICE_FAILED, "reduce", "support")]


def test_a_checks_answers_are_evidence_until_play_has_taken_their_place(
    classroom, pupil, read, time_machine
):
    opens_check(classroom, "add")
    works_across(pupil)

    [need] = needs_in(classroom, pupils_of(classroom))
    assert (need.mistake.key, need.action, need.example.source) == (
        "works_across",
        "practise",
        "check",
    )
    for page, row in ("class_report", classroom), ("pupil_report", pupil):
        assert "In a check: " in read(page, row)
    assert " of 12" in read("class_page", classroom)
    time_machine.shift(60)
    plays(pupil, 4, topic="add")
    assert class_report(classroom, Period.MONTH).findings == listed(classroom) == []


def test_the_first_checks_misses_do_not_count_against_a_good_start(classroom, pupil, time_machine):
    opens_check(classroom, "add")
    takes(pupil, 0)
    assert listed(classroom) == [(pupil.name, Reason.WEAK, "add", "practise")]
    time_machine.shift(60)
    plays(pupil, 1, topic="add", misses=1)
    assert listed(classroom) == []


def test_a_pupil_far_behind_in_a_check_is_listed_until_play_tells_more(
    classroom, add, read, time_machine
):
    opens_check(classroom, "parts", "line", "amount", "equivalent", "compare", "add")
    for name, right in ("Ada", 9), ("Bo", 10), ("Cy", 1):
        takes(add(name), right)
    assert listed(classroom) == [("Cy", Reason.BEHIND_IN_CHECK, "parts", "practise")]
    for _round in range(2):
        assert "Behind in the check 1 of 15 right in the check." in read("class_page", classroom)
        time_machine.shift(3600)
        plays(Pupil.objects.get(name="Cy"), 1, topic="parts")
    assert "Cy" not in [name for name, *_rest in listed(classroom)]


def test_a_weak_pupil_who_is_given_practice_is_not_offered_more_at_once(classroom, pupil):
    plays(pupil, 3, topic="add", mistake="works_across")
    assert listed(classroom) == [(pupil.name, Reason.WEAK, "add", "practise")]
    assigning.give_practice(
        classroom=classroom, topic="add", mistake="works_across", pupils=pupils_of(classroom)
    )
    assert listed(classroom) == [(pupil.name, Reason.WEAK, "add", "assignment")]


@pytest.mark.parametrize("further", [False, True])
def test_practice_falls_back_to_the_topic(classroom, pupil, teacher, client_for, further):
    key = f"add {topics()['add'].further_mistakes[0].key}" if further else "add"
    address = reverse("admin:class_practise", args=[classroom.pk])
    for _twice in range(2):
        client_for(teacher).post(address, {"mistake": key, "pupil": pupil.pk})
    assert list(Assignment.objects.values_list("topic", "mistake", "rounds")) == [("add", "", 4)]


def test_an_upgrade_reads_the_latest_rounds_from_the_moves(pupil):
    plays(plays(pupil, 6, misses=1, days_ago=1), 1, misses=3, seconds=0.5)
    booked = Rating.objects.get().latest_rounds
    Rating.objects.update(latest_rounds=[])
    [name] = (path.stem for path in MIGRATIONS.glob("*_latest_rounds.py"))
    migration = import_module(f"game.migrations.{name}")
    migration.read_moves(apps, SimpleNamespace(connection=connection))
    assert Rating.objects.get().latest_rounds == booked != []


def test_each_topic_has_its_own_difficulty_chart(pupil):
    plays(plays(pupil, 1, days_ago=1), 1, topic="add")
    assert [(chart.title, len(chart.points)) for chart in pupil_report(pupil).charts[:2]] == [
        ("Reducing: difficulty", 1),
        ("Adding and subtracting: difficulty", 1),
    ]


def test_the_reports_tell_whether_it_lasted(classroom, add, read):
    for name, days_ago, later in [("Ada", 3, []), ("Bo", 30, []), ("Cy", 30, [False] * 3)]:
        learnt_on = classroom.school.today() - timedelta(days=days_ago)
        plays(pupil := add(name), 1).ratings.update(learnt_on=learnt_on, later_tries=later)

    assert "Reducing 1 pupilAda – 1 pupilCy 1 pupilBo" in read("class_report", classroom)
    assert "Learnt, but has faded" in read("pupil_report", pupil)
    assert re.search(r"Bo[ –]+\d\? ", read("class_page", classroom))
