"""Signing pupils in and out.

Pupils have a table of their own rather than Django's sessions: one query then finds the pupil,
the class and the school, and a new code or an erasure ends a sign-in through its foreign key.
"""

import re
import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, Concatenate

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from classrooms.models import Classroom, Pupil, SignIn, Staff
from classrooms.sign_in import lookup
from classrooms.sign_in.hashers import digest
from classrooms.sign_in.providers import sessions
from classrooms.tenancy import in_school

COOKIE = "pupil"
# Unlike COOKIE, this one is open to site.js and proves nothing. A new value tells other tabs that
# their pupil has left, and the script writes SIGNED_OUT to sign out while the network is down.
VISIT_COOKIE = "pupil_visit"
SIGNED_OUT = "ended"
IDLE_LIMIT = timedelta(hours=1)
# Activity is written down this often, which spares most moves a write.
ACTIVITY_STEP = timedelta(minutes=1)


class HtmxRequest(HttpRequest):
    """A request that has passed django-htmx's middleware."""

    htmx: HtmxDetails


PupilView = Callable[Concatenate[HtmxRequest, Pupil, ...], HttpResponse]


def sign_in(request: HttpRequest, response: HttpResponse, pupil: Pupil) -> None:
    """Signs the pupil in, in place of whoever used the browser before."""
    _delete_sign_in(request)
    if pupil.tried_by_id is None and settings.SESSION_COOKIE_NAME in request.COOKIES:
        # A pupil who borrows the teacher's device must not inherit the admin.
        logout(request)
    token = secrets.token_urlsafe(32)
    SignIn.objects.create(token_digest=digest(token), pupil=pupil, last_active=timezone.now())
    _set_cookie(response, COOKIE, token, httponly=True)
    _set_cookie(response, VISIT_COOKIE, secrets.token_hex(8), httponly=False)


def sign_out(request: HttpRequest, response: HttpResponse) -> None:
    if COOKIE in request.COOKIES:
        _delete_sign_in(request)
        response.delete_cookie(COOKIE, samesite="Lax")
        _set_cookie(response, VISIT_COOKIE, SIGNED_OUT, httponly=False)


def page_after_sign_in(wanted: str) -> str:
    """The page that a link asked for, if it is a plain path of this site, or else the game."""
    return wanted if re.fullmatch("(/[a-z0-9-]{1,40}){1,4}/", wanted) else "/play/"


def page_after_sign_out(request: HttpRequest) -> str:
    return reverse("provider_end" if sessions.COOKIE in request.COOKIES else "sign_in")


def _delete_sign_in(request: HttpRequest) -> None:
    if token := request.COOKIES.get(COOKIE):
        SignIn.objects.filter(pk=digest(token)).delete()


def _set_cookie(response: HttpResponse, name: str, value: str, *, httponly: bool) -> None:
    # Without an age, the cookie ends with the browser.
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, secure=secure, httponly=httponly, samesite="Lax")


def signed_out_in_browser(request: HttpRequest) -> bool:
    """Whether Sign out has been pressed, though its request may never have arrived."""
    return COOKIE in request.COOKIES and request.COOKIES.get(VISIT_COOKIE) == SIGNED_OUT


def _completes_sign_out(request: HttpRequest) -> bool:
    """Whether this is the sign-out itself, or a move that waited for the network before it."""
    is_move = request.method == "POST" and "X-Made-Before-Sign-Out" in request.headers
    return is_move or request.path == reverse("sign_out")


def signed_in_pupil(request: HttpRequest) -> Pupil | None:
    """The browser's pupil, with class and school. Only a POST counts as activity."""
    if not (token := request.COOKIES.get(COOKIE)):
        return None
    if signed_out_in_browser(request) and not _completes_sign_out(request):
        return None
    if not (found := lookup.find(digest(token))):
        return None
    now, pupil = timezone.now(), found.pupil
    if now - found.last_active > IDLE_LIMIT or not _may_play(request, pupil):
        return None
    if request.method == "POST" and now - found.last_active > ACTIVITY_STEP:
        SignIn.objects.filter(pk=digest(token)).update(last_active=now)
    return pupil


def _may_play(request: HttpRequest, pupil: Pupil) -> bool:
    if pupil.removed_at or pupil.classroom.archived_at:
        return False
    if pupil.tried_by_id is None:
        return True
    # A trial pupil lasts only while its teacher is signed in, and still has the class.
    if not isinstance(request.user, Staff) or request.user.pk != pupil.tried_by_id:
        return False
    with in_school(pupil.classroom.school):
        return Classroom.objects.visible_to(request.user).filter(pk=pupil.classroom_id).exists()


def _is_from_another_pupils_page(request: HttpRequest, pupil: Pupil) -> bool:
    """Whether the request comes from a tab opened for an earlier pupil. False if it doesn't say."""
    mark = request.META.get("HTTP_X_PUPIL") or request.POST.get("pupil_mark")
    return bool(mark) and mark != pupil.mark


def go_to(request: HtmxRequest, url: str) -> HttpResponse:
    """Sends the browser to a whole page, also from a request for a fragment."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def sign_in_required(view: PupilView) -> Callable[..., HttpResponse]:
    """Decorates a view to run as `view(request, pupil)` in the pupil's school.

    A browser that isn't signed in is led to the sign-in page.
    """

    @wraps(view)
    def wrapper(request: HtmxRequest, **kwargs: Any) -> HttpResponse:
        response: HttpResponse
        if not (pupil := signed_in_pupil(request)):
            response = go_to(request, "/")
        elif _is_from_another_pupils_page(request, pupil):
            response = HttpResponseClientRefresh() if request.htmx else redirect("/")
        else:
            # For an error page, which is made after the language below has ended.
            request.LANGUAGE_CODE = pupil.language
            with in_school(pupil.school, pupil.language):
                response = view(request, pupil, **kwargs)
            response["Content-Language"] = pupil.language
        # Devices are shared: Back must not bring a signed-out pupil's page from the cache.
        response["Cache-Control"] = "no-store"
        return response

    return wrapper
