"""What the sheet for a parents' meeting says, in a fixed number of queries for a whole class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import starmap
from random import Random
from typing import Any, NamedTuple, Self

from django.db.models import Max

from classrooms.models import Classroom, Pupil
from game.checks.results import Scores, latest_scores
from game.maths.pictures import Picture
from game.paper.layout import PrintedExercise
from game.paper.models import ParentsNote
from game.paper.worksheets import MISTAKES, choose_problems, load_check_answers, wishes_for
from game.playing.models import Move
from game.playing.ratings import open_topics, ratings_of
from game.playing.unit import unit_of
from game.reports.class_report import sums_since
from game.reports.evidence import ClassEvidence, Evidence, Work, evidence_of
from game.reports.figures import Accuracy, Column, Counts, Figures, skill_columns
from game.reports.findings import Case, Finding, findings_for, habits_of, recent_first_tries
from game.reports.work import MOVE_COLUMNS, ItemWork, played
from game.rules import LOWEST, Medal
from game.topics import topics
from game.topics.diagnosis import Mistake
from game.topics.exercises import Exercise
from game.topics.topic import Topic

DAYS = 90
# A little under the four in five that the game steers towards.
MANAGED_FROM = 75
# What one page has room for.
EXAMPLES, WEAK_SKILLS, HOME_PROBLEMS = 4, 3, 3


class Strength(NamedTuple):
    topic: Topic[Any]
    medal: int
    skills: list[Any]


class Answered(NamedTuple):
    """A problem, and the pupil's own answer as the page shows it."""

    problem: Exercise | None
    work: Work

    @classmethod
    def of(cls, work: Work) -> Self:
        # A teacher's own problem belongs to no topic, and is shown as one from a paper test is.
        if not (isinstance(work, ItemWork) and work.item.topic):
            return cls(None, work)
        # The difficulty plays no part in how a problem is shown.
        return cls(Exercise(work.item, LOWEST), work)

    @property
    def pictures(self) -> list[Picture]:
        drawn = self.problem and self.work.answered
        return self.problem.pictures_of(drawn.math) if self.problem and drawn else []


class Habit(NamedTuple):
    """A mistake that the pupil makes, with an example if one is still stored."""

    topic: Topic[Any]
    mistake: Mistake
    example: Answered | None


@dataclass(frozen=True)
class ParentsSheet:
    pupil: Pupil
    note: ParentsNote
    rounds: int
    strengths: list[Strength]
    # Problems that the pupil got right at the first try.
    solved: list[Answered]
    habits: list[Habit]
    # Each a topic, and its skill if the evidence goes that far.
    weak_skills: list[tuple[Topic[Any], Any]]
    # None when the pupil has gold in every open topic.
    next_topic: Topic[Any] | None
    for_home: list[PrintedExercise]
    check: Scores | None


