"""One pupil's play over time: for their teacher, and more simply for themselves."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction
from itertools import groupby

from django.utils.translation import gettext as _

from classrooms.models import Pupil
from game.models import Move, Tally
from game.reports.advice import ADVICE, Advice
from game.reports.charts import Chart, line_chart
from game.reports.concerns import Form, forms_of
from game.reports.figures import COUNTERS, Figures, Skill
from game.reports.findings import Finding, Miss, findings_for
from game.reports.periods import monday_of
from game.rules import Mistake

CHART_WEEKS = 52
# So short a history would be a dot or two by the week.
BY_DAY_WITHIN = timedelta(weeks=4)
LATEST_MISSES = 10
OWN_WEEKS = 6

Day = tuple[date, dict[str, float]]


@dataclass(frozen=True, slots=True)
class DatedMiss:
    made_at: datetime
    miss: Miss
    advice: Advice | None


@dataclass(frozen=True)
class PupilReport:
    total: Figures
    by_day: bool
    # By day, or by week under its Monday.
    history: list[tuple[date, Figures]]
    form: Form
    findings: list[Finding]
    misses: list[DatedMiss]

    @property
    def charts(self) -> list[Chart]:
        history = self.history
        return [
            line_chart(_("Difficulty"), [(day, f.difficulty) for day, f in history], (1, 4, 7, 10)),
            line_chart(
                _("Right at the first try, in per cent"),
                [(day, f.accuracy.percent) for day, f in history],
                range(0, 101, 25),
            ),
            line_chart(_("Seconds per pair"), [(day, f.pace) for day, f in history]),
        ]


@dataclass(frozen=True)
class OwnProgress:
    """Only what is good to hear: work done and strong skills, but no times and no weak ones."""

    # (Monday, pairs matched), this week last.
    weeks: list[tuple[date, int]]
    strengths: list[Skill]

    @property
    def most(self) -> int:
        return max(matches for _monday, matches in self.weeks)


def days_of(pupil: Pupil, first_day: date) -> list[Day]:
    tallies = Tally.objects.filter(pupil=pupil, day__gte=first_day).order_by("day")
    return [(tally.pop("day"), tally) for tally in tallies.values("day", *COUNTERS)]


def pupil_report(pupil: Pupil) -> PupilReport:
    days = days_of(pupil, _mondays(pupil, CHART_WEEKS)[0])
    by_day = bool(days) and days[-1][0] - days[0][0] < BY_DAY_WITHIN
    return PupilReport(
        total=Figures(tally for _day, tally in days),
        by_day=by_day,
        history=[(day, Figures([tally])) for day, tally in days] if by_day else _by_week(days),
        form=forms_of([pupil])[pupil.pk],
        findings=findings_for([pupil]),
        misses=_latest_misses(pupil),
    )


def own_progress(pupil: Pupil) -> OwnProgress | None:
    mondays = _mondays(pupil, OWN_WEEKS)
    days = days_of(pupil, mondays[0])
    total = Figures(tally for _day, tally in days)
    matches = {monday: figures.matches for monday, figures in _by_week(days)}
    if not any(map(matches.get, mondays)):
        return None
    return OwnProgress(
        weeks=[(monday, matches.get(monday, 0)) for monday in mondays if monday >= min(matches)],
        strengths=[skill for skill, accuracy in total.skills.items() if accuracy.band == "secure"],
    )


def _mondays(pupil: Pupil, count: int) -> list[date]:
    this_week = monday_of(pupil.classroom.school.today())
    return [this_week - timedelta(weeks=ago) for ago in reversed(range(count))]


def _by_week(days: list[Day]) -> list[tuple[date, Figures]]:
    weeks = groupby(days, key=lambda day: monday_of(day[0]))
    return [(monday, Figures(tally for _day, tally in week)) for monday, week in weeks]


def _latest_misses(pupil: Pupil) -> list[DatedMiss]:
    moves = Move.objects.filter(pupil=pupil, correct=False).order_by("-turn")[:LATEST_MISSES]
    return [
        DatedMiss(
            move.made_at,
            Miss(
                move.numerator,
                move.denominator,
                Fraction(move.picked_numerator, move.picked_denominator),
            ),
            ADVICE[Mistake(move.mistake)] if move.mistake else None,
        )
        for move in moves
    ]
