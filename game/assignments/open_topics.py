"""The part of a class's settings that opens and closes topics, and bounds each one."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classrooms.admin.class_forms import ClassSettingsForm
from classrooms.models import Classroom
from classrooms.models.classroom import DIFFICULTIES
from game.challenges import lifecycle
from game.playing.ratings import open_topics, set_open_topics
from game.topics import FIRST, topics

BOUNDS = {"lowest": _("lowest difficulty"), "highest": _("highest difficulty")}


class SettingsForm(ClassSettingsForm):
    topics = forms.MultipleChoiceField(
        label=_("Open topics"),
        choices=lambda: [(key, topic.name) for key, topic in topics().items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Leave at least one topic open.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A POST may leave the topics out altogether.
        if self.is_bound and not {"topics", f"{FIRST}_lowest"} & set(self.data):
            del self.fields["topics"]
            return
        self.initial["topics"] = list(open_topics(self.instance))
        for key, topic in topics().items():
            stored = self.instance.topic_bounds.get(key, [None, None])
            for (bound, label), value in zip(BOUNDS.items(), stored, strict=True):
                name = f"{topic.name}: {label}"
                self.fields[f"{key}_{bound}"] = forms.TypedChoiceField(
                    label=name,
                    choices=[("", "–"), *DIFFICULTIES],
                    coerce=int,
                    empty_value=None,
                    required=False,
                    initial=value,
                    widget=forms.Select({"aria-label": name}),
                )

    def rows(self) -> list[tuple[Any, list[forms.BoundField]]]:
        """Each topic's tick box, with the fields of its bounds."""
        return [
            (box, [self[f"{box.data['value']}_{bound}"] for bound in BOUNDS])
            for box in self["topics"]
        ]

    def bounds(self) -> dict[str, list[int | None]]:
        pairs = {key: [self.cleaned_data.get(f"{key}_{b}") for b in BOUNDS] for key in topics()}
        return {key: pair for key, pair in pairs.items() if any(pair)}

    def clean(self) -> dict[str, Any] | None:
        for key, (lowest, highest) in self.bounds().items():
            if lowest and highest and lowest > highest:
                error = _("The lowest difficulty can't be above the highest.")
                self.add_error(f"{key}_lowest", error)
        return super().clean()

    def save(self, commit: bool = True) -> Classroom:
        """The admin calls `save_m2m` later, if the class's teachers are in order too."""
        if "topics" in self.fields:
            self.instance.topic_bounds = self.bounds()
        classroom = super().save(commit)
        self.save_m2m = self._save_open_topics  # type: ignore[method-assign]
        return classroom

    def _save_open_topics(self) -> None:
        if "topics" in self.changed_data:
            classroom, keys = self.instance, self.cleaned_data["topics"]
            set_open_topics(classroom=classroom, keys=keys)
            lifecycle.cancel_unless_in(classroom=classroom, open_topics=keys, now=timezone.now())
