from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from classrooms import sign_in
from classrooms.models import Language


@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    """Always offers the form, so that a scanned card works whoever is signed in."""
    if request.GET.get("language") in Language.values:
        response = redirect("/")
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            request.GET["language"],
            max_age=365 * 24 * 3600,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response
    if request.method == "POST":
        return _try_code(request, request.POST.get("code", "")[:100])
    pupil = sign_in.signed_in_pupil(request)
    with translation.override(pupil.classroom.language if pupil else translation.get_language()):
        return _form(request, pupil=pupil)


def _try_code(request: HttpRequest, code: str) -> HttpResponse:
    try:
        pupil = sign_in.pupil_with_code(code=code, address=request.META.get("REMOTE_ADDR", ""))
    except sign_in.Paused:
        error = _("Signing in is paused for a moment. Try again in a few minutes.")
        return _form(request, status=429, error=error, code=code)
    if pupil is None:
        error = _("That code didn't work. Check your card and try again.")
        return _form(request, error=error, code=code)
    if settings.SESSION_COOKIE_NAME in request.COOKIES:
        # A pupil who borrows the teacher's device must not inherit the admin.
        logout(request)
    response = redirect("/play/")
    sign_in.sign_in(request, response, pupil)
    return response


def _form(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    context["languages"] = Language.choices
    return render(request, "classrooms/sign_in.html", context, status=status)
