"""The page on which a pupil answers the teacher's problem, and then waits for the class."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Pupil
from classrooms.sign_in.pupils import HtmxRequest, go_to, sign_in_required
from game import marking
from game.lessons import asking
from game.lessons.models import AskedProblem
from game.maths.numbers import read_response
from game.playing.controls import controls_context
from game.playing.forms import ITEM_FORMS, LoneItem
from game.playing.views import unless_erased

FRAGMENT = "game/lessons/_answering.html"


@sign_in_required
@unless_erased
def lesson(request: HtmxRequest, pupil: Pupil) -> HttpResponse:
    now = timezone.now()
    if not (asked := asking.present(pupil.classroom, now)):
        return go_to(request, reverse("play"))
    item, prompt = asked.item, asked.prompt
    lone = LoneItem(f"{asked.pk}-{pupil.mark}", asked.pk, item)
    if request.method == "POST":
        form = ITEM_FORMS[item.task](lone, request.POST)
        in_time, skips = "turn" not in form.errors and not asked.slide, "skip" in request.POST
        if in_time and (skips or form.is_valid()):
            response = None if skips else form.response
            asking.record_answer(asked=asked, pupil=pupil, response=response, now=now)
        if not in_time or skips or form.is_valid():
            return go_to(request, reverse("lesson"))
    else:
        answer = asked.answers.filter(pupil=pupil).values_list("response", flat=True).first()
        if asked.slide or answer is not None:
            return _waiting(request, pupil, asked, answer)
        form = ITEM_FORMS[item.task](lone)
    context = controls_context(item, prompt) | {
        "template": FRAGMENT,
        "pupil": pupil,
        "lesson_state": asked.state,
        "form": form,
        "prompt": prompt,
        "unit": item.unit,
        "step": item.task,
        "task_template": f"game/playing/steps/{item.task}.html",
        "turn": lone.token,
        "round_key": asked.pk,
    }
    return render(request, FRAGMENT if request.htmx else "game/lessons/answering.html", context)


def _waiting(
    request: HtmxRequest, pupil: Pupil, asked: AskedProblem, answer: str | None
) -> HttpResponse:
    """The pupil's own answer. Whether it is right stays hidden until the teacher shows them all."""
    response = read_response(answer) if answer else None
    context = {
        "pupil": pupil,
        "lesson_state": asked.state,
        "prompt": asked.prompt,
        "response": response,
        "unit": asked.item.unit,
        "shown": bool(asked.slide),
    }
    if response and asked.slide:
        context["verdict"] = marking.verdict_on(asked.item.problem, response)
    return render(request, "game/lessons/waiting.html", context)
