"""The reports as rows for a spreadsheet, the header first."""

from django.utils.translation import gettext as _

from classrooms.models import Classroom, Pupil
from classrooms.tables.writing import Value
from game.reports.advice import ADVICE
from game.reports.class_report import ClassReport, Line
from game.reports.figures import Figures, Skill
from game.reports.findings import flags_of
from game.reports.periods import BEFORE_ANY_PLAY
from game.reports.pupil_report import days_of


def class_rows(classroom: Classroom, report: ClassReport) -> list[list[Value]]:
    now = [_("Last played"), _("Difficulty now"), _("Mistakes now"), _("Needs attention")]
    rows: list[list[Value]] = [[_("Pupil"), *now, *_headings()]]
    for line in report.lines:
        last_played = classroom.school.today(line.last_played) if line.last_played else None
        mistakes = "; ".join(str(ADVICE[flag.mistake].name) for flag in flags_of(line.pupil))
        state: list[Value] = [last_played, line.difficulty, mistakes, _concern(line)]
        rows.append([line.pupil.name, *state, *_cells(line.figures)])
    return rows


def pupil_rows(pupil: Pupil) -> list[list[Value]]:
    days = days_of(pupil, BEFORE_ANY_PLAY)
    return [[_("Date"), *_headings()], *([day, *_cells(Figures([tally]))] for day, tally in days)]


def _concern(line: Line) -> str:
    if line.form.guessing:
        return _("Guesses")
    return _("Needs help") if line.form.needs_help else ""


def _headings() -> list[Value]:
    headings: list[Value] = [
        _("Rounds"),
        _("Guessed rounds"),
        _("Average difficulty"),
        _("Seconds per pair"),
        _("Right at the first try, in per cent"),
    ]
    for skill in Skill:
        names = {"skill": skill.label}
        headings += [_("%(skill)s: first tries") % names, _("%(skill)s: per cent right") % names]
    return headings


def _cells(figures: Figures) -> list[Value]:
    cells: list[Value] = [
        figures.rounds,
        figures.guessed_rounds,
        figures.difficulty and round(figures.difficulty, 1),
        figures.pace and round(figures.pace, 1),
        figures.accuracy.percent,
    ]
    for accuracy in figures.skills.values():
        cells += [accuracy.tries, accuracy.percent]
    return cells
