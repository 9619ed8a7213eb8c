from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classrooms import classes
from classrooms.admin.fields import NameField, PageForm
from classrooms.models import Classroom, School
from classrooms.names import name_key
from leaderboard import players
from leaderboard.models import Level


class _ScoreAndLevel(PageForm):
    score = forms.CharField(
        label=_("Score"), widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    )
    level = forms.TypedChoiceField(
        label=_("Level"),
        choices=[("", _("Earned by playing")), *Level.choices],
        coerce=lambda value: Level(int(value)),
        empty_value=None,
        required=False,
    )

    def clean_score(self) -> int:
        return players.read_score(self.cleaned_data["score"])


class PlayerForm(_ScoreAndLevel):
    name = NameField()
    field_order = ["name"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["name"].widget.attrs["list"] = "player-names"


class CorrectionForm(_ScoreAndLevel):
    seen = forms.IntegerField(min_value=0, max_value=2**53, widget=forms.HiddenInput)
    field_order = ["seen"]

    def clean_score(self) -> int:
        seen = self.cleaned_data.get("seen")
        # Play has no ceiling, so a score that is left as it was is always in order.
        if seen is not None and self.cleaned_data["score"] == str(seen):
            return seen
        return super().clean_score()


class SchoolYearForm(PageForm):
    restart = forms.BooleanField(
        label=_("Restart the leaderboards"),
        required=False,
        help_text=_(
            "Scores go back to 0 in the classes that go on. "
            "Levels, difficulty, reports and cards are kept either way."
        ),
    )

    def __init__(self, *args: Any, school: School, classrooms: list[Classroom]) -> None:
        super().__init__(*args)
        self.school = school
        if self.is_bound:
            # A class that was created while the form was open is left as it is.
            classrooms = [row for row in classrooms if f"name-{row.pk}" in self.data]
        self.classrooms = classrooms
        for row in classrooms:
            name = NameField(initial=classes.next_years_name(row.name))
            name.widget.attrs["aria-label"] = _("New name of %(class)s") % {"class": row}
            archive = forms.BooleanField(required=False)
            archive.widget.attrs["aria-label"] = _("Archive %(class)s?") % {"class": row}
            self.fields.update({f"name-{row.pk}": name, f"archive-{row.pk}": archive})

    @property
    def rows(self) -> list[tuple[Classroom, forms.BoundField, forms.BoundField]]:
        return [(row, self[f"name-{row.pk}"], self[f"archive-{row.pk}"]) for row in self.classrooms]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        others = self.school.classrooms.current().exclude(pk__in=[c.pk for c in self.classrooms])
        taken = set(others.values_list("name_key", flat=True))
        data["names"], data["archive"] = {}, []
        for row in self.classrooms:
            if data.get(f"archive-{row.pk}"):
                data["archive"].append(row)
            elif name := data.get(f"name-{row.pk}"):
                if name_key(name) in taken:
                    self.add_error(f"name-{row.pk}", classes.name_taken_error())
                taken.add(name_key(name))
                data["names"][row] = name
        return data
