"""A class's report, in a number of queries that depends on neither its size nor its play."""

from dataclasses import dataclass
from datetime import date, datetime, time

from django.db.models import Count, Max, Sum

from classrooms.models import Classroom, Pupil
from classrooms.names import by_name
from game.models import Answer, Tally
from game.reports.concerns import Form, forms_of
from game.reports.figures import COUNTERS, Figures
from game.reports.findings import Finding, findings_for
from game.reports.periods import Period
from game.turns import progress_of

MISSED_QUESTIONS = 5


@dataclass(frozen=True)
class Line:
    """One pupil: their figures for the period, and how they are doing now."""

    pupil: Pupil
    figures: Figures
    form: Form

    @property
    def difficulty(self) -> int:
        """What the next board will have, also when the teacher has just changed the bounds."""
        return difficulty_of(self.pupil)

    @property
    def last_played(self) -> datetime | None:
        progress = progress_of(self.pupil)
        return progress.last_active if progress.rounds_played else None


@dataclass(frozen=True, slots=True)
class MissedQuestion:
    text: str
    misses: int
    pupils: int


@dataclass(frozen=True)
class ClassReport:
    lines: list[Line]
    total: Figures
    findings: list[Finding]
    questions: list[MissedQuestion]

    @property
    def ever_played(self) -> bool:
        return any(line.last_played for line in self.lines)

    @property
    def played(self) -> list[Line]:
        return [line for line in self.lines if line.figures.rounds]

    @property
    def absent(self) -> list[Line]:
        return [line for line in self.lines if not line.figures.rounds]

    @property
    def struggling(self) -> list[Pupil]:
        return [line.pupil for line in self.lines if line.form.needs_help]

    @property
    def concerns(self) -> list[Line]:
        needing = [line for line in self.lines if line.form.needs_help]
        return needing + [line for line in self.lines if line.form.guessing]


def difficulty_of(pupil: Pupil) -> int:
    lowest, highest = pupil.difficulty_bounds
    return min(max(int(progress_of(pupil).difficulty_score), lowest), highest)


def pupils_of(classroom: Classroom) -> list[Pupil]:
    return by_name(classroom.pupils.active().select_related("progress"), classroom.language)


def start_of(day: date, classroom: Classroom) -> datetime:
    return datetime.combine(day, time.min, classroom.school.zone)


def sums_since(first_day: date, pupils: list[Pupil]) -> dict[int, dict[str, float]]:
    """The tallies added up, for each pupil who has any."""
    tallies = Tally.objects.filter(pupil__in=[pupil.pk for pupil in pupils], day__gte=first_day)
    rows = tallies.values_list("pupil").annotate(*(Sum(name) for name in COUNTERS))
    return {pupil_id: dict(zip(COUNTERS, sums, strict=True)) for pupil_id, *sums in rows}


def class_report(classroom: Classroom, period: Period) -> ClassReport:
    pupils = pupils_of(classroom)
    first_day = period.first_day(classroom.school.today())
    sums, forms = sums_since(first_day, pupils), forms_of(pupils)
    return ClassReport(
        lines=[
            Line(pupil, Figures([sums[pupil.pk]] if pupil.pk in sums else []), forms[pupil.pk])
            for pupil in pupils
        ],
        total=Figures(sums.values()),
        findings=findings_for(pupils),
        questions=_missed_questions(pupils, start_of(first_day, classroom)),
    )


def _missed_questions(pupils: list[Pupil], since: datetime) -> list[MissedQuestion]:
    wrong = Answer.objects.filter(
        pupil__in=[pupil.pk for pupil in pupils], correct=False, answered_at__gte=since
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
