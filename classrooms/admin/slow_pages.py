"""Pages that can take seconds share one worker, so that the others stay free for pupils."""

import fcntl
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

# Long enough for another teacher's ordinary page to end, and too short for pupils to notice.
TRIES, SECONDS_A_TRY = 6, 0.05


def one_at_a_time(view: Callable[..., HttpResponseBase]) -> Callable[..., Any]:
    """Decorates a slow view to run only while no other does. Otherwise the browser asks again."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with (settings.DATA_DIR / "slow-page.lock").open("a") as lock:
            for _try in range(TRIES):
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    time.sleep(SECONDS_A_TRY)
                else:
                    return view(request, *args, **kwargs)
        return still_busy(request)

    return guarded


def still_busy(request: HttpRequest) -> HttpResponse:
    context = {
        "title": _("This page is still busy"),
        "text": _("Wait a moment, and then reload this page. Nothing will be done twice."),
    }
    response = render(request, "classrooms/admin/dead_end.html", context, status=409)
    # A refresh would drop what was posted.
    if request.method == "GET":
        response["Refresh"] = "2"
    return response
