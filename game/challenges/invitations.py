"""What a pupil is told of the class's challenge, on any page."""

from datetime import datetime, timedelta
from typing import Any

from django.http import HttpResponse

from classrooms.models import Pupil
from game.challenges import running
from game.playing.turns import progress_of
from game.topics import topics

RESULT_SHOWN_FOR = timedelta(minutes=2)


def invitation_for(pupil: Pupil, now: datetime) -> dict[str, Any]:
    """The context of _invitation.html, or an empty one. Without a challenge it runs no query."""
    challenge = running.recent(pupil.classroom, now, within=RESULT_SHOWN_FOR)
    if challenge is None or pupil.tried_by_id:
        return {}
    context = {"pupil": pupil, "challenge": challenge, "topic": topics()[challenge.topic]}
    if now >= challenge.ends_at:
        return context | {"state": "ended", "score": running.score_of(challenge, now)}
    progress = progress_of(pupil)
    # From the start step, the game would go on to an assignment before the chosen topic.
    if progress.topic != challenge.topic or progress.at_start(now):
        return context | {"state": "invited"}
    in_other_round = progress.in_round and progress.attempt.deal.topic != challenge.topic
    return context | {"state": "finishing" if in_other_round else "joined"}


def add_challenge_header(response: HttpResponse, pupil: Pupil, now: datetime) -> HttpResponse:
    """Sets the X-Challenge header, which tells challenge.js whether a challenge is on or just over.

    A playing pupil then needn't poll.
    """
    is_on = running.is_recent(pupil.classroom, now, within=RESULT_SHOWN_FOR)
    response["X-Challenge"] = "yes" if is_on else "no"
    return response
