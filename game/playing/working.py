"""Showing one's steps at a typed answer: the form, and what the screen has of the working."""

from enum import StrEnum
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from game import marking
from game.marking import working
from game.marking.answers import required_form
from game.marking.rewriting import IN_FORM
from game.marking.written import topic_of
from game.maths.numbers import Number
from game.playing.forms import ItemForm, StepForm, form_for
from game.playing.models import Progress, Step
from game.tasks import Entry
from game.tasks.working import LineKind

LONGEST_LINE = 60


class StepsButton(StrEnum):
    """The buttons about steps, by their values."""

    SHOW = "show"
    HIDE = "hide"
    NEXT = "next"


def offers_steps(progress: Progress) -> bool:
    """Whether the pupil is at an item that can be worked in steps."""
    if progress.step != Step.ENTRY:
        return False
    item: Entry = progress.attempt.item
    topic = topic_of(item)
    # A number that is read off a picture would be given away by its first step.
    is_read_off = isinstance(item.problem.math, Number) and not topic.prompt(item).math
    return topic.takes_steps and not is_read_off


def requires_steps(progress: Progress) -> bool:
    return (
        progress.notes.steps_required
        and offers_steps(progress)
        and working.has_steps(progress.attempt.item.problem)
    )


def shows_steps(progress: Progress) -> bool:
    return requires_steps(progress) or (progress.notes.show_steps and offers_steps(progress))


def _sum_is_shown(item: Entry) -> bool:
    """Whether the pupil sees the sum. In a word problem, writing it is their first step."""
    return topic_of(item).prompt(item).poses(item.problem)


def has_done_steps(progress: Progress) -> bool:
    """Whether the pupil's own lines on the open item do some of its work."""
    item = progress.attempt.item
    return working.does_work(item.problem, progress.notes.lines, is_shown=_sum_is_shown(item))


class StepsButtonForm(StepForm):
    steps = forms.TypedChoiceField(
        choices=[(button.value, button.value) for button in StepsButton], coerce=StepsButton
    )

    @property
    def reply(self) -> StepsButton:
        return self.cleaned_data["steps"]


class WorkingForm(ItemForm):
    """A step or the answer, on one line. What can't be read comes back with advice."""

    progress: Progress

    def item_fields(self) -> dict[str, forms.Field]:
        return {"line": forms.CharField(required=False, max_length=LONGEST_LINE)}

    def clean(self) -> dict[str, Any]:
        if "turn" in self.errors:
            return self.cleaned_data
        try:
            math = working.read_line(self.cleaned_data.get("line", ""))
        except marking.Refused:
            raise ValidationError(_("Write it with numbers and signs, like 1/2 + 3.")) from None
        lines, attempt = self.progress.notes.lines, self.progress.attempt
        try:
            self.judged = working.judge_line(
                self.item.problem,
                lines,
                math,
                attempt.made_before,
                is_shown=_sum_is_shown(attempt.item),
            )
        except marking.Refused as reason:
            raise ValidationError(str(reason)) from None
        is_bare = self.judged.answer and isinstance(self.judged.line.math, Number)
        if (
            is_bare
            and requires_steps(self.progress)
            and all(n.kind is LineKind.WRONG for n in lines)
        ):
            raise ValidationError(_("Write a step before the answer."))
        return self.cleaned_data

    @property
    def reply(self) -> working.JudgedLine:
        return self.judged


def form_at(progress: Progress, data: QueryDict) -> StepForm:
    """The form for what was sent: one about steps where those are offered, or else the step's."""
    if "steps" in data and offers_steps(progress):
        return StepsButtonForm(progress, data)
    if requires_steps(progress) or ("line" in data and offers_steps(progress)):
        return WorkingForm(progress, data)
    return form_for(progress, data)


def working_context(progress: Progress) -> dict[str, Any]:
    """The lines that stand, and what the mascot says of the latest one."""
    problem, lines = progress.attempt.item.problem, progress.notes.lines
    context: dict[str, Any] = {
        "in_steps": True,
        "steps_required": requires_steps(progress),
        "lines": [line for line in lines[:-1] if line.kind is not LineKind.WRONG] + lines[-1:],
    }
    if progress.notes.told_last_step:
        context["given"] = working.step_after(problem, lines)
    elif not lines:
        return context
    elif lines[-1].kind is LineKind.GIVEN:
        context["given"] = working.step_after(problem, lines[:-1])
    elif lines[-1].kind is LineKind.WRONG:
        hint = working.hint_on(problem, lines[:-1], lines[-1], progress.attempt.made_before)
        return context | {"hint": hint, "solved": None}
    else:
        in_other_form = lines[-1].kind is LineKind.HOLDS and isinstance(lines[-1].math, Number)
        how = IN_FORM.get(required_form(problem)) if in_other_form else None
        context |= {"holds": lines[-1], "how_to_write": how}
    return context | {"hint": None, "solved": None}
