"""The forms of assignments. Each serves both for a new row and for changing one."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from classrooms.admin.base import TenantForm
from classrooms.admin.fields import GONE, PageForm, RowsField, offer
from classrooms.models import Classroom, Pupil, Staff
from classrooms.names import by_name
from game.assignments.assigning import Adaptation, members_of
from game.assignments.kinds import OfReview, OfTopic
from game.assignments.models import (
    MOST_ROUNDS,
    UNTIL_MEDAL,
    Assignment,
    PupilGroup,
    amount_in_words,
)
from game.topics import skills, topics
from game.topics.exercises import Exercise

USUAL_ROUNDS = 5
WHOLE_CLASS, CHOSEN, EXCUSED = "class", "chosen", "excused"
# A school year. It is less than a year, so that next year typed for this one is caught.
FURTHEST_AHEAD = timedelta(days=300)
# A start may be earlier in the same week.
FURTHEST_BACK = timedelta(days=6)
MEDAL_TAKES_A_TOPIC = _("A medal is won in a whole topic. Choose a number of rounds.")


def _day(label: Any, **options: Any) -> forms.DateField:
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **options)


def _check_day(day: date, earliest: date, latest: date) -> None:
    if not earliest <= day <= latest:
        raise ValidationError(
            _("Choose a day from %(first)s to %(last)s. Is the year right?"),
            params={"first": date_format(earliest), "last": date_format(latest)},
        )


def ticks_field(label: Any, **options: Any) -> RowsField:
    return RowsField(None, label=label, widget=forms.CheckboxSelectMultiple, **options)


def topic_choices() -> list[tuple[str, Any]]:
    return [(key, topic.name) for key, topic in topics().items()]


def rounds_choices() -> list[tuple[str, Any]]:
    return [(str(count), amount_in_words(count)) for count in range(1, MOST_ROUNDS + 1)]


def _skill_choices() -> list[tuple[str, Any]]:
    return [
        (f"{key} {skill}", name)
        for key, topic in topics().items()
        for skill, name in topic.skills.items()
    ]


def _skills_field() -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(
        label=_("Skills"), choices=_skill_choices, widget=widget, required=False
    )


def _skill_boxes(field: forms.BoundField, key: str) -> list[tuple[Any, Exercise]]:
    """The tick boxes of one topic's skills, each with its example."""
    boxes, topic = {box.data["value"]: box for box in field.subwidgets}, topics()[key]
    return [(boxes[f"{key} {skill}"], skills.example(topic, skill)) for skill in topic.skills]


def _ticked_skills(ticked: list[str], key: str) -> list[str]:
    """Those of the topic. The boxes of other topics are hidden, and may still be ticked."""
    return [skill for skill in topics()[key].skills if f"{key} {skill}" in ticked]


def _groups_of(classroom: Classroom) -> dict[str, PupilGroup]:
    return {str(group.pk): group for group in by_name(classroom.groups.all(), classroom.language)}


def _audience_choices(groups: dict[str, PupilGroup]) -> list[tuple[str, Any]]:
    named = [(pk, _("Group: %(name)s") % {"name": group}) for pk, group in groups.items()]
    return [*named, (CHOSEN, _("Chosen pupils"))]


