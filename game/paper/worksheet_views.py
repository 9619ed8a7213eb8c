"""The pages on which a teacher makes worksheets, and prints them."""

from random import SystemRandom
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from classrooms.admin.pages import class_or_404, posted, render_page
from classrooms.admin.slow_pages import one_at_a_time
from classrooms.audit.log import Action, record
from classrooms.models import Classroom
from classrooms.models.classroom import DIFFICULTIES
from classrooms.names import by_name
from game.paper import worksheets
from game.paper.layout import pages_of
from game.playing.ratings import open_topics
from game.playing.unit import unit_of
from game.topics import topics
from game.topics.examples import example

LISTED = 30


class WorksheetForm(forms.Form):
    """Chooses a worksheet's topic and difficulty. With no difficulty, each pupil gets their own."""

    topic = forms.ChoiceField(
        choices=lambda: [(key, key) for key in (*topics(), worksheets.REVIEW)], required=False
    )
    group: Any = forms.ModelChoiceField(None, required=False)
    # In place of all the others.
    assignment: Any = forms.ModelChoiceField(None, required=False)
    difficulty = forms.TypedChoiceField(
        choices=DIFFICULTIES, coerce=int, required=False, empty_value=None
    )

    def __init__(self, data: Any, *, classroom: Classroom) -> None:
        super().__init__(data)
        fields: Any = self.fields
        fields["group"].queryset = classroom.groups.all()
        fields["assignment"].queryset = classroom.assignments.filter(problem_set={})

    def clean(self) -> None:
        data = self.cleaned_data
        is_complete = data.get("topic") in topics() and data.get("difficulty")
        if self.errors or ("common" in self.data and not is_complete):
            raise forms.ValidationError(_("Choose a topic and a difficulty."))


@one_at_a_time
def new_worksheet(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    form = WorksheetForm(posted(request), classroom=classroom)
    if form.is_valid():
        topic, difficulty = form.cleaned_data["topic"], form.cleaned_data["difficulty"]
        now, rng = timezone.now(), SystemRandom()
        if assignment := form.cleaned_data["assignment"]:
            worksheet = worksheets.make_assigned_worksheets(assignment=assignment, now=now, rng=rng)
        elif "common" in form.data:
            worksheet = worksheets.make_common_worksheet(
                classroom=classroom, topic=topic, difficulty=difficulty, now=now, rng=rng
            )
        else:
            worksheet = worksheets.make_own_worksheets(
                classroom=classroom, topic=topic, now=now, rng=rng, group=form.cleaned_data["group"]
            )
        return redirect("admin:worksheet", classroom.pk, worksheet.pk)
    subjects = {
        "": _("What each pupil needs most"),
        worksheets.REVIEW: pgettext("mixed practice", "Review"),
        **{key: topic.name for key, topic in topics().items()},
    }
    if (chosen := request.GET.get("topic")) not in subjects:
        chosen = [*unit_of(classroom).current, *open_topics(classroom)][0]
    return render_page(
        request,
        "game/paper/new_worksheet.html",
        title=_("Worksheets"),
        classroom=classroom,
        form=form,
        has_pupils=classroom.pupils.active().exists(),
        subjects=subjects,
        groups=by_name(classroom.groups.all(), classroom.language),
        chosen=chosen,
        examples=[example(chosen, level) for level, _label in DIFFICULTIES if chosen in topics()],
        earlier=[
            (each, subjects.get(each.topic))
            for each in classroom.worksheets.order_by("-pk")[:LISTED]
        ],
    )


@require_safe
@one_at_a_time
def worksheet_page(request: HttpRequest, class_id: int, worksheet_id: int) -> HttpResponse:
    classroom = class_or_404(request, class_id)
    worksheet = get_object_or_404(classroom.worksheets, pk=worksheet_id)
    pages = pages_of(worksheet)
    if pupils := [page.pupil for page in pages if page.pupil]:
        # Their key names each pupil's mistakes.
        record(Action.CLASS_REPORT_SHOWN, classroom, *pupils)
    return render_page(
        request,
        "game/paper/worksheet.html",
        title=_("Worksheets"),
        classroom=classroom,
        worksheet=worksheet,
        pages=pages,
        only=only if (only := request.GET.get("only")) in ("sheets", "key") else "",
    )
