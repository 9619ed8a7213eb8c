"""The reports as rows for a spreadsheet, the header first. New columns go at the end."""

from django.utils.translation import gettext as _

from classrooms.models import Classroom, Pupil
from classrooms.tables.writing import Value
from game.playing.ratings import difficulty_in, ratings_of
from game.reports.class_report import ClassReport, ReportRow
from game.reports.figures import TERMS, Column, Counts, Figures, skill_columns
from game.reports.findings import flags_of
from game.reports.periods import DateRange, Period
from game.reports.pupil_report import days_of
from game.topics import FIRST, topics


def class_rows(classroom: Classroom, report: ClassReport) -> list[list[Value]]:
    now = [_("Last played"), _("Difficulty now"), _("Mistakes now"), _("Needs attention")]
    standings = [
        heading % {"topic": topic.name}
        for topic in topics().values()
        for heading in (_("%(topic)s: difficulty now"), _("%(topic)s: medals"))
    ]
    rows: list[list[Value]] = [[_("Pupil"), *now, *_headings(), *standings]]
    for line in report.lines:
        last_played = classroom.school.today(line.last_played) if line.last_played else None
        state: list[Value] = [last_played, line.difficulty, _mistakes(line.pupil), _concern(line)]
        rows.append([line.pupil.name, *state, *_cells(line.tallies), *_standings(line.pupil)])
    return rows


def pupil_rows(pupil: Pupil, period: Period | DateRange = Period.ALL) -> list[list[Value]]:
    days = days_of(pupil, *period.days(pupil.classroom.school.today()))
    return [[_("Date"), *_headings()], *([day, *_cells(tallies)] for day, tallies in days)]


def _mistakes(pupil: Pupil) -> str:
    return "; ".join(
        f"{'' if topic.key == FIRST else f'{topic.name}: '}{topic.mistake(flag.mistake).name}"
        for topic, flag in flags_of(pupil)
    )


def _standings(pupil: Pupil) -> list[Value]:
    cells: list[Value] = []
    for key in topics():
        rating = ratings_of(pupil).get(key)
        cells += [difficulty_in(key, pupil), rating.medal] if rating else [None, None]
    return cells


def _concern(line: ReportRow) -> str:
    if line.recent.guessing:
        return _("Guesses")
    return _("Needs help") if line.recent.needs_help else ""


def _columns() -> list[Column]:
    # "Mixed numbers" is both a skill in reducing and a topic, and no two headings may be alike.
    whole = [Column(_("%(topic)s (topic)") % {"topic": t.name}, key) for key, t in topics().items()]
    return [*skill_columns(FIRST), TERMS, *whole]


def _headings() -> list[Value]:
    headings: list[Value] = [
        _("Rounds"),
        _("Guessed rounds"),
        _("Average difficulty"),
        _("Seconds per pair"),
        _("Right at the first try, in per cent"),
    ]
    for column in _columns():
        names = {"skill": column.label}
        headings += [_("%(skill)s: first tries") % names, _("%(skill)s: per cent right") % names]
    return headings


def _cells(tallies: list[Counts]) -> list[Value]:
    figures = Figures(tallies, _columns())
    cells: list[Value] = [
        figures.rounds,
        figures.guessed_rounds,
        figures.difficulty and round(figures.difficulty, 1),
        figures.pace and round(figures.pace, 1),
        figures.accuracy.percent,
    ]
    for accuracy in figures.cells.values():
        cells += [accuracy.tries, accuracy.percent]
    return cells
