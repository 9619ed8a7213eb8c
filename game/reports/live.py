"""The live page, which shows who in a class is playing, stuck, guessing or away right now."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, ngettext, pgettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from classrooms.admin.pages import class_or_404, render_page
from classrooms.models import Classroom, Pupil
from classrooms.names import sort_key
from game.checks.taking import Taker, takers_in
from game.playing.models import Tally
from game.reports import refreshing
from game.reports.evidence import Evidence, evidence_of
from game.reports.needs import AWAY_AFTER, in_words
from game.reports.rounds import LatestRound, guessing_of, latest_round
from game.topics import topics

OF_PROGRESS = ("turn", "last_active", "playing_since", "step", "topic", "attempt_data")
COLUMNS = ("pk", "name", "support", *(f"progress__{name}" for name in OF_PROGRESS))
MINUTE = timedelta(minutes=1)
STOPPED_AFTER = timedelta(minutes=2)
# Guessing that stopped longer ago than this is no reason to walk over.
LATELY = timedelta(minutes=10)
GUESSED_LATELY = 2


class State(models.TextChoices):
    """What a pupil is doing right now, in the order that the page shows them."""

    STUCK = "stuck", pgettext_lazy("a pupil", "Stuck")
    STOPPED = "stopped", pgettext_lazy("a pupil", "Has stopped")
    GUESSING = "guessing", pgettext_lazy("a pupil", "Guessing")
    PLAYING = "playing", pgettext_lazy("a pupil", "Playing")
    IN_CHECK = "check", pgettext_lazy("a pupil", "Taking the check")
    AWAY = "away", pgettext_lazy("a pupil", "Not playing")


@dataclass(frozen=True, slots=True)
class PupilNow:
    """One pupil on the live page. It has the attributes that _support.html needs of a `Pupil`."""

    pk: int
    name: str
    support: bool
    state: State = State.AWAY
    reason: str = ""
    difficulty: int = 0
    summary: str = ""

    def __str__(self) -> str:
        return self.name

    @property
    def report_url(self) -> str:
        return _report_url(self.pk)


@lru_cache(maxsize=2048)
def _report_url(pupil_id: int) -> str:
    return reverse("admin:pupil_report", args=[pupil_id])


@require_safe
def live_page(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    context = live_part(classroom, request.GET.get("seen"), timezone.now())
    if context is None:
        return HttpResponse(status=204)
    if "seen" in request.GET:
        return render(request, "game/reports/_live.html", context)
    context |= {"title": _("%(name)s right now") % {"name": classroom}, "classroom": classroom}
    return render_page(request, "game/reports/live.html", **context)


def live_part(classroom: Classroom, seen: str | None, now: datetime) -> dict[str, Any] | None:
    """The context of `#live`, or None if it is still the version that the browser has `seen`."""
    activity = activity_in(classroom.pk, now)
    if seen == (version := version_at(now, activity)):
        return None
    by_state = pupils_now(classroom, activity, now)
    return {
        "version": version,
        "has_pupils": bool(activity.rows),
        "attention": by_state[State.STUCK] + by_state[State.STOPPED] + by_state[State.GUESSING],
        "playing": by_state[State.PLAYING],
        "in_check": by_state[State.IN_CHECK],
        "away": by_state[State.AWAY],
    }


class Activity(NamedTuple):
    """What is read of a class at each refresh."""

    # Each active pupil's `COLUMNS`, as a named tuple. Models would take twice as long to make.
    rows: list[Any]
    takers: dict[int, Taker]


def activity_in(class_id: int, now: datetime) -> Activity:
    rows = Pupil.objects.active().filter(classroom=class_id).values_list(*COLUMNS, named=True)
    return Activity(list(rows), takers_in(class_id, since=now - AWAY_AFTER))


def version_at(now: datetime, activity: Activity) -> str:
    """The live page's version, which changes with any pupil's turn and each minute one is idle."""
    return refreshing.version_of(
        sorted(
            (row.pk, row.name, row.support, row.progress__turn, _idle(row, now) // MINUTE)
            for row in activity.rows
        ),
        sorted(activity.takers.items()),
    )


def _idle(row: Any, now: datetime) -> timedelta:
    return (
        min(now - row.progress__last_active, AWAY_AFTER)
        if row.progress__last_active
        else AWAY_AFTER
    )


def pupils_now(
    classroom: Classroom, activity: Activity, now: datetime
) -> dict[State, list[PupilNow]]:
    by_state: dict[State, list[PupilNow]] = {state: [] for state in State}
    present, language = [], classroom.language
    for row in sorted(activity.rows, key=lambda row: sort_key(row.name, language)):
        taker = activity.takers.get(row.pk)
        if taker and now - taker.answered_at <= _idle(row, now):
            by_state[State.IN_CHECK].append(_in_check(row, taker))
        elif row.progress__playing_since and _idle(row, now) < AWAY_AFTER:
            present.append(row)
        else:
            by_state[State.AWAY].append(PupilNow(row.pk, row.name, row.support))
    for one in _present_now(present, classroom, now) if present else []:
        by_state[one.state].append(one)
    return by_state


def _in_check(row: Any, taker: Taker) -> PupilNow:
    summary = _("%(answered)s of %(size)s answered") % taker._asdict()
    return PupilNow(row.pk, row.name, row.support, State.IN_CHECK, summary=summary)


def _present_now(rows: list[Any], classroom: Classroom, now: datetime) -> Iterator[PupilNow]:
    today = classroom.school.today(now)
    evidence, lately = evidence_of(rows), guessing_of(rows, since=now - LATELY)
    rounds: Counter[int] = Counter()
    tallies = Tally.objects.filter(pupil__classroom=classroom.pk, day=today, skill="")
    for pupil_id, count in tallies.values_list("pupil", "rounds"):
        rounds[pupil_id] += count
    for row in rows:
        latest = latest_round(row.progress__step, row.progress__topic, row.progress__attempt_data)
        own = evidence[row.pk].get(latest.topic, Evidence())
        # Rounds wait while the teacher asks the class.
        idle = min(_idle(row, now), now - (classroom.paused_until or now - AWAY_AFTER))
        state, reason = _state(lately[row.pk].guessed, latest, own, idle)
        summary = _summary(latest.topic, latest.difficulty, rounds[row.pk], get_language())
        yield PupilNow(row.pk, row.name, row.support, state, reason, latest.difficulty, summary)


@lru_cache(maxsize=2048)
def _summary(topic: str, difficulty: int, rounds: int, language: str) -> str:
    parts = [
        str(topics()[topic].name) if topic else _("Your own problems"),
        _("Difficulty %(difficulty)s") % {"difficulty": difficulty} if topic and difficulty else "",
        ngettext("%(rounds)s round today", "%(rounds)s rounds today", rounds) % {"rounds": rounds},
    ]
    return " · ".join(filter(None, parts))


def _state(
    guessed: int, latest: LatestRound, evidence: Evidence, idle: timedelta
) -> tuple[State, str]:
    if guessed >= GUESSED_LATELY:
        return State.GUESSING, ngettext(
            "Guessed %(count)d round in the last ten minutes.",
            "Guessed %(count)d rounds in the last ten minutes.",
            guessed,
        ) % {"count": guessed}
    if latest.stuck:
        return State.STUCK, latest.stuck
    if evidence.needs_help:
        return State.STUCK, in_words(evidence)
    if idle >= STOPPED_AFTER:
        minutes = idle // MINUTE
        return State.STOPPED, ngettext(
            "No move for %(count)d minute.", "No move for %(count)d minutes.", minutes
        ) % {"count": minutes}
    return State.PLAYING, ""
