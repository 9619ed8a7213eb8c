"""A topic's introduction or a problem's solution at the projector, one step at each press."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

from classrooms.admin.pages import class_or_404
from game import marking
from game.lessons.forms import ProblemForm
from game.playing.screens import introduction
from game.topics import topics
from game.topics.topic import Statement

# The steps that stay on the screen, small, above the one that is being explained.
EARLIER_STEPS = 2


def steps_context(working: Sequence[Statement], number: int) -> dict[str, Any]:
    """The context of _steps.html at step `number` of a solution, where 0 is before the first."""
    number = min(max(number, 0), len(working))
    shown = list(enumerate(working[:number], start=1))
    return {
        "number": number,
        "steps": shown[-EARLIER_STEPS - 1 :],
        "is_last": number == len(working),
    }


@require_safe
def show_page(request: HttpRequest, class_id: int) -> HttpResponse:
    """Shows `?topic=KEY` or `?problem=TEXT&words=TEXT` at `step`. With neither, it offers both."""
    classroom = class_or_404(request, class_id)
    # Pupils read this page, so it is in the class's language and not the school's.
    with translation.override(classroom.language):
        form = ProblemForm(request.GET if "problem" in request.GET else None)
        context: dict[str, Any] = {"classroom": classroom, "form": form}
        if (key := request.GET.get("topic", "")) in topics():
            context |= introduction(key)
        elif form.is_valid():
            problem = form.cleaned_data["problem"]
            context |= {
                "prompt": marking.prompt_of(problem, form.cleaned_data["words"]),
                "working": marking.solution(problem),
                "answer": marking.item_of(problem).answer,
                "unit": form.cleaned_data["unit"],
            }
        if "working" in context:
            step = request.GET.get("step", "")[:3]
            context |= steps_context(context["working"], int(step) if step.isdecimal() else 0)
        return render(request, "game/lessons/show.html", context | {"topics": topics().values()})
