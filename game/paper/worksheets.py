"""Choosing and storing the problems of a worksheet."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from datetime import datetime
from functools import cache
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import prefetch_related_objects

from classrooms.models import Classroom, Pupil
from game.assignments.assigning import members_of
from game.assignments.kinds import OfReview, topics_to_review
from game.assignments.models import Assignment, PupilGroup
from game.assignments.statuses import Status
from game.assignments.tables import tables_of
from game.checks.placing import latest_in
from game.maths.numbers import Number
from game.paper.models import Sheet, Worksheet
from game.playing.placing import level_in_new_topic
from game.playing.ratings import difficulty_in, limits_of, open_topics, ratings_of
from game.playing.turns import progress_of
from game.playing.unit import unit_of
from game.reports.class_report import pupils_of
from game.reports.findings import Habits, findings_for, habits_of
from game.review.due import FEWEST_TOPICS
from game.topics import skills, topics
from game.topics.dealing import PATIENCE
from game.topics.exercises import Exercise, draw_exercise
from game.topics.review import interleaved

# Stored in place of a topic's key.
REVIEW = OfReview.key
# What one A4 page holds, with room to work.
PROBLEMS = 10
# Of a pupil's own sheet, so many problems are chosen for at most so many of their mistakes.
AIMED_PROBLEMS, MISTAKES = 6, 2
# A mistake can show at a difficulty if it can in so many of so many problems.
SAMPLE_HITS, SAMPLE = 3, 40


class Wish(NamedTuple):
    """A request for one problem, which may have to be of a `skill` or able to show a `mistake`."""

    topic: str
    difficulty: int
    mistake: str = ""
    skill: str = ""


def load_check_answers(pupils: Sequence[Pupil]) -> None:
    """Reads what `own_difficulty` needs, for all the pupils at once."""
    prefetch_related_objects(pupils, "check_answers__unit_check")


def own_difficulty(key: str, pupil: Pupil) -> int:
    """The difficulty at which the game would deal the topic, even one that isn't begun."""
    if key in (ratings := ratings_of(pupil)):
        return difficulty_in(key, pupil)
    level = level_in_new_topic(key, ratings.values(), latest_in(key, pupil.check_answers.all()))
    return int(limits_of(pupil).of(key).bound(level.score))


def make_common_worksheet(
    *, classroom: Classroom, topic: str, difficulty: int, now: datetime, rng: Random
) -> Worksheet:
    """Makes and stores a worksheet of one sheet, to copy for everyone."""
    problems = choose_problems([Wish(topic, difficulty)] * PROBLEMS, rng)
    worksheet = Worksheet(classroom=classroom, created_at=now, topic=topic, difficulty=difficulty)
    return _store(worksheet, [(None, problems)])


def make_own_worksheets(
    *, classroom: Classroom, topic: str, now: datetime, rng: Random, group: PupilGroup | None = None
) -> Worksheet:
    """Makes and stores a sheet for each pupil of the class or the group.

    `topic` is a topic's key, `REVIEW`, or empty for what each needs most of what has been taught.
    """
    taught, pupils = unit_of(classroom).taught, pupils_of(classroom)
    if group:
        members = set(members_of(group))
        pupils = [pupil for pupil in pupils if pupil in members]
    load_check_answers(pupils)
    keys = [topic] if topic else taught or list(open_topics(classroom))
    sheets, habits = [], habits_of(findings_for(pupils, with_examples=False))
    for pupil in pupils:
        if topic == REVIEW:
            wishes = review_wishes(pupil, taught if len(taught) >= FEWEST_TOPICS else [], rng)
        else:
            wishes = wishes_for(pupil, keys, habits[pupil.pk])
        sheets.append((pupil, choose_problems(wishes, rng, support=pupil.support)))
    return _store(Worksheet(classroom=classroom, created_at=now, topic=topic), sheets)


def make_assigned_worksheets(*, assignment: Assignment, now: datetime, rng: Random) -> Worksheet:
    """Makes and stores the assignment on paper, as each of its pupils has it."""
    [table], sheets = tables_of([assignment]), []
    load_check_answers(pupils := [row.pupil for row in table.statuses])
    habits = habits_of(findings_for(pupils, with_examples=False))
    for row in table.statuses:
        if not row.work.excused:
            support = row.pupil.support if row.work.own_support is None else row.work.own_support
            wishes = _assigned(row, habits[row.pupil.pk], rng)
            sheets.append((row.pupil, choose_problems(wishes, rng, support=support)))
    topic = assignment.topic or REVIEW
    return _store(Worksheet(classroom=assignment.classroom, created_at=now, topic=topic), sheets)


