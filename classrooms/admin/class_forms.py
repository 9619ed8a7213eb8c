from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms import classes
from classrooms.admin.base import SchoolForm
from classrooms.admin.fields import NameField, PageForm, RowsField, offer
from classrooms.models import Classroom, Language, School, Staff
from classrooms.models.classroom import DIFFICULTIES
from classrooms.pasted_names import read_names

MAX_GOAL = 1_000_000


def _names_field(*, required: bool) -> forms.CharField:
    return forms.CharField(
        label=_("Pupils' names"),
        help_text=_("One on each line. Type them, or paste them from a list or a spreadsheet."),
        required=required,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 9, "spellcheck": "false"}),
    )


class NewClassForm(PageForm):
    school: Any = forms.ModelChoiceField(None, label=_("School"))
    name = NameField(label=_("Name of the class"), help_text=_("For example 5A."))
    names = _names_field(required=False)

    def __init__(self, *args: Any, user: Staff, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        self.fields["name"].widget.attrs["autofocus"] = True
        if user.is_superuser:
            offer(self.fields["school"], School.objects.all())
        else:
            del self.fields["school"]

    def clean_name(self) -> str:
        if school := self.cleaned_data.setdefault("school", self.user.school):
            classes.check_name_is_free(self.cleaned_data["name"], school_id=school.pk)
        return self.cleaned_data["name"]

    def clean_names(self) -> Any:
        return read_names(self.cleaned_data["names"])


class AddPupilsForm(PageForm):
    names = _names_field(required=True)

    def __init__(self, *args: Any, classroom: Classroom) -> None:
        super().__init__(*args)
        self.classroom = classroom
        self.fields["names"].widget.attrs["autofocus"] = True

    def clean_names(self) -> Any:
        taken = set(self.classroom.pupils.active().values_list("name_key", flat=True))
        pasted = read_names(self.cleaned_data["names"], taken=taken)
        if not pasted.names:
            raise ValidationError(gettext("Give at least one name."))
        return pasted


class BoundsForm(SchoolForm):
    """Checks the order of the difficulty bounds beside the field, not above the form."""

    def clean_highest_difficulty(self) -> int | None:
        highest = self.cleaned_data["highest_difficulty"]
        if highest and highest < (self.cleaned_data.get("lowest_difficulty") or 1):
            raise ValidationError(gettext("The lowest difficulty can't be above the highest."))
        return highest


class ClassSettingsForm(BoundsForm):
    name = NameField()
    own_language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("Same as the school")), *Language.choices],
        required=False,
        help_text=_("The language of the game, the questions and the cards."),
    )
    weekly_goal = forms.IntegerField(
        label=_("Weekly goal"),
        min_value=0,
        max_value=MAX_GOAL,
        required=False,
        help_text=_(
            "Correct matches that the class collects together. "
            "Leave it empty for a goal that fits the size of the class, or write 0 for no goal."
        ),
    )

    class Meta:
        widgets = {"ranking": forms.RadioSelect(attrs={"class": "radiolist"})}
        help_texts = {
            "hide_times": _(
                "Pupils see no round times or target times. They still earn the bonus."
            ),
            "use_aliases": _("Every pupil gets a friendly made-up name on the leaderboard."),
        }

    def clean_name(self) -> str:
        name, classroom = self.cleaned_data["name"], self.instance
        if not classroom.archived_at:
            classes.check_name_is_free(name, school_id=classroom.school_id, owner=classroom)
        return name

    def save(self, commit: bool = True) -> Any:
        self.instance.set_name(self.instance.name)
        return super().save(commit)


class TickedPupilsForm(PageForm):
    """What to do with the pupils ticked on a class's page."""

    pupil: Any = RowsField(None, error_messages={"required": _("Tick at least one pupil first.")})
    action = forms.ChoiceField(choices=[(name, name) for name in ("cards", "move", "remove")])
    to: Any = forms.ModelChoiceField(None, required=False, empty_label=_("Choose a class"))

    def __init__(self, *args: Any, classroom: Classroom, user: Staff) -> None:
        super().__init__(*args)
        self.fields["pupil"].queryset = classroom.pupils.active()  # type: ignore[attr-defined]
        others = Classroom.objects.visible_to(user).current().filter(school=classroom.school_id)
        offer(self.fields["to"], others.exclude(pk=classroom.pk))

    def clean_to(self) -> Classroom | None:
        if self.cleaned_data.get("action") == "move" and not self.cleaned_data["to"]:
            raise ValidationError(gettext("Choose the class to move them to."))
        return self.cleaned_data["to"]


class TeacherForm(PageForm):
    staff: Any = forms.ModelChoiceField(
        None, label=_("Colleague"), empty_label=_("Choose a colleague")
    )
    until = forms.DateField(
        label=_("Last day, for a substitute"),
        help_text=_("After this day they no longer see the class. Leave it empty for a teacher."),
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d"),
    )

    def __init__(self, *args: Any, classroom: Classroom) -> None:
        super().__init__(*args)
        self.school = classroom.school
        offer(self.fields["staff"], self.school.staff.filter(is_active=True))

    def clean_until(self) -> Any:
        until = self.cleaned_data["until"]
        if until and until < self.school.today():
            raise ValidationError(gettext("That day has already passed."))
        return until


class TryGameForm(PageForm):
    difficulty = forms.TypedChoiceField(
        label=_("Difficulty"),
        choices=DIFFICULTIES,
        coerce=int,
        help_text=_("1 to 3 is Easy, 4 to 6 is Medium and 7 to 10 is Hard."),
    )
    support = forms.BooleanField(
        label=_("With support"),
        required=False,
        help_text=_("Three pairs, fraction bars on the cards, and no times shown."),
    )