class AssignmentForm(TenantForm):
    """Give it an `instance` that has its class. Once valid, `chosen` are the pupils to save."""

    # A topic's key, or the key of a kind that has no one topic.
    topic = forms.ChoiceField(label=_("Topic"), widget=forms.RadioSelect)
    skills = _skills_field()
    reviewed = forms.MultipleChoiceField(
        label=_("Topics"),
        choices=topic_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    amount = forms.ChoiceField(
        label=_("How much"),
        initial=str(USUAL_ROUNDS),
        help_text=_("Bronze takes a good round at difficulty 3, silver at 6, and gold two at 9."),
    )
    audience = forms.ChoiceField(
        label=_("Who"),
        widget=forms.RadioSelect,
        initial=WHOLE_CLASS,
        error_messages={"invalid_choice": GONE},
    )
    pupils = ticks_field(_("Chosen pupils"), required=False)
    starts_on = _day(_("Start date"), required=False, help_text=_("If empty, it starts now."))
    due_on = _day(
        _("Due date"),
        required=False,
        help_text=_("Optional. Late work counts, and is marked late."),
    )

    class Meta:
        model = Assignment
        fields = ["amount", "steps_required", "audience", "pupils", "starts_on", "due_on", "closed"]
        help_texts = {
            "closed": _("Pupils no longer see it, and you keep its table."),
            "steps_required": _(
                "In adding, multiplying, dividing, amounts and percent. Steps cost no speed bonus."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assignment, classroom = self.instance, self.instance.classroom
        fields: Any = self.fields
        self.groups = _groups_of(classroom)
        self.chosen: list[Pupil] = []
        offer(fields["pupils"], classroom.pupils.active().prefetch_related("ratings"))
        fields["topic"].choices = [*topic_choices(), (OfReview.key, OfReview().name(assignment))]
        fields["amount"].choices = rounds_choices()
        fields["audience"].choices = [(CHOSEN, _("Chosen pupils"))]
        if not assignment.mistake:
            medals = [(f"medal{medal}", label) for medal, label in UNTIL_MEDAL.items()]
            fields["amount"].choices = medals + fields["amount"].choices
            everyone = (WHOLE_CLASS, _("The whole class"))
            fields["audience"].choices = [everyone, *_audience_choices(self.groups)]
        if assignment.pk:
            self._show_stored(assignment)
        if assignment.kind.is_fixed:
            for name in "topic", "skills", "reviewed", "amount":
                del fields[name]

    def subjects(self) -> list[tuple[Any, list[tuple[Any, Exercise]]]]:
        """Each radio button of `topic`, with the skills that go with it."""
        has_skills = () if self.instance.mistake else topics()
        return [
            (radio, _skill_boxes(self["skills"], key) if key in has_skills else [])
            for radio in self["topic"]
            for key in [radio.data["value"]]
        ]

    def other_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.Meta.fields if name in self.fields]

    def _show_stored(self, assignment: Assignment) -> None:
        audience = WHOLE_CLASS if assignment.whole_class else str(assignment.group_id or CHOSEN)
        chosen = assignment.work.filter(chosen=True, pupil__in=assignment.classroom.pupils.active())
        self.initial.update(
            topic=assignment.topic or assignment.kind_key,
            skills=[f"{assignment.topic} {skill}" for skill in assignment.skills],
            reviewed=assignment.reviewed,
            amount=str(assignment.rounds or f"medal{assignment.medal}"),
            audience=audience,
            pupils=list(chosen.values_list("pupil", flat=True)),
        )
        if assignment.mistake or assignment.work.filter(Q(tries__gt=0) | Q(guessed_rounds__gt=0)):
            topic: Any = self.fields["topic"]
            topic.choices = [pair for pair in topic.choices if pair[0] == self.initial["topic"]]
            topic.help_text = _("The topic can't be changed, as the work so far belongs to it.")
            topic.error_messages["invalid_choice"] = topic.help_text

    def clean_starts_on(self) -> date | None:
        return self._likely_day("starts_on", FURTHEST_BACK)

    def clean_due_on(self) -> date | None:
        return self._likely_day("due_on", timedelta(0))

    def _likely_day(self, name: str, before_it_was_given: timedelta) -> date | None:
        """The field's day, which must be near the assignment's time if it is new or changed."""
        day, stored = self.cleaned_data[name], getattr(self.instance, name)
        if day and day != stored:
            school = self.instance.classroom.school
            earliest = school.today(self.instance.created_at) - before_it_was_given
            _check_day(day, earliest, max(school.today(), stored or date.min) + FURTHEST_AHEAD)
        return day

    def _is_over(self) -> bool:
        """Whether a stored assignment is to be saved as closed or past due."""
        due_on, today = self.cleaned_data.get("due_on"), self.instance.classroom.school.today()
        is_over = self.cleaned_data.get("closed") or (due_on and due_on < today)
        return bool(self.instance.pk and is_over)

    def _take_subject(self, key: str) -> None:
        """Sets what the assignment is of."""
        data, assignment = self.cleaned_data, self.instance
        if key == OfReview.key:
            assignment.kind_key, assignment.topic, assignment.skills = key, "", []
            assignment.reviewed = [one for one in topics() if one in data.get("reviewed", [])]
            if len(assignment.reviewed) == 1:
                self.add_error("reviewed", _("A review mixes topics. Tick two or more, or none."))
        elif not assignment.mistake:
            assignment.kind_key, assignment.topic, assignment.reviewed = OfTopic.key, key, []
            assignment.skills = _ticked_skills(data.get("skills", []), key)
        if data.get("steps_required") and key in topics() and not topics()[key].takes_steps:
            self.add_error("steps_required", _("This topic has no steps to show."))
        if assignment.medal and (assignment.skills or not assignment.topic):
            self.add_error("amount", MEDAL_TAKES_A_TOPIC)

    def clean(self) -> dict[str, Any] | None:
        data, assignment = self.cleaned_data, self.instance
        if amount := data.get("amount"):
            count = int(amount.removeprefix("medal"))
            assignment.rounds, assignment.medal = (
                (count, None) if amount.isdigit() else (None, count)
            )
        if "topic" in data:
            self._take_subject(data["topic"])
        audience = data.get("audience", WHOLE_CLASS)
        assignment.whole_class = audience == WHOLE_CLASS
        assignment.group = self.groups.get(audience)
        if assignment.group and self._is_over() and audience == self.initial.get("audience"):
            # It no longer follows its group, so saving it again must not change whose it is.
            self.chosen = list(assignment.classroom.pupils.filter(pk__in=self.initial["pupils"]))
        elif assignment.group:
            self.chosen = list(members_of(assignment.group))
            if not self.chosen:
                self.add_error("audience", _("The group has no pupils."))
        elif audience == CHOSEN and "pupils" in data:
            self.chosen = list(data["pupils"])
            if not self.chosen:
                self.add_error("pupils", _("Tick at least one pupil."))
        return super().clean()


class NewAssignmentForm(AssignmentForm):
    also_to = ticks_field(_("Also give it to"), required=False)

    class Meta(AssignmentForm.Meta):
        fields = [
            "amount",
            "steps_required",
            "audience",
            "pupils",
            "also_to",
            "starts_on",
            "due_on",
        ]

    def __init__(self, *args: Any, user: Staff, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own = self.instance.classroom
        others = Classroom.objects.visible_to(user).current().filter(school=own.school_id)
        offer(self.fields["also_to"], others.exclude(pk=own.pk))
        if not self.fields["also_to"].widget.choices:
            del self.fields["also_to"]

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("also_to") and self.cleaned_data.get("audience") != WHOLE_CLASS:
            self.add_error("also_to", _("Only an assignment for the whole class can go to others."))
        return super().clean()


class AdaptForm(PageForm):
    """What differs for some of an assignment's pupils. Once valid, `chosen` are those pupils."""

    prefix = "adapt"
    audience = forms.ChoiceField(
        label=_("Who"),
        widget=forms.RadioSelect,
        initial=CHOSEN,
        error_messages={"invalid_choice": GONE},
    )
    pupils = ticks_field(_("Chosen pupils"), required=False)
    amount = forms.ChoiceField(label=_("How much"), required=False)
    support = forms.NullBooleanField(
        label=_("Support"),
        required=False,
        widget=forms.Select(
            choices=[("", _("As in their settings")), (True, _("Yes")), (False, _("No"))]
        ),
        help_text=_("Shorter rounds, with pictures."),
    )
    rest_of_plan = forms.BooleanField(
        label=_("The same amount and support in the rest of the plan"), required=False
    )
    skills = _skills_field()

    def __init__(self, data: Any, *, assignment: Assignment, pupils: list[Pupil]) -> None:
        super().__init__(data)
        self.assignment, self.given_to = assignment, pupils
        self.groups = _groups_of(assignment.classroom)
        self.chosen: list[Pupil] = []
        fields: Any = self.fields
        fields["audience"].choices = _audience_choices(self.groups)
        offer(fields["pupils"], Pupil.objects.filter(pk__in=[pupil.pk for pupil in pupils]))
        fields["amount"].choices = [
            ("", _("As for the others")),
            (EXCUSED, _("Excused")),
            # A set has only so many rounds, and its problems are the same with or without support.
            *rounds_choices()[: (assignment.rounds or 0) - 1 if assignment.kind.is_fixed else None],
        ]
        if assignment.kind.is_fixed:
            del fields["support"]
        if not self.groups:
            fields["audience"].widget = forms.HiddenInput()
        if assignment.kind.is_fixed or not assignment.planned:
            del fields["rest_of_plan"]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name != "skills"]

    def skill_boxes(self) -> list[tuple[Any, Exercise]]:
        if self.assignment.kind_key != OfTopic.key:
            return []
        return _skill_boxes(self["skills"], self.assignment.topic)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        group = self.groups.get(data["audience"])
        named = set(members_of(group) if group else data["pupils"])
        self.chosen = [pupil for pupil in self.given_to if pupil in named]
        if group and not self.chosen:
            self.add_error("audience", _("Nobody in the group has this assignment."))
        elif not self.chosen:
            self.add_error("pupils", _("Tick at least one pupil."))
        elif self.assignment.medal and self.adaptation().own_skills and not data["amount"]:
            self.add_error("amount", MEDAL_TAKES_A_TOPIC)
        return data

    def adaptation(self) -> Adaptation:
        data, assignment = self.cleaned_data, self.assignment
        of_topic = assignment.kind_key == OfTopic.key
        ticked = _ticked_skills(data["skills"], assignment.topic) if of_topic else []
        return Adaptation(
            own_rounds=int(data["amount"]) if data["amount"].isdigit() else None,
            own_skills=ticked or None,
            own_support=data.get("support"),
            excused=data["amount"] == EXCUSED,
        )


class PracticeForm(forms.Form):
    """Sent by the button beside a mistake, with the pupils that the report named."""

    mistake = forms.ChoiceField(
        choices=lambda: [
            (f"{key} {mistake}".strip(), "")
            for key, t in topics().items()
            for mistake in ["", *(one.key for one in (*t.mistakes, *t.further_mistakes))]
        ]
    )
    pupil = RowsField(None)

    def __init__(self, *args: Any, classroom: Classroom) -> None:
        super().__init__(*args)
        offer(self.fields["pupil"], classroom.pupils.active().prefetch_related("ratings"))

    def clean_mistake(self) -> tuple[str, str]:
        """The keys of the topic and the mistake, or "" for one that no round can be dealt for."""
        topic, _space, key = self.cleaned_data["mistake"].partition(" ")
        return topic, key if any(one.key == key for one in topics()[topic].mistakes) else ""
