"""The class as it is this minute."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from classrooms.models import Classroom, Pupil
from game.reports.class_report import difficulty_of, pupils_of, start_of, sums_since
from game.reports.concerns import Form, forms_of
from game.reports.figures import Figures
from game.turns import progress_of

AWAY_AFTER = timedelta(minutes=10)
STOPPED_AFTER = timedelta(minutes=2)
STUCK_AT_SOLUTIONS = 2
# Guessing that stopped longer ago than this is no reason to walk over.
LATELY = timedelta(minutes=10)
GUESSED_LATELY = 2


class State(models.TextChoices):
    """In the order that the page shows them."""

    STUCK = "stuck", pgettext_lazy("a pupil", "Stuck")
    STOPPED = "stopped", pgettext_lazy("a pupil", "Has stopped")
    GUESSING = "guessing", pgettext_lazy("a pupil", "Guessing")
    PLAYING = "playing", pgettext_lazy("a pupil", "Playing")
    AWAY = "away", pgettext_lazy("a pupil", "Not playing")


@dataclass(frozen=True)
class Seat:
    pupil: Pupil
    state: State
    reason: str
    difficulty: int
    today: Figures


def seats_of(classroom: Classroom, now: datetime) -> dict[State, list[Seat]]:
    pupils = pupils_of(classroom)
    today = classroom.school.today(now)
    sums = sums_since(today, pupils)
    lately = forms_of(pupils, since=now - LATELY)
    since_morning = forms_of(pupils, since=start_of(today, classroom))
    seats: dict[State, list[Seat]] = {state: [] for state in State}
    for pupil in pupils:
        state, reason = _state(pupil, lately[pupil.pk], since_morning[pupil.pk], now)
        figures = Figures([sums[pupil.pk]] if pupil.pk in sums else [])
        seats[state].append(Seat(pupil, state, reason, difficulty_of(pupil), figures))
    return seats


def _state(pupil: Pupil, lately: Form, today: Form, now: datetime) -> tuple[State, str]:
    progress = progress_of(pupil)
    if not progress.playing_since or not progress.last_active:
        return State.AWAY, ""
    idle = now - progress.last_active
    if idle >= AWAY_AFTER:
        return State.AWAY, ""
    if lately.guessed >= GUESSED_LATELY:
        return State.GUESSING, ngettext(
            "Guessed %(count)d round in the last ten minutes.",
            "Guessed %(count)d rounds in the last ten minutes.",
            lately.guessed,
        ) % {"count": lately.guessed}
    if progress.in_round and idle >= STOPPED_AFTER:
        minutes = idle // timedelta(minutes=1)
        return State.STOPPED, ngettext(
            "No move for %(count)d minute.", "No move for %(count)d minutes.", minutes
        ) % {"count": minutes}
    if progress.in_round and (shown := len(progress.attempt.shown)) >= STUCK_AT_SOLUTIONS:
        return State.STUCK, ngettext(
            "Needed %(count)d worked solution on this board.",
            "Needed %(count)d worked solutions on this board.",
            shown,
        ) % {"count": shown}
    if today.needs_help:
        return State.STUCK, _("Keeps trying, but misses a lot.")
    return State.PLAYING, ""
