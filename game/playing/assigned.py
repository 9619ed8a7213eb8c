"""What assignments add to playing: which round is dealt, and what a finished one counts for."""

from typing import Any

from game import rules
from game.assignments.progress import Status, count_round, to_do
from game.playing.ratings import rating_in
from game.playing.turns import Turn


def still_to_do(turn: Turn, only: int | None = None) -> list[Status]:
    return to_do(turn.pupil, turn.pupil.classroom.school.today(turn.now), only)


def next_assignment(turn: Turn, *, at_start: bool) -> Status | None:
    """The assignment that the next round is for, if any.

    At the start it is the most urgent one, and later the chosen one until that is done.
    """
    chosen = turn.progress.assignment_id
    if not (at_start or chosen):
        return None
    return next(iter(still_to_do(turn, None if at_start else chosen)), None)


def count_for_assignments(turn: Turn, statuses: list[Status], dealt_for: int | None) -> None:
    """Counts the round that was just booked, and adds the news to `Progress.panel`."""
    panel, attempt = turn.progress.panel, turn.progress.attempt
    result = rules.RoundResult(**panel["result"])
    today = turn.pupil.classroom.school.today(turn.now)
    counted = count_round(statuses, attempt, result, dealt_for=dealt_for, today=today)
    for status in counted:
        if status.assignment.medal and panel["new_medal"]:
            status.rating = rating_in(attempt.deal.topic, turn.pupil)
    news = {}
    if counted:
        shown = max(counted, key=lambda status: (status.done, status.assignment.pk == dealt_for))
        news["counted"] = _news(shown) | {"guessed": result.guessed}
    waiting = next((status for status in statuses if not status.done), None)
    if waiting and waiting not in counted:
        news["waiting"] = _news(waiting)
    turn.set(panel={**panel, "assignments": news})


def _news(status: Status) -> dict[str, Any]:
    assignment = status.assignment
    return {
        "id": assignment.pk,
        "name": str(assignment),
        "rounds": status.rounds,
        "goal": assignment.rounds,
        "medal": assignment.medal,
        "done": status.done,
    }
