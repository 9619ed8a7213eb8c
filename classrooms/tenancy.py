"""Which school a request belongs to. Outside these scopes a `ScopedManager` raises.

A scope limits the queries that go through a model's `objects` or a reverse foreign key. It doesn't
cover creating rows, `_base_manager`, following a foreign key or a one-to-one, or `select_related`.
A pupil's turn reads and writes that pupil's own rows through `_base_manager`: the scope came from
the same pupil, so it could exclude nothing, and its join would slow every query.
Commands, long jobs and the operator see every school unless they enter `in_school`.

Schools, staff and the tables of signing in have no scope, since they are read to find out whose
request it is.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django_scopes import scope, scopes_disabled

from classrooms.audit.log import acting_as
from classrooms.models import School, Staff

Handler = Callable[[HttpRequest], HttpResponse]


@contextmanager
def in_school(school: School, language: str = "") -> Iterator[None]:
    """Limits the block to this school's rows, in its time zone and language."""
    with (
        scope(school=school.pk),
        timezone.override(school.zone),
        translation.override(language or school.language),
    ):
        yield


def staff_scope_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/admin/") and isinstance(request.user, Staff):
            if request.user.is_superuser:
                with scopes_disabled(), acting_as(request.user):
                    return get_response(request)
            if request.user.school:
                with in_school(request.user.school), acting_as(request.user):
                    return get_response(request)
        return get_response(request)

    return middleware