def parents_sheets(classroom: Classroom, pupils: Sequence[Pupil]) -> list[ParentsSheet]:
    """A sheet for each pupil. Pass pupils with progress and ratings loaded, as by `pupils_of`."""
    today, evidence = classroom.school.today(), evidence_of(pupils)
    sums = sums_since(today - timedelta(days=DAYS - 1), list(pupils))
    solved, habits = _solved(pupils, evidence), habits_of(findings_for(pupils, evidence))
    notes = {note.pupil_id: note for note in ParentsNote.objects.filter(pupil__in=pupils)}
    keys, checks = unit_of(classroom).ahead or list(open_topics(classroom)), latest_scores(pupils)
    load_check_answers(pupils)
    sheets = []
    for pupil in pupils:
        note = notes.get(pupil.pk) or ParentsNote(pupil=pupil)
        strengths, weak_skills = _skills(pupil, sums[pupil.pk], evidence[pupil.pk])
        strong = [strength.topic.key for strength in sorted(strengths, key=lambda s: -s.medal)]
        # The teacher's words take the room of a mistake.
        told = habits[pupil.pk][: 1 if note.comment else MISTAKES]
        needed = [found.topic.key for found, _ in told] or [w.topic for w in weak_skills]
        mastered = {strength.topic.key for strength in strengths if strength.medal == Medal.GOLD}
        to_learn = sorted((key for key in keys if key not in mastered), key=strong.__contains__)
        wishes = wishes_for(pupil, needed or to_learn or keys, told)
        # Each kind once before any comes again. The seed keeps a day's printouts alike.
        wishes = (list(dict.fromkeys(wishes)) * HOME_PROBLEMS)[:HOME_PROBLEMS]
        for_home = choose_problems(wishes, Random(f"{pupil.pk} {today}"))
        own = solved[pupil.pk]
        sheets.append(
            ParentsSheet(
                pupil=pupil,
                note=note,
                rounds=Figures(sums[pupil.pk]).rounds,
                strengths=strengths,
                solved=[Answered.of(own[key]) for key in strong or own if key in own][:EXAMPLES],
                habits=list(starmap(_habit, told)),
                weak_skills=[(topics()[w.topic], w.label) for w in weak_skills[:WEAK_SKILLS]],
                next_topic=topics()[wishes[0].topic] if to_learn else None,
                for_home=[PrintedExercise(problem) for problem, _mistake in for_home],
                check=checks.get(pupil.pk),
            )
        )
    return sheets


def _skills(
    pupil: Pupil, tallies: list[Counts], evidence: dict[str, Evidence]
) -> tuple[list[Strength], list[Column]]:
    """The topics with a medal or good results, and the weak skills with the weakest first."""
    strengths = []
    weak: dict[Column, int] = {}
    ratings = ratings_of(pupil)
    every = [one.right for own in evidence.values() for one in own.tries]
    does_well = _is_managed(Accuracy(sum(every), len(every)))
    for key, topic in topics().items():
        cells, own = Figures(tallies, skill_columns(key)).cells, evidence.get(key, Evidence())
        judged = {column: accuracy for column, accuracy in cells.items() if accuracy.band}
        managed = [c.label for c, accuracy in judged.items() if _is_managed(accuracy)]
        # A check has a problem or two in each topic, which may be luck if the rest went badly.
        is_clear = does_well or own.accuracy.band
        if not managed and own.sources and is_clear and _is_managed(own.accuracy):
            managed = [source.label for source in own.sources]
        if (medal := ratings[key].medal if key in ratings else 0) or managed:
            strengths.append(Strength(topic, medal, managed))
        hard = {c: accuracy for c, accuracy in judged.items() if accuracy.band == "weak"}
        if own.needs_help and not hard:
            hard = {Column("", key): own.accuracy}
        weak |= {column: accuracy.percent or 0 for column, accuracy in hard.items()}
    return strengths, sorted(weak, key=weak.__getitem__)


def _is_managed(accuracy: Accuracy) -> bool:
    return (accuracy.percent or 0) >= MANAGED_FROM


def _solved(pupils: Sequence[Pupil], evidence: ClassEvidence) -> dict[int, dict[str, Work]]:
    """By pupil id and topic, the latest problem that was right at the first try."""
    right = recent_first_tries(pupil.pk for pupil in pupils).filter(correct=True)
    latest = right.values("pupil", "topic").annotate(latest=Max("pk")).values("latest")
    tries = [played(*row) for row in Move.objects.filter(pk__in=latest).values_list(*MOVE_COLUMNS)]
    tries += [one for own in evidence.values() for each in own.values() for one in each.tries]
    solved: dict[int, dict[str, Work]] = defaultdict(dict)
    for one in sorted(tries, key=lambda one: one.at):
        if one.right and one.work:
            solved[one.pupil_id][one.topic] = one.work
    return solved


def _habit(finding: Finding, case: Case) -> Habit:
    example = next((Answered.of(one.work) for one in case.examples if one.work), None)
    return Habit(finding.topic, finding.mistake, example)
