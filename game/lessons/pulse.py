"""Tells pupils' pages whether their teacher is asking the class.

Every open page asks, so this must cost next to nothing. It is answered before the other
middleware, from queries that all of a worker's requests share. It looks up no sign-in: the
address is signed for one class, and the reply says only that something has changed.

The reply also says when to ask again. Even so cheap a request takes a fifth of the server's time
if every pupil sends one each second, so only a class that `asking.call` has called is that quick.
"""

import time
from functools import lru_cache

from django.core.signing import BadSignature, Signer
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from classrooms.models import Classroom
from classrooms.tenancy import Handler
from game.lessons.models import AskedProblem

PREFIX = "/pulse/"
READS_PER_SECOND = 5
CALLED_MS, OTHERWISE_MS = 1250, 5000


@lru_cache(maxsize=4096)
def address_for(class_id: int) -> str:
    return PREFIX + Signer(salt=__name__).sign(str(class_id))


@lru_cache(maxsize=4096)
def _class_at(address: str) -> int:
    return int(Signer(salt=__name__).unsign(address.removeprefix(PREFIX)))


@lru_cache(maxsize=1)
def _states(tick: int) -> dict[int, str] | None:
    """The state of each class that is called, in every school. None without a database."""
    now = timezone.now()
    try:
        called = Classroom._base_manager.filter(called_until__gt=now)
        if states := dict.fromkeys(called.values_list("pk", flat=True), ""):
            running = AskedProblem._base_manager.filter(ends_at__gt=now).only("classroom", "slide")
            states |= {asked.classroom_id: asked.state for asked in running}
    except DatabaseError:
        return None
    return states


def pulse_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(PREFIX):
            return get_response(request)
        try:
            class_id = _class_at(request.path_info)
        except BadSignature:
            return get_response(request)
        headers = {"Cache-Control": "no-store", "Content-Type": "text/plain"}
        if (states := _states(int(time.time() * READS_PER_SECOND))) is None:
            return HttpResponse(status=204, headers=headers)
        state = states.get(class_id, "")
        headers["Next-Pulse"] = str(CALLED_MS if class_id in states else OTHERWISE_MS)
        return HttpResponse(state, headers=headers | {"Content-Length": str(len(state))})

    return middleware