def _assigned(status: Status, habits: Habits, rng: Random) -> list[Wish]:
    pupil, key, mistake = status.pupil, status.assignment.topic, status.assignment.mistake
    if not key:
        return review_wishes(pupil, status.assignment.reviewed, rng)
    if mistake and (aimed := aimed_at(pupil, key, mistake)):
        return [aimed] * PROBLEMS
    if not status.skills:
        return wishes_for(pupil, [key], habits)
    own, limits = own_difficulty(key, pupil), limits_of(pupil).of(key)
    wishes = [
        Wish(key, skills.difficulty_for(topics()[key], skill, own, limits), skill=skill)
        for skill in status.skills
    ]
    return sorted((wishes * PROBLEMS)[:PROBLEMS], key=wishes.index)


def review_wishes(pupil: Pupil, chosen: list[str], rng: Random) -> list[Wish]:
    """The wishes for a sheet that mixes the `chosen` topics, or else those the pupil has learnt."""
    keys = interleaved(topics_to_review(pupil, chosen), PROBLEMS, rng)
    return [Wish(key, own_difficulty(key, pupil)) for key in keys]


def wishes_for(pupil: Pupil, keys: Sequence[str], habits: Habits) -> list[Wish]:
    """The wishes for a pupil's own sheet, aimed at their strongest mistakes in these topics.

    With no such mistake, they are for the topic that the pupil plays now, or else the first key.
    """
    wishes = (aimed_at(pupil, f.topic.key, f.mistake.key) for f, _ in habits if f.topic.key in keys)
    aimed = list(filter(None, wishes))[:MISTAKES]
    playing = progress_of(pupil).topic if progress_of(pupil).rounds_played else ""
    own = [wish.topic for wish in aimed] or [playing if playing in keys else keys[0]]
    chosen = aimed * (AIMED_PROBLEMS // len(aimed)) if aimed else []
    plain = [Wish(key, own_difficulty(key, pupil)) for key in own] * PROBLEMS
    return sorted((chosen + plain)[:PROBLEMS], key=lambda wish: topics()[wish.topic].place)


def aimed_at(pupil: Pupil, topic: str, mistake: str) -> Wish | None:
    """A wish for a problem that can show the mistake, or None if the pupil's bounds allow none.

    It is at the pupil's difficulty, or the nearest one where the mistake can show.
    """
    own, (lowest, highest) = own_difficulty(topic, pupil), pupil.bounds_in(topic)
    for difficulty in sorted(range(lowest, highest + 1), key=lambda other: abs(other - own)):
        if mistake in _mistakes_at(topic, difficulty):
            return Wish(topic, difficulty, mistake)
    return None


@cache
def _mistakes_at(key: str, difficulty: int) -> Collection[str]:
    topic, rng = topics()[key], Random(0)
    sample = (draw_exercise(topic, difficulty, rng) for _ in range(SAMPLE))
    hits = Counter(
        mistake for problem in sample for mistake in topic.diagnostic_answers(problem.item)
    )
    return {mistake for mistake, count in hits.items() if count >= SAMPLE_HITS}


def choose_problems(
    wishes: Sequence[Wish], rng: Random, *, support: bool = False
) -> list[tuple[Exercise, str]]:
    """A different problem for each wish, with the mistake that it was chosen for.

    None gives away another's answer, as 0.56 = ? would that of 14/25 = ?, while there are others.
    """
    chosen: dict[str, tuple[Exercise, str]] = {}
    told: list[set[Hashable]] = []
    for wish in wishes:
        draws = 0
        while True:
            problem = _draw(wish, support, rng)
            name, draws = f"{wish.topic};{problem.item.signature}", draws + 1
            # Some mistakes show in only a few problems, and those may all be taken.
            mistake = wish.mistake if draws < PATIENCE else ""
            is_new = name not in chosen and (_values(problem) not in told or draws >= PATIENCE / 2)
            if is_new and (not mistake or problem.can_show(mistake)):
                chosen[name] = problem, mistake
                told.append(_values(problem))
                break
    return list(chosen.values())


def _draw(wish: Wish, support: bool, rng: Random) -> Exercise:
    topic = topics()[wish.topic]
    if wish.skill:
        return skills.draw_exercise(topic, wish.skill, wish.difficulty, rng, support=support)
    return draw_exercise(topic, wish.difficulty, rng, support=support)


def _values(problem: Exercise) -> set[Hashable]:
    item = problem.item
    answer = item.answer if isinstance(item.answer, tuple) else (item.answer,)
    return {n.value_key for n in (*item.numbers, *answer) if isinstance(n, Number)}


@transaction.atomic
def _store(worksheet: Worksheet, sheets: Sequence[tuple[Pupil | None, Any]]) -> Worksheet:
    worksheet.save()
    Sheet.objects.bulk_create(
        Sheet(
            worksheet=worksheet,
            pupil=pupil,
            problems=[problem.dump() | {"mistake": mistake} for problem, mistake in problems],
        )
        for pupil, problems in sheets
    )
    return worksheet
