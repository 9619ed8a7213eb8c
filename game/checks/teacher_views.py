"""The page on which a teacher opens a class's checks, and reads them."""

from random import SystemRandom
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.admin.pages import (
    class_or_404,
    refuse_substitutes,
    render_page,
    runs_class,
    staff_of,
)
from classrooms.audit.log import Action, record
from classrooms.models import Classroom
from classrooms.names import by_name
from classrooms.tables.writing import Value, spreadsheet_response
from game.checks import taking
from game.checks.models import Part, UnitCheck
from game.checks.results import Results
from game.playing.unit import unit_topics

RNG = SystemRandom()


class CheckForm(forms.Form):
    """Each button sends one of `do`, `swap` and `copy`. `latest` is the newest check it knew of."""

    do = forms.ChoiceField(choices=[("new", ""), ("close", ""), *Part.choices], required=False)
    swap = forms.IntegerField(min_value=0, required=False)
    copy = forms.IntegerField(required=False)
    latest = forms.IntegerField(required=False)


def checks_page(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    checks = {str(check.pk): check for check in classroom.unit_checks.order_by("-pk")}
    latest = next(iter(checks.values()), None)
    if request.method == "POST":
        refuse_substitutes(request, classroom)
        return _carry_out(request, classroom, latest)
    results, file_format = None, request.GET.get("format")
    if check := checks.get(request.GET.get("check", ""), latest):
        results = _results(check, classroom)
        action = Action.REPORT_EXPORTED if file_format else Action.CLASS_REPORT_SHOWN
        record(action, classroom, *results.pupils)
    if file_format:
        if not results:
            raise Http404
        name = f"{classroom} {_('Check before and after')}"
        return spreadsheet_response(_rows(results), name=name, file_format=file_format)
    sort = request.GET.get("sort", "name")
    return render_page(
        request,
        "game/checks/results.html",
        title=_("Check before and after"),
        classroom=classroom,
        checks=list(checks.values()),
        check=check,
        latest=latest,
        is_draft=bool(latest and check == latest and _is_draft(latest)),
        results=results,
        sort=sort,
        lines=results and results.sorted_by(sort),
        may_open=runs_class(request, classroom),
        topics=[topic.name for topic in unit_topics(classroom).values()],
        parallel=_parallel(request, classroom).values(),
    )


def _results(check: UnitCheck, classroom: Classroom) -> Results:
    return Results(check, by_name(classroom.pupils.active(), classroom.language))


def _is_draft(check: UnitCheck) -> bool:
    return not (check.open_part or check.answers.exists())


def _parallel(request: HttpRequest, classroom: Classroom) -> dict[int, UnitCheck]:
    """By id, the latest check of each of the teacher's other classes in the school."""
    others = Classroom.objects.visible_to(staff_of(request)).current().exclude(pk=classroom.pk)
    latest = others.filter(school=classroom.school_id).annotate(latest=Max("unit_checks"))
    checks = UnitCheck.objects.filter(pk__in=latest.values("latest")).select_related("classroom")
    return {check.pk: check for check in checks.defer("problems").order_by("classroom__name_key")}


def _carry_out(
    request: HttpRequest, classroom: Classroom, latest: UnitCheck | None
) -> HttpResponse:
    form, back = CheckForm(request.POST), reverse("admin:class_checks", args=[classroom.pk])
    is_current = form.is_valid() and form.cleaned_data["latest"] == (latest and latest.pk)
    asked: dict[str, Any] = form.cleaned_data if is_current else {}
    action, number = asked.get("do"), asked.get("swap")
    if action == "close":
        taking.close_checks(classroom=classroom)
        messages.success(request, _("The check is closed."))
    elif classroom.archived_at:
        messages.error(request, _("This class is archived, so its pupils can't sign in."))
    elif action == "new":
        topics = list(unit_topics(classroom).values())
        taking.deal_check(classroom=classroom, topics=topics, now=timezone.now(), rng=RNG)
    elif asked.get("copy") and (source := _parallel(request, classroom).get(asked["copy"])):
        taking.add_check(classroom=classroom, problems=source.problems, now=timezone.now())
    elif latest and number is not None and number < latest.size and _is_draft(latest):
        taking.swap_problem(check=latest, number=number, rng=RNG)
        back += f"#problem{number}"
    elif latest and action:
        taking.open_part(check=latest, part=action)
        messages.success(
            request, _("The check is open. Pupils find it on their start page, and under Topics.")
        )
    else:
        messages.error(request, _("Something changed while this page was open. Check it again."))
    return redirect(back)


def _rows(results: Results) -> list[list[Value]]:
    """Right answers. A cell is empty until the pupil has answered all that it covers."""
    groups = [_("All topics"), *(topic.name for topic in results.topics)]
    rows: list[list[Value]] = [
        [_("Pupil"), *(f"{g}: {part}" for g in groups for part in Part.labels)]
    ]
    for pupil, total, by_topic in results.by_pupil:
        scores = (score for pair in (total, *by_topic) for score in pair)
        rows.append([pupil.name, *(score.right if score.finished else None for score in scores)])
    return rows
