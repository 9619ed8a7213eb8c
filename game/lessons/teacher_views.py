"""Asking the class: the teacher's own screen, which has names, and the projector's, which has none.

Both have the same buttons, and keep themselves up to date as `game.reports.refreshing` describes.
"""

from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classrooms.admin.pages import class_or_404, posted, render_page, site_url
from classrooms.audit.log import Action, record
from classrooms.models import Classroom
from classrooms.names import by_name
from classrooms.sign_in.admin.card_pages import typed_address
from game import marking
from game.lessons import asking, results
from game.lessons.forms import PressForm, ProblemForm
from game.lessons.models import AskedProblem
from game.lessons.showing import steps_context
from game.playing import steps


def ask_page(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom, now = class_or_404(request, class_id), timezone.now()
    form = ProblemForm(posted(request))
    if _acted(request, classroom, form, now):
        # The address may name a set, whose problems stay on the page.
        return redirect(request.get_full_path())
    asking.call(classroom, now)
    asked = asking.latest(classroom)
    context = _progress(asked, now)
    if request.GET.get("seen") == context["version"]:
        return HttpResponse(status=204)
    pupils = by_name(classroom.pupils.active(), classroom.school.language)
    if asked:
        answers = results.answers_to(asked)
        answered = {pupil for answer in answers for pupil in answer.pupils}
        context |= _solution(asked) | {
            "answers": answers,
            "silent": [pupil for pupil in pupils if pupil not in answered],
        }
    context["classroom"] = classroom
    if "seen" in request.GET:
        return render(request, "game/lessons/_who.html", context)
    record(Action.CLASS_REPORT_SHOWN, classroom, *pupils)
    return render_page(
        request, "game/lessons/ask.html", title=_("Ask the class"), form=form, **context
    )


def projector_page(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom, now = class_or_404(request, class_id), timezone.now()
    # Pupils read this page, so it is in the class's language and not the school's.
    with translation.override(classroom.language):
        form = ProblemForm(posted(request))
        if _acted(request, classroom, form, now):
            return redirect("admin:class_ask_projector", classroom.pk)
        asking.call(classroom, now)
        asked = asking.present(classroom, now)
        context = _progress(asked, now)
        if request.GET.get("seen") == context["version"]:
            return HttpResponse(status=204)
        if asked:
            context |= _solution(asked)
            if asked.slide == 1:
                context["bars"], context["others"] = results.bars_of(asked)
        context |= {
            "classroom": classroom,
            "form": form,
            "address": typed_address(site_url(request)),
        }
        page = "_projected" if "seen" in request.GET else "projector"
        return render(request, f"game/lessons/{page}.html", context)


def _progress(asked: AskedProblem | None, now: datetime) -> dict[str, Any]:
    if asked is None:
        return {"version": "none"}
    count, running = asked.answers_of_class().count(), now < asked.ends_at
    version = f"{asked.pk}-{asked.slide}-{count}-{running}"
    return {"asked": asked, "count": count, "running": running, "version": version}


def _solution(asked: AskedProblem) -> dict[str, Any]:
    working = marking.solution(asked.item.problem) if asked.slide else []
    context = {
        "prompt": asked.prompt,
        "answer": asked.item.answer,
        "unit": asked.item.unit,
        "working": working,
    }
    return context | (steps_context(working, asked.slide - 1) if asked.slide else {})


def _acted(request: HttpRequest, classroom: Classroom, form: ProblemForm, now: datetime) -> bool:
    """Carries out a POST. False if there is none, or its problem can't be read."""
    if request.method != "POST":
        return False
    if classroom.archived_at:
        messages.error(request, _("This class is archived, so its pupils can't sign in."))
    elif "asked" in request.POST:
        _press(request, classroom, now)
    elif form.is_valid():
        asking.ask(classroom=classroom, now=now, **form.cleaned_data)
    else:
        return False
    return True


def _press(request: HttpRequest, classroom: Classroom, now: datetime) -> None:
    form, asked = PressForm(request.POST), asking.latest(classroom)
    if not (form.is_valid() and asked and asked.pk == form.cleaned_data["asked"]):
        return
    if slide := form.cleaned_data["slide"]:
        last = 1 + len(marking.solution(asked.item.problem))
        asking.show(asked=asked, slide=min(slide, last), now=now)
    elif form.cleaned_data["end"]:
        asking.end(asked=asked, now=now)
    elif form.cleaned_data["twin"]:
        try:
            asking.ask_twin(asked=asked, now=now, rng=steps.RNG)
        except marking.Refused as reason:
            messages.error(request, str(reason))
