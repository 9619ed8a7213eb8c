"""The form of each step. Its `reply` is what `steps.take_turn` takes."""

import re
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from game.marking.rewriting import IN_FORM
from game.maths.numbers import Number, Response, write_response
from game.maths.problems import Boxes
from game.playing.models import Progress, Step
from game.tasks import Item
from game.tasks.board import pairs_in, right_column
from game.tasks.entry import Slip
from game.topics.rounds import Reply

GROUPED = re.compile(r"[1-9]\d{0,2}([ .,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


class LoneItem(NamedTuple):
    """An item that is asked outside a round. Forms take it in place of a `Progress`."""

    token: str
    number: int
    item: Item


class StepForm(forms.Form):
    """The base of each step's form, and the whole form where the pupil only goes on.

    `turn` makes a stale, repeated or borrowed form invalid.
    """

    turn = forms.CharField()

    def __init__(self, progress: Progress | LoneItem, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=False, use_required_attribute=False)
        self.progress = progress

    def clean_turn(self) -> str:
        if self.cleaned_data["turn"] != self.progress.token:
            raise ValidationError("This form is for another turn.")
        return self.progress.token

    @property
    def took(self) -> float | None:
        """The seconds that a move took by the pupil's device, if play.js has said so."""
        try:
            return forms.FloatField().clean(self.data.get("took"))
        except ValidationError:
            return None

    @property
    def reply(self) -> Any:
        return None


class BonusQuestionForm(StepForm):
    choice = forms.TypedChoiceField(choices=[(n, n) for n in range(3)], coerce=int)

    @property
    def reply(self) -> int:
        return self.cleaned_data["choice"]


class BoardForm(StepForm):
    def __init__(self, progress: Progress, data: QueryDict | None = None) -> None:
        super().__init__(progress, data)
        attempt = progress.attempt
        pairs = pairs_in(attempt.deal.items)
        self.lefts = {pair.id: index for index, pair in pairs.items() if index in attempt.open}
        self.rights = right_column(attempt.deal.items)
        for index in pairs.keys() - attempt.open:
            del self.rights[pairs[index].answer_id]
        self.fields["left"] = forms.ChoiceField(choices=[(key, key) for key in self.lefts])
        self.fields["right"] = forms.ChoiceField(choices=[(key, key) for key in self.rights])

    @property
    def reply(self) -> Reply:
        left, right = self.cleaned_data["left"], self.cleaned_data["right"]
        return Reply(self.lefts[left], self.rights[right])


class ItemForm(StepForm):
    """A task whose items come one at a time. A response that can't be read is no miss."""

    # A miss to show beside the controls, which start afresh.
    first_try: Response | None = None

    def __init__(self, progress: Progress | LoneItem, data: QueryDict | None = None) -> None:
        super().__init__(progress, data)
        self.item: Any
        if isinstance(progress, LoneItem):
            self.index, self.item = progress.number, progress.item
        else:
            self.index = progress.attempt.open[0]
            self.item = progress.attempt.deal.items[self.index]
        self.fields.update(self.item_fields())

    def item_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def read_response(self, data: dict[str, Any]) -> Response:
        """Raises KeyError or ValueError for what can't be read."""
        raise NotImplementedError

    def show_miss(self, response: Any) -> None:
        """Keeps a missed response in sight, so that the hint stands beside what it is about."""
        self.first_try = response

    def advice(self) -> str:
        """What the pupil is told when the response can't be read."""
        raise NotImplementedError

    def clean(self) -> dict[str, Any]:
        if "turn" not in self.errors:
            try:
                self.response = self.read_response(self.cleaned_data)
            except (KeyError, ValueError):
                raise ValidationError(self.advice()) from None
        return self.cleaned_data

    @property
    def reply(self) -> Any:
        return Reply(self.index, self.response)


class EntryForm(ItemForm):
    """A typed answer. One with a slip comes back with advice, and is no miss."""

    # An answer with a slip. It is shown beside the advice, and the boxes start afresh.
    slipped: Number | None = None

    def item_fields(self) -> dict[str, forms.Field]:
        stacked = self.item.boxes is Boxes.FRACTION
        names = ["whole", "numerator", "denominator"] if stacked else ["number"]
        return {name: forms.CharField(required=False, max_length=20) for name in names}

    def read_response(self, data: dict[str, Any]) -> Number:
        typed = self.item.problem.meant_by(self._typed(data))
        if slip := self.item.slip_in(typed):
            self.slipped = typed
            raise ValidationError(self._advice_on(slip, typed))
        return typed

    def _typed(self, data: dict[str, Any]) -> Number:
        if self.item.boxes is Boxes.PERCENT:
            return Number.parse(f"{data['number'].removesuffix('%')}%")
        if self.item.boxes is not Boxes.FRACTION:
            return Number.parse(self._ungrouped(data["number"]))
        whole, top, bottom = self._ungrouped(data["whole"]), data["numerator"], data["denominator"]
        if self.lacks_denominator or (bottom and not (top.isdecimal() and bottom.isdecimal())):
            raise ValueError(top, bottom)
        return Number.parse(f"{whole} {top}/{bottom}" if bottom else f"{whole} {top}")

    def _ungrouped(self, typed: str) -> str:
        """1500 for "1 500" or the Danish "1.500", where the answer is that large."""
        if self.item.answer.value >= 1000 and (found := GROUPED.fullmatch(typed)):
            return (
                typed
                if found[1] == get_format("DECIMAL_SEPARATOR")
                else typed.replace(found[1], "")
            )
        return typed

    @property
    def lacks_denominator(self) -> bool:
        """Whether a numerator stands alone. Where the answer is whole, it is a whole number."""
        whole, top, bottom = (
            self.data.get(name, "").strip() for name in ("whole", "numerator", "denominator")
        )
        needs_one = bool(whole) or self.item.answer.value.denominator > 1
        return top.isdecimal() and not bottom and needs_one

    def advice(self) -> str:
        if self.item.boxes is not Boxes.FRACTION:
            return _("Type a number.")
        if self.lacks_denominator:
            return _("Type a number below the line too.")
        return _("Type a whole number, a fraction or both, with digits only.")

    def _advice_on(self, slip: Slip, typed: Number) -> str:
        if slip is Slip.NOT_A_TERM:
            return _("Type only the number that is missing.")
        if slip is Slip.PERCENT_SIGN:
            return _("The answer is not a percentage. Type a number without %.")
        how = IN_FORM[self.item.problem.form]
        # A check tells nothing of what is right, and a copy of the problem earns no praise.
        if isinstance(self.progress, LoneItem) or typed == self.item.problem.math:
            return str(how)
        return _("The value is right! %(how_to_write_it)s") % {"how_to_write_it": how}


class LineForm(ItemForm):
    def item_fields(self) -> dict[str, forms.Field]:
        return {"place": _one_of(len(self.item.places))}

    def read_response(self, data: dict[str, Any]) -> Number:
        return self.item.places[data["place"]]

    def show_miss(self, response: Number) -> None:
        self.initial = {"place": str(int(response.value * self.item.steps))}

    def advice(self) -> str:
        return _("Pick a place on the line.")


class OrderForm(ItemForm):
    """`rank0` is the place of the first number shown, counted from 0 for the smallest."""

    def item_fields(self) -> dict[str, forms.Field]:
        count = len(self.item.numbers)
        return {f"rank{index}": _one_of(count) for index in range(count)}

    @property
    def ranks(self) -> list[tuple[Number, forms.BoundField]]:
        return [(number, self[f"rank{index}"]) for index, number in enumerate(self.item.numbers)]

    def read_response(self, data: dict[str, Any]) -> tuple[Number, ...]:
        ranked = {data[f"rank{index}"]: number for index, number in enumerate(self.item.numbers)}
        return tuple(ranked[rank] for rank in range(len(self.item.numbers)))

    def advice(self) -> str:
        return _("Give each number a place of its own.")


class ShadeForm(ItemForm):
    def item_fields(self) -> dict[str, forms.Field]:
        parts = range(self.item.wholes * self.item.parts)
        return {"part": forms.TypedMultipleChoiceField(choices=[(n, n) for n in parts], coerce=int)}

    def read_response(self, data: dict[str, Any]) -> Number:
        return Number.fraction(len(set(data["part"])), self.item.parts)

    def show_miss(self, response: Number) -> None:
        self.initial = {"part": list(map(str, range(int(response.value * self.item.parts))))}

    def advice(self) -> str:
        return _("Colour at least one part.")


class ChoiceForm(ItemForm):
    """`option` is the place of the answer among those shown, counted from 0."""

    def item_fields(self) -> dict[str, forms.Field]:
        return {"option": _one_of(len(self.item.options))}

    def read_response(self, data: dict[str, Any]) -> Response:
        return self.item.options[data["option"]]

    def advice(self) -> str:
        return _("Pick one of the answers.")


def _one_of(count: int) -> forms.Field:
    return forms.TypedChoiceField(
        choices=[("", ""), *((str(n), str(n + 1)) for n in range(count))], coerce=int
    )


ITEM_FORMS: dict[str, type[ItemForm]] = {
    Step.ENTRY: EntryForm,
    Step.LINE: LineForm,
    Step.ORDER: OrderForm,
    Step.SHADE: ShadeForm,
    Step.CHOICE: ChoiceForm,
}
FORMS: dict[str, type[StepForm]] = {
    Step.BOARD: BoardForm,
    Step.QUESTION: BonusQuestionForm,
    **ITEM_FORMS,
}


def form_for(progress: Progress, data: QueryDict | None = None) -> StepForm:
    return FORMS.get(progress.step, StepForm)(progress, data)


def drops_an_answer(progress: Progress, data: QueryDict) -> bool:
    """Whether a form for an earlier turn holds an answer that was never counted.

    It doesn't if it is the latest answer again, as sent when the reply to that was lost.
    """
    if data.keys() <= {"csrfmiddlewaretoken", "turn", "took"} or "steps" in data:
        return False
    if "line" in data:
        return data.get("line", "").strip() != progress.notes.typed
    if "choice" in data:
        return data["choice"] != str(progress.notes.choice)
    if not (progress.attempt_data and progress.attempt.moves):
        return True
    *earlier, last = progress.attempt.moves
    before = copy(progress)
    before.turn, before.step = progress.turn - 1, progress.attempt.deal.items[last.item].task
    before.attempt = replace(progress.attempt, moves=tuple(earlier))
    form = form_for(before, data)
    if not (form.is_valid() and isinstance(reply := form.reply, Reply)):
        return True
    return (reply.item, write_response(reply.response)) != (last.item, last.response)
