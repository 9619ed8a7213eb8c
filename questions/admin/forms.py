from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.models import Language
from classrooms.names import name_key
from questions.bank import built_in
from questions.catalogue import Catalogue
from questions.entries import Entry, Tier, clean_entry
from questions.terms import Term


class QuestionForm(forms.Form):
    text = forms.CharField(
        label=_("Question"),
        widget=forms.Textarea({"rows": 2}),
        help_text=_("Type fractions as 3/4 and mixed numbers as 1 3/4. Pupils see them stacked."),
    )
    right = forms.CharField(
        label=_("Right answer"), widget=forms.TextInput({"autocomplete": "off"})
    )
    wrong = forms.CharField(
        label=_("Wrong answers"),
        widget=forms.Textarea({"rows": 4}),
        help_text=_("One on each line, and at least two. A pupil is shown two of them."),
    )
    explanation = forms.CharField(
        label=_("Explanation (optional)"),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("Pupils read this after they have answered."),
    )
    term = forms.ChoiceField(
        label=_("Term (optional)"),
        required=False,
        choices=[("", _("No term")), *Term.choices],
        help_text=_("The term's picture is shown with the explanation."),
    )
    tier = forms.TypedChoiceField(
        label=_("Asked from difficulty"),
        coerce=int,
        choices=Tier.choices,
        help_text=_("Pupils who play at a lower difficulty don't get the question."),
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=Language.choices,
        help_text=_("Every class at the school that plays in this language gets the question."),
    )

    entry: Entry

    def __init__(self, data: Any, *, start: Entry, catalogue: Catalogue) -> None:
        initial = {**asdict(start), "wrong": "\n".join(start.wrong)}
        super().__init__(data, initial=initial, label_suffix="")
        self.start, self.catalogue = start, catalogue
        self.fields["language"].disabled = start.key in built_in()

    def clean(self) -> None:
        given = {name: self.cleaned_data.get(name, "") for name in self.fields}
        given["wrong"] = given["wrong"].splitlines()
        try:
            self.entry = clean_entry(**given, key=self.start.key)
        except ValidationError as error:
            for name, messages in error.message_dict.items():
                if name not in self.errors:
                    self.add_error(name, ValidationError(messages))
            return
        if self.entry.identity != self.start.identity and any(
            other.identity == self.entry.identity for other in self.catalogue.entries.values()
        ):
            self.add_error("text", _("The school already has this question with this answer."))


class FilterForm(forms.Form):
    """Narrows a list of questions. A value that makes no sense narrows nothing."""

    q = forms.CharField(label=_("Search"), required=False, widget=forms.SearchInput)
    source = forms.ChoiceField(
        label=_("Written by"),
        required=False,
        choices=[
            ("", pgettext_lazy("questions", "All")),
            ("own", _("The school")),
            ("built_in", "MatSpil"),
            ("changed", _("MatSpil, changed by the school")),
        ],
    )
    term = forms.ChoiceField(
        label=_("Term"),
        required=False,
        choices=[("", pgettext_lazy("questions", "All")), *Term.choices],
    )
    tier = forms.TypedChoiceField(
        label=_("Difficulty"),
        required=False,
        coerce=int,
        choices=[("", pgettext_lazy("questions", "All")), *Tier.choices],
    )
    state = forms.ChoiceField(
        label=_("On or off"),
        required=False,
        choices=[
            ("", pgettext_lazy("questions", "All")),
            ("on", pgettext_lazy("question", "On")),
            ("off", pgettext_lazy("question", "Off")),
        ],
    )
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("Those in use")), *Language.choices],
    )

    def narrow(
        self, entries: Iterable[Entry], *, off: Collection[str], in_use: Collection[str]
    ) -> list[Entry]:
        self.is_valid()
        wanted = {name: value for name, value in self.cleaned_data.items() if value}
        words = name_key(wanted.pop("q", "")).split()

        def matches(entry: Entry) -> bool:
            source = source_of(entry)
            # The bank in a language that nobody plays in would only be in the way.
            if source == "built_in" and entry.language not in (*in_use, wanted.get("language")):
                return False
            facts: dict[str, set[str | int]] = {
                "source": {source, "built_in"} if source == "changed" else {source},
                "term": {entry.term},
                "tier": {entry.tier},
                "state": {"off" if entry.key in off else "on"},
                "language": {entry.language},
            }
            if not all(value in facts[name] for name, value in wanted.items()):
                return False
            texts = (entry.text, entry.right, *entry.wrong, entry.explanation)
            haystack = name_key(" ".join(texts)) if words else ""
            return all(word in haystack for word in words)

        return list(filter(matches, entries))


def source_of(entry: Entry) -> str:
    if entry.key not in built_in():
        return "own"
    return "built_in" if entry == built_in()[entry.key] else "changed"
