"""One pupil's play over time: for their teacher, and more simply for themselves."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from classrooms.models import Pupil
from game.playing.models import Move, Tally
from game.reports.charts import Chart, line_chart
from game.reports.class_report import pupils_of
from game.reports.evidence import Evidence, Try, evidence_of
from game.reports.figures import Column, Counts, Figures, columns_for, only, topics_in
from game.reports.findings import Finding, findings_for
from game.reports.needs import Need, needs_in
from game.reports.periods import DateRange, Period, monday_of
from game.reports.standings import Standing, standings_of
from game.reports.work import MOVE_COLUMNS, played
from game.topics import topics
from game.topics.topic import Topic

CHART_WEEKS = 52
# So short a history would be a dot or two by the week.
BY_DAY_WITHIN = timedelta(weeks=4)
LATEST_MISSES = 10
OWN_WEEKS = 6

Day = tuple[date, list[Counts]]


@dataclass(frozen=True)
class PupilReport:
    pupil: Pupil
    # The keys of the topics played.
    topics: list[str]
    standings: dict[str, Standing]
    total: Figures
    by_day: bool
    # By day, or by week under its Monday.
    history: list[tuple[date, Figures]]
    need: Need | None
    findings: list[Finding]
    misses: list[Try]

    @property
    def begun(self) -> list[Standing]:
        return [standing for standing in self.standings.values() if standing.is_begun]

    @property
    def charted(self) -> list[Topic[Any]]:
        """The topics that have a difficulty to chart."""
        return [topics()[key] for key in self.total.difficulties]

    @property
    def table(self) -> list[tuple[date, list[float | None], Figures]]:
        """The history, with the difficulty in each topic that is charted."""
        keys = self.total.difficulties
        return [(day, list(map(f.difficulties.get, keys)), f) for day, f in self.history]

    @property
    def charts(self) -> list[Chart]:
        history = self.history
        return [
            *(
                line_chart(
                    _("%(topic)s: difficulty") % {"topic": topic.name},
                    [(day, f.difficulties.get(topic.key)) for day, f in history],
                    (1, 4, 7, 10),
                )
                for topic in self.charted
            ),
            line_chart(
                _("Right at the first try, in per cent"),
                [(day, f.accuracy.percent) for day, f in history],
                range(0, 101, 25),
            ),
            line_chart(_("Seconds per problem"), [(day, f.pace) for day, f in history]),
        ]


@dataclass(frozen=True)
class OwnProgress:
    """The progress that a pupil sees: work done and strong skills, but no times or weak skills."""

    # (Monday, right answers), this week last.
    weeks: list[tuple[date, int]]
    strengths: list[Column]

    @property
    def most(self) -> int:
        return max(matches for _monday, matches in self.weeks)


def days_of(pupil: Pupil, first_day: date, last_day: date = date.max) -> list[Day]:
    rows = Tally.objects.filter(pupil=pupil, day__range=(first_day, last_day))
    tallies = rows.order_by("day").values()
    return [(day, list(group)) for day, group in groupby(tallies, key=lambda tally: tally["day"])]


def in_topic(topic: str, days: list[Day]) -> list[Day]:
    """The days on which the topic was played, with its tallies. All of them if it is empty."""
    played = (day for day in days if not topic or topic in topics_in(day[1]))
    return [(day, only(topic, tallies)) for day, tallies in played]


def usual_period(pupil: Pupil) -> DateRange:
    """The last 12 months."""
    return DateRange(_mondays(pupil, CHART_WEEKS)[0], None)


def pupil_report(
    pupil: Pupil, topic: str = "", period: Period | DateRange | None = None
) -> PupilReport:
    """Builds a pupil's report.

    The figures cover one topic or all, and the period or else the last 12 months. The latest
    misses follow the topic too. Mistakes always cover all topics, as they stand now.
    """
    today, classmates = pupil.classroom.school.today(), pupils_of(pupil.classroom)
    # As one of the class, the pupil comes with ratings and progress.
    pupil = next((one for one in classmates if one == pupil), pupil)
    days = days_of(pupil, *(period or usual_period(pupil)).days(today))
    keys, evidence = topics_in(_all(days)), evidence_of([*classmates, pupil])
    # Some needs show only beside the rest of the class.
    needs = needs_in(pupil.classroom, classmates, {one.pk: evidence[one.pk] for one in classmates})
    days = in_topic(topic, days)
    by_day = bool(days) and days[-1][0] - days[0][0] < BY_DAY_WITHIN
    return PupilReport(
        pupil=pupil,
        topics=keys,
        standings=standings_of(pupil, evidence, today),
        total=Figures(_all(days), columns_for([topic] if topic else keys)),
        by_day=by_day,
        history=[(day, Figures(tallies)) for day, tallies in days] if by_day else _by_week(days),
        need=next((need for need in needs if need.pupil == pupil), None),
        findings=findings_for([pupil], {pupil.pk: evidence[pupil.pk]}),
        misses=_latest_misses(pupil, evidence[pupil.pk], topic),
    )


def own_progress(pupil: Pupil) -> OwnProgress | None:
    mondays = _mondays(pupil, OWN_WEEKS)
    days = days_of(pupil, mondays[0])
    total = Figures(_all(days), columns_for(topics_in(_all(days))))
    matches = {monday: figures.matches for monday, figures in _by_week(days)}
    if not any(map(matches.get, mondays)):
        return None
    return OwnProgress(
        weeks=[(monday, matches.get(monday, 0)) for monday in mondays if monday >= min(matches)],
        strengths=[column for column, accuracy in total.cells.items() if accuracy.band == "secure"],
    )


def _all(days: Iterable[Day]) -> list[Counts]:
    return [tally for _day, tallies in days for tally in tallies]


def _mondays(pupil: Pupil, count: int) -> list[date]:
    this_week = monday_of(pupil.classroom.school.today())
    return [this_week - timedelta(weeks=ago) for ago in reversed(range(count))]


def _by_week(days: list[Day]) -> list[tuple[date, Figures]]:
    weeks = groupby(days, key=lambda day: monday_of(day[0]))
    return [(monday, Figures(_all(week))) for monday, week in weeks]


def _latest_misses(pupil: Pupil, evidence: dict[str, Evidence], topic: str) -> list[Try]:
    moves = Move.objects.filter(pupil=pupil, correct=False).order_by("-turn")
    rows = (moves.filter(topic=topic) if topic else moves).values_list(*MOVE_COLUMNS)
    misses = [played(*row) for row in rows[:LATEST_MISSES]]
    misses += [miss for key, own in evidence.items() if topic in ("", key) for miss in own.misses]
    return sorted(misses, key=lambda miss: miss.at, reverse=True)[:LATEST_MISSES]
