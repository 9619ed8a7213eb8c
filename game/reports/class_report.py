"""A class's report, in a number of queries that depends on neither its size nor its play."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, Max, Sum

from classrooms.models import Classroom, Pupil
from classrooms.names import by_name
from game.playing.models import Answer, Tally
from game.playing.turns import progress_of
from game.reports.evidence import evidence_of
from game.reports.figures import Accuracy, Column, Counts, Figures, columns_for, only, topics_in
from game.reports.findings import Finding, findings_for
from game.reports.needs import Need, needs_in
from game.reports.periods import DateRange, Period
from game.reports.standings import HOLDS, Standing, standings_of
from game.topics import topics
from game.topics.topic import Topic

MISSED_QUESTIONS = 5


@dataclass(frozen=True)
class ReportRow:
    """One pupil: their figures for the period, and how they are doing now."""

    pupil: Pupil
    tallies: list[Counts]
    figures: Figures
    standings: dict[str, Standing]

    @property
    def cells(self) -> list[tuple[Accuracy, int]]:
        """Each column's accuracy, with the difficulty now where the column is a whole topic."""
        return [
            (accuracy, 0 if column.skill else self.standings[column.topic].difficulty)
            for column, accuracy in self.figures.cells.items()
        ]

    @property
    def last_played(self) -> datetime | None:
        return progress_of(self.pupil).last_active


@dataclass(frozen=True, slots=True)
class MissedQuestion:
    text: str
    misses: int
    pupils: int


@dataclass(frozen=True)
class ClassReport:
    lines: list[ReportRow]
    # The keys of the topics played in the period.
    topics: list[str]
    columns: list[Column]
    total: Figures
    needs: list[Need]
    findings: list[Finding]
    questions: list[MissedQuestion]

    @property
    def has_begun(self) -> bool:
        """Whether anyone has played, or answered in a check or on paper."""
        standings = (one for line in self.lines for one in line.standings.values())
        answered = any(standing.is_begun for standing in standings)
        return answered or bool(self.needs) or any(line.last_played for line in self.lines)

    @property
    def single_topic(self) -> Topic[Any] | None:
        """The topic whose skills the columns are, unless they are whole topics."""
        first = self.columns[0]
        return topics()[first.topic] if first.topic and first.skill else None

    @property
    def played(self) -> list[ReportRow]:
        return [line for line in self.lines if line.figures.rounds]

    @property
    def absent(self) -> list[ReportRow]:
        return [line for line in self.lines if not line.figures.rounds]

    @property
    def lasting(self) -> list[tuple[Topic[Any], list[list[Pupil]]]]:
        """Each topic that someone has learnt, with the pupils under each of `HOLDS`."""
        rows = [
            (
                topic,
                [
                    [line.pupil for line in self.lines if line.standings[key].hold == hold]
                    for hold in HOLDS.values()
                ],
            )
            for key, topic in topics().items()
        ]
        return [(topic, groups) for topic, groups in rows if any(groups)]


def pupils_of(classroom: Classroom) -> list[Pupil]:
    pupils = classroom.pupils.active().select_related("progress").prefetch_related("ratings")
    return by_name(pupils, classroom.language)


def start_of(day: date, classroom: Classroom) -> datetime:
    return datetime.combine(day, time.min, classroom.school.zone)


def sums_since(
    first_day: date, pupils: list[Pupil], last_day: date = date.max
) -> dict[int, list[Counts]]:
    """Each pupil's tallies, added up by topic and skill."""
    tallies = Tally.objects.filter(
        pupil__in=[pupil.pk for pupil in pupils], day__range=(first_day, last_day)
    )
    rows = tallies.values_list("pupil", "topic", "skill").annotate(
        *(Sum(name) for name in Tally.COUNTERS)
    )
    sums: dict[int, list[Counts]] = defaultdict(list)
    for pupil_id, *row in rows:
        sums[pupil_id].append(dict(zip(("topic", "skill", *Tally.COUNTERS), row, strict=True)))
    return sums


def class_report(classroom: Classroom, period: Period | DateRange, topic: str = "") -> ClassReport:
    """Builds the class's report for the period.

    The figures cover one topic, or all of them. Needs and mistakes always cover all.
    """
    pupils, today = pupils_of(classroom), classroom.school.today()
    first_day, last_day = period.days(today)
    sums, evidence = sums_since(first_day, pupils, last_day), evidence_of(pupils)
    findings = findings_for(pupils, evidence)
    since, until = (start_of(day, classroom) for day in (first_day, last_day + timedelta(days=1)))
    everyone = [tally for tallies in sums.values() for tally in tallies]
    played = topics_in(everyone)
    columns = columns_for([topic] if topic else played)

    def line(pupil: Pupil) -> ReportRow:
        own = only(topic, sums[pupil.pk])
        return ReportRow(pupil, own, Figures(own, columns), standings_of(pupil, evidence, today))

    return ClassReport(
        lines=list(map(line, pupils)),
        topics=played,
        columns=columns,
        total=Figures(only(topic, everyone), columns),
        needs=needs_in(classroom, pupils, evidence, findings),
        findings=findings,
        questions=_missed_questions(pupils, since, until),
    )


def _missed_questions(
    pupils: list[Pupil], since: datetime, until: datetime
) -> list[MissedQuestion]:
    wrong = Answer.objects.filter(
        pupil__in=[pupil.pk for pupil in pupils],
        correct=False,
        answered_at__gte=since,
        answered_at__lt=until,
    )
    most = list(
        wrong.values_list("question_key")
        .annotate(misses=Count("*"), pupils=Count("pupil", distinct=True), latest=Max("pk"))
        .order_by("-misses", "-pupils", "question_key")[:MISSED_QUESTIONS]
    )
    # Apart from the counting, which then needs nothing but the index.
    latest = Answer.objects.filter(pk__in=[answer_id for *_, answer_id in most])
    texts = dict(latest.values_list("question_key", "question_text"))
    return [MissedQuestion(texts[key], misses, count) for key, misses, count, _ in most]
