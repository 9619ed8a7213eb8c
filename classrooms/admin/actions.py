"""The page on which an action asks for more, or for a confirmation.

form = MoveForm(confirmed(request))
if not form.is_valid():
    return action_page(request, queryset, form, title=_("Move"), button=_("Move them"))
"""

from typing import Any

from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict

from classrooms.admin.pages import render_page

NAMED_ROWS = 40


def confirmed(request: HttpRequest) -> QueryDict | None:
    """The data of the action's own page, or None while the POST comes from the list."""
    return request.POST if "confirmed" in request.POST else None


def action_page(
    request: HttpRequest, rows: QuerySet[Any], form: BaseForm, **texts: Any
) -> HttpResponse:
    """Renders an action's page, with the ticked rows named above the form.

    `texts` are `title`, `button` and optionally `text`.
    """
    names = ("action", "select_across", "_selected_action")
    return render_page(
        request,
        "classrooms/admin/action.html",
        carried=[(name, value) for name in names for value in request.POST.getlist(name)],
        rows=rows[:NAMED_ROWS],
        more=max(rows.count() - NAMED_ROWS, 0),
        opts=rows.model._meta,
        form=form,
        **texts,
    )
