"""The admin addresses of release 1.0, which bookmarks and links may still hold."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import path, re_path
from django.utils.encoding import escape_uri_path


@admin.site.admin_view
def moved(request: HttpRequest, to: str, **parts: Any) -> HttpResponse:
    """Redirects permanently to `to`, keeping the query, and the method and body of a POST."""
    address, _, own_query = to.partition("?")
    address = escape_uri_path(address.format(**parts))
    query = "&".join(filter(None, [own_query.format(**parts), request.GET.urlencode()]))
    return HttpResponsePermanentRedirect(
        f"{address}?{query}" if query else address, preserve_request=True
    )


def scores(request: HttpRequest, class_id: int) -> HttpResponse:
    """Redirects the old scores page to the class's players, and its POST to adding a player."""
    page = "add/" if request.method == "POST" else ""
    return moved(request, f"/admin/leaderboard/player/{page}?classroom={class_id}")


urlpatterns = [
    path("classes/<int:class_id>/scores/", scores),
    path(
        "classes/<int:class_id>/teachers/",
        moved,
        {"to": "/admin/classrooms/classroom/{class_id}/change/"},
    ),
    path(
        "pupils/<int:pupil_id>/score/",
        moved,
        {"to": "/admin/leaderboard/player/{pupil_id}/change/"},
    ),
    path(
        "pupils/<int:pupil_id>/score/remove/",
        moved,
        {"to": "/admin/classrooms/pupil/{pupil_id}/remove/"},
    ),
    path("questions/", moved, {"to": "/admin/questions/question/"}),
    path(
        "templates/class-list.<slug:file_format>",
        moved,
        {"to": "/admin/classrooms/classroom/template.{file_format}"},
    ),
    path(
        "templates/questions.<slug:file_format>",
        moved,
        {"to": "/admin/classrooms/school/questions-template.{file_format}"},
    ),
    *(
        re_path(rf"^{old}/(?P<rest>.+)$", moved, {"to": f"/admin/classrooms/{model}/{{rest}}"})
        for old, model in [
            ("classes", "classroom"),
            ("pupils", "pupil"),
            ("schools", "school"),
            ("staff", "staff"),
        ]
    ),
]
