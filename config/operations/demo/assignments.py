"""A class in the middle of a unit: homework, a plan, a group, and a mistake being practised."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from classrooms.models import Classroom, Pupil
from config.operations.demo.lessons import play_lesson
from game.assignments import assigning, groups, planning
from game.models import PupilGroup
from game.reports.class_report import pupils_of
from game.reports.findings import findings_for
from game.rules import Medal
from game.simulation.pupils import SimulatedPupil
from game.topics import FIRST

Cast = Sequence[tuple[Pupil, SimulatedPupil]]
HOMEWORK, HOMEWORK_ROUNDS = "equivalent", 3
# The rounds of it that each pupil plays. Those whose codes the demo prints have finished.
ROUNDS_PLAYED = (3, 3, 3, 3, 0, 3, 1, 2, 3, 0, 3, 0, 3)
LATE_PUPIL, ADDING_THE_SAME = 5, (0, 8)
PLANNED = ("compare", "mixed", "add", "multiply")
PRACTISED = "subtracts"


def add_homework(classroom: Classroom, cast: Cast, *, next_lesson: datetime, rng: Random) -> None:
    """Adds two assignments: one due before the next lesson, and one that the lesson counts for."""
    given_at = next_lesson - timedelta(days=2)
    day = classroom.school.today(given_at)
    classroom.assignments.create(
        topic=HOMEWORK, rounds=HOMEWORK_ROUNDS, due_on=day, created_at=given_at
    )
    for number, ((pupil, mind), rounds) in enumerate(zip(cast, ROUNDS_PLAYED, strict=False)):
        if rounds:
            start = given_at + timedelta(days=number == LATE_PUPIL)
            mind = replace(mind, mistake="adds_same" if number in ADDING_THE_SAME else "")
            play_lesson(pupil=pupil, mind=mind, start=start, rounds=rounds, rng=rng, topic=HOMEWORK)
    classroom.assignments.create(
        topic=FIRST, medal=Medal.SILVER, due_on=day + timedelta(weeks=1), created_at=next_lesson
    )


def add_practice(classroom: Classroom, cast: Cast, *, rng: Random) -> None:
    """Gives and plays practice of a mistake. The first pupil drops it, and the others keep it."""
    findings = findings_for(pupils_of(classroom), with_examples=False)
    named = [p for found in findings if found.mistake.key == PRACTISED for p in found.pupils]
    assigning.give_practice(classroom=classroom, topic=FIRST, mistake=PRACTISED, pupils=named)
    start = timezone.now() - timedelta(minutes=30)
    for number, (pupil, mind) in enumerate(pair for pair in cast if pair[0] in named):
        practice = classroom.assignments.get(mistake=PRACTISED, work__pupil=pupil)
        mind, rounds = mind if number else replace(mind, mistake=""), practice.rounds or 0
        play_lesson(
            pupil=pupil, mind=mind, start=start, rounds=rounds, rng=rng, assignment=practice
        )


def add_plan(classroom: Classroom) -> None:
    """Plans the rest of the unit from next week on, and saves a group."""
    next_week = planning.monday_of(classroom.school.today()) + planning.WEEK
    calendar = planning.Calendar(next_week, frozenset([next_week + 2 * planning.WEEK]))
    schedule = planning.lay_out(keys=PLANNED, calendar=calendar, weeks=4, rounds=5)
    adding = next(one for one in schedule.assignments if one.topic == "add")
    adding.skills = ["related", "unlike"]
    planning.save_plan(classroom=classroom, schedule=schedule)
    for suggestion in groups.suggestions(pupils_of(classroom), [])[:1]:
        group = PupilGroup(classroom=classroom, name=suggestion.name)
        assigning.save_group(group=group, pupils=suggestion.pupils)
        fewer = assigning.Adaptation(own_rounds=3, own_skills=["like"], own_support=True)
        assigning.adapt(assignment=adding, pupils=suggestion.pupils, adaptation=fewer)
