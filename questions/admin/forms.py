from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from classrooms.admin.base import TenantForm
from classrooms.admin.fields import PageForm, RowsField, offer
from classrooms.models import Classroom, Staff
from questions.entries import QuestionContent, clean_entry
from questions.models import ENTRY_FIELDS, Question, QuestionQuerySet


class LinesField(forms.CharField):
    """A list of texts, one on each line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return super().clean(value).splitlines()


class QuestionForm(TenantForm):
    """The form for a question.

    Sent with `preview`, it is checked and shown again, but not saved.
    """

    wrong = LinesField(
        label=_("Wrong answers"),
        widget=forms.Textarea({"rows": 4}),
        help_text=_("One on each line, and at least two. A pupil is shown two of them."),
    )
    classes = RowsField(
        Classroom._base_manager.none(),
        label=_("Also give it to"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("These classes have hand-picked questions, and get a new one only if ticked."),
    )
    # The question as it was typed, once that is valid.
    entry: QuestionContent | None = None

    class Meta:
        widgets = {
            "text": forms.Textarea({"rows": 2}),
            "right": forms.TextInput({"autocomplete": "off"}),
            "explanation": forms.Textarea({"rows": 2}),
        }
        labels = {
            "explanation": _("Explanation (optional)"),
            "term": _("Term (optional)"),
            "tier": _("Asked from difficulty"),
        }
        help_texts = {
            "text": _("Type fractions as 3/4 and mixed numbers as 1 3/4. Pupils see them stacked."),
            "explanation": _("Pupils read this after they have answered."),
            "term": _("The term's picture is shown with the explanation."),
            "tier": _("Pupils who play at a lower difficulty don't get the question."),
            "language": _("Only classes that play in this language get the question."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer(self.fields["classes"], hand_picked_classes(self.user))

    def shown_input(self) -> str:
        """The hidden input for the stale-form check, or nothing for a new question.

        A new one can't be out of date, and Django forgets its initial values on a POST.
        """
        return super().shown_input() if self.instance.pk else ""

    def is_valid(self) -> bool:
        return super().is_valid() and "preview" not in self.data

    def clean(self) -> dict[str, Any] | None:
        super().clean()
        question, data = self.instance, self.cleaned_data
        given = {name: data.get(name, getattr(question, name)) for name in ENTRY_FIELDS}
        try:
            self.entry = clean_entry(**{**given, "wrong": given["wrong"] or []})
        except ValidationError as error:
            for name, messages in error.message_dict.items():
                if name not in self.errors:
                    self.add_error(name, ValidationError(messages))
            return data
        others = Question.objects.filter(school=data.get("school", question.school_id))
        was = question.entry.identity if question.pk else None
        if self.entry.identity in {other.identity for other in others.entries()} - {was}:
            self.add_error("text", _("The school already has this question with these answers."))
        return data


def hand_picked_classes(user: Staff) -> Any:
    """The user's classes that have a selection. The operator has no classes to choose for."""
    classes = Classroom.objects.visible_to(user).current()
    return classes.filter(school=user.school_id, question_selection__isnull=False)


class ConfirmForm(PageForm):
    """Asks again if the action would now reach other questions than those it named."""

    def __init__(self, data: Any, questions: QuestionQuerySet, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.questions = questions

    def basis(self) -> str:
        return str(hash(frozenset(self.questions.values_list("pk", flat=True))))


class ClassForm(ConfirmForm):
    classroom = forms.ModelChoiceField(Classroom._base_manager.none(), label=_("Class"))

    def __init__(self, data: Any, questions: QuestionQuerySet, user: Staff, **kwargs: Any) -> None:
        super().__init__(data, questions, **kwargs)
        classes = Classroom.objects.visible_to(user).current()
        offer(self.fields["classroom"], classes.filter(school__in=questions.values("school")))


class GiveForm(ClassForm):
    which = forms.ChoiceField(
        label=_("The class gets"),
        widget=forms.RadioSelect,
        choices=[("only", _("Only these questions")), ("also", _("These and those it has now"))],
    )
