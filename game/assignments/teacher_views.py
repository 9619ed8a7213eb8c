"""The teacher's pages that are more than a list of rows."""

from datetime import timedelta
from functools import wraps
from typing import Any

import segno
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classrooms.admin.pages import (
    View,
    class_or_404,
    posted,
    redirect_back,
    refuse_substitutes,
    render_page,
    site_url,
    staff_of,
)
from classrooms.audit.log import Action, record
from classrooms.models import Classroom
from classrooms.tables.writing import spreadsheet_response
from game.assignments import assigning, forms
from game.assignments.class_table import SHOWN_ASSIGNMENTS, class_table, spreadsheet_rows
from game.assignments.models import Assignment
from game.assignments.plan_forms import WeekForm
from game.assignments.tables import State, tables_of


def of_current_class(view: View) -> View:
    """Calls the view with the address's class, unless that is archived."""

    @wraps(view)
    def wrapper(request: HttpRequest, class_id: int, **rest: Any) -> HttpResponse:
        classroom = class_or_404(request, class_id)
        if classroom.archived_at:
            messages.error(request, _("This class is archived, so its pupils can't sign in."))
            return redirect("admin:class_page", classroom.pk)
        return view(request, classroom, **rest)

    return wrapper


def _page(request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
    return render_page(request, f"game/assignments/{name}.html", title=title, **context)


@of_current_class
def new_assignment(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    initial: dict[str, Any] = {n: request.GET[n] for n in ("topic", "audience") if n in request.GET}
    week = WeekForm(request.GET)
    if week.is_valid():
        refuse_substitutes(request, classroom)
        monday = week.cleaned_data["week"]
        initial |= {"starts_on": monday, "due_on": monday + timedelta(days=6)}
    form = forms.NewAssignmentForm(
        posted(request),
        user=staff_of(request),
        instance=Assignment(classroom=classroom, planned=week.is_valid()),
        initial=initial,
    )
    if form.is_valid():
        given = give_and_tell(request, form)
        if week.is_valid():
            return redirect("admin:class_plan", classroom.pk)
        return redirect("admin:assignment_table", given.pk)
    return _page(request, "new", _("New assignment"), classroom=classroom, form=form)


def give_and_tell(request: HttpRequest, form: forms.NewAssignmentForm) -> Assignment:
    """Gives the valid form's assignment, says what came of it, and returns the one to show."""
    assignment, pupils = form.instance, form.chosen
    for adapted, changed in assigning.adapt_instead(assignment=assignment, pupils=pupils).items():
        text = _("%(names)s already had “%(assignment)s”. It was adapted, and keeps its dates.")
        names = ", ".join(map(str, changed))
        messages.success(request, text % {"names": names, "assignment": adapted})
        pupils = [pupil for pupil in pupils if pupil not in changed]
        # The others are no longer the whole group.
        assignment.group = None
        if not pupils:
            return adapted
    also_to = form.cleaned_data.get("also_to", [])
    new, had = assigning.give(assignment=assignment, pupils=pupils, also_to=also_to)
    for level, text, assignments in [
        (messages.SUCCESS, _("The assignment was given in %(names)s."), new),
        (messages.INFO, _("This assignment had already been given in %(names)s."), had),
    ]:
        if names := ", ".join(str(one.classroom) for one in assignments):
            messages.add_message(request, level, text % {"names": names})
    return next(one for one in new + had if one.classroom == assignment.classroom)


def assignment_table(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """One assignment: how far each pupil is, its link, and the forms that edit and adapt it."""
    visible = Assignment.objects.visible_to(staff_of(request))
    assignment = get_object_or_404(visible.select_related("classroom__school"), pk=assignment_id)
    link = site_url(request) + reverse("assignment_link", args=[assignment.pk])
    if "qr" in request.GET:
        response = HttpResponse(content_type="image/png")
        segno.make_qr(link).save(response, kind="png", scale=12)  # type: ignore[arg-type]
        return response
    adapted = request.POST if "adapt-audience" in request.POST else None
    if request.method == "POST" and not adapted:
        if (form := _edit(request, assignment)).is_valid():
            return redirect("admin:assignment_table", assignment.pk)
    else:
        form = forms.AssignmentForm(instance=assignment)
    [table], classroom = tables_of([assignment]), assignment.classroom
    pupils = [row.pupil for row in table.statuses]
    adapt_form = forms.AdaptForm(adapted, assignment=assignment, pupils=pupils)
    if adapt_form.is_valid():
        _adapt(request, adapt_form)
        return redirect("admin:assignment_table", assignment.pk)
    record(Action.CLASS_REPORT_SHOWN, classroom, *pupils)
    return _page(
        request,
        "table",
        str(assignment),
        classroom=classroom,
        assignment=assignment,
        table=table,
        rows=table.not_begun + table.begun + table.done + table.excused,
        form=form,
        adapt_form=adapt_form,
        link=link,
    )


@transaction.atomic
def _edit(request: HttpRequest, assignment: Assignment) -> forms.AssignmentForm:
    """Saves the sent form if it is valid, and returns it."""
    if assignment.planned:
        refuse_substitutes(request, assignment.classroom)
    # The form saves every column, so nothing may change the row once it has been read.
    locked = Assignment.objects.select_for_update(of=["self"], no_key=True)
    form = forms.AssignmentForm(request.POST, instance=get_object_or_404(locked, pk=assignment.pk))
    if form.is_valid():
        assigning.save_assignment(assignment=form.instance, pupils=form.chosen)
        messages.success(request, _("The assignment was saved."))
    return form


def _adapt(request: HttpRequest, form: forms.AdaptForm) -> None:
    assignment, chosen, adaptation = form.assignment, form.chosen, form.adaptation()
    if form.cleaned_data.get("rest_of_plan"):
        refuse_substitutes(request, assignment.classroom)
        assigning.adapt_rest_of_plan(after=assignment, pupils=chosen, adaptation=adaptation)
    assigning.adapt(assignment=assignment, pupils=chosen, adaptation=adaptation)
    names = ", ".join(map(str, chosen))
    messages.success(request, _("The changes to %(name)s were saved.") % {"name": names})


def class_table_context(classroom: Classroom) -> dict[str, Any]:
    """What the list of a class's assignments needs to show who has done what."""
    table = class_table(classroom, most=SHOWN_ASSIGNMENTS)
    record(Action.CLASS_REPORT_SHOWN, classroom, *(row.pupil for row in table.rows))
    return {
        "title": _("Who has done what"),
        "classroom": classroom,
        "table": table,
        "is_cut": len(table.assignments) == SHOWN_ASSIGNMENTS,
        "states": list(State),
    }


def class_table_file(classroom: Classroom, file_format: str) -> HttpResponse:
    table, name = (
        class_table(classroom),
        f"{classroom} {_('Assignments')} {classroom.school.today()}",
    )
    record(Action.REPORT_EXPORTED, classroom, *(row.pupil for row in table.rows))
    return spreadsheet_response(spreadsheet_rows(table), name=name, file_format=file_format)


@require_POST
@of_current_class
def practise(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = forms.PracticeForm(request.POST, classroom=classroom)
    if not form.is_valid():
        messages.error(request, _("Something changed while this page was open. Check it again."))
        return redirect("admin:class_report", classroom.pk)
    topic, mistake = form.cleaned_data["mistake"]
    pupils = list(form.cleaned_data["pupil"])
    given = assigning.give_practice(
        classroom=classroom, topic=topic, mistake=mistake, pupils=pupils
    )
    if given:
        text = ngettext(
            "%(names)s now has a short assignment on this.",
            "%(names)s now have a short assignment on this.",
            len(given),
        )
        messages.success(request, text % {"names": ", ".join(map(str, given))})
    if busy := [str(pupil) for pupil in pupils if pupil not in given]:
        messages.info(
            request, _("Already practising this: %(names)s.") % {"names": ", ".join(busy)}
        )
    return redirect_back(request, "admin:class_report", classroom.pk)
