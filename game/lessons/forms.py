from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from game import marking
from game.marking.items import LONGEST_WORDS
from game.maths.problems import Problem


class ProblemForm(forms.Form):
    """A problem as a teacher writes it. Any page may post these fields to `class_ask`."""

    words = forms.CharField(
        label=_("Words before it (optional)"), required=False, max_length=LONGEST_WORDS
    )
    problem = forms.CharField(
        label=_("The problem"),
        help_text=_("For example: 1/2 + 1/3, 2/3 = ?/9, 2/5 of 30 or 3/7 ? 4/9."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off"}),
    )
    unit = forms.CharField(required=False, max_length=12, widget=forms.HiddenInput)
    field_order = ("problem", "words")

    def clean_problem(self) -> Problem:
        try:
            return marking.read(self.cleaned_data["problem"])
        except marking.Refused as reason:
            raise ValidationError(str(reason)) from None


class PressForm(forms.Form):
    """A button beside an asked problem. It names which, so an old tab can't act on a later one."""

    asked = forms.IntegerField()
    slide = forms.IntegerField(required=False, min_value=1, max_value=999)
    twin = forms.BooleanField(required=False)
    end = forms.BooleanField(required=False)
