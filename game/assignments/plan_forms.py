"""The forms of the plan's page."""

from datetime import date
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from classrooms.admin.fields import PageForm, offer
from classrooms.models import Classroom, Staff
from game.assignments import planning
from game.assignments.forms import FURTHEST_AHEAD, USUAL_ROUNDS, rounds_choices, topic_choices
from game.assignments.planning import WEEK, Calendar, Schedule, monday_of
from game.playing.ratings import open_topics
from game.playing.unit import unit_of
from game.reports.refreshing import version_of
from game.topics import topics

MOST_WEEKS, USUAL_WEEKS = 40, 6


class WeekForm(forms.Form):
    week = forms.DateField(input_formats=["%Y-%m-%d"])

    def clean_week(self) -> date:
        week = self.cleaned_data["week"]
        if not 2000 < week.year < 9000:
            raise forms.ValidationError(_("Enter a valid date."))
        return monday_of(week)


class MoveForm(PageForm):
    """Sent by a week's buttons, which carry its Monday."""

    later = forms.DateField(required=False, widget=forms.HiddenInput)
    earlier = forms.DateField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, *, schedule: Schedule, today: date) -> None:
        super().__init__(data)
        self.schedule, weeks = schedule, schedule.weeks()
        coming = [week.monday for week in weeks if not week.is_off and week.monday + WEEK > today]
        calendar = Calendar.of(schedule.plan)
        self.may_go_later = coming
        self.may_go_earlier = [
            monday
            for monday in coming
            if monday > today
            and (monday - WEEK in calendar.weeks_off or monday == calendar.monday(0))
        ]

    def basis(self) -> str:
        return _fingerprint(self.schedule)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("later") in self.may_go_later:
            return {"monday": data["later"], "later": True}
        if data.get("earlier") in self.may_go_earlier:
            return {"monday": data["earlier"], "later": False}
        raise forms.ValidationError(
            _("Something changed while this page was open. Check it again.")
        )


class PlanForm(PageForm):
    """Lays out a new plan, or copies one. It is stored only once the teacher has seen it."""

    source: Any = forms.ModelChoiceField(
        None,
        label=_("Start from"),
        empty_label=_("A new plan"),
        required=False,
        help_text=_("Another class's plan, or an earlier year's, is copied with its dates moved."),
    )
    first_monday = forms.TypedChoiceField(label=_("First week"), coerce=date.fromisoformat)
    weeks = forms.IntegerField(
        label=_("Number of weeks"), min_value=1, max_value=MOST_WEEKS, initial=USUAL_WEEKS
    )
    rounds = forms.TypedChoiceField(
        label=_("For each topic"), choices=rounds_choices, coerce=int, initial=USUAL_ROUNDS
    )
    topics = forms.MultipleChoiceField(
        label=_("Topics"),
        choices=topic_choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    checks = forms.BooleanField(label=_("A check before and after"), required=False, initial=True)
    # Its boxes are in the preview, one for each week.
    weeks_off = forms.TypedMultipleChoiceField(
        coerce=date.fromisoformat, required=False, widget=forms.MultipleHiddenInput
    )

    def __init__(
        self, data: Any, *, classroom: Classroom, user: Staff, present: Schedule | None
    ) -> None:
        this_monday = monday_of(today := classroom.school.today())
        initial = {
            "first_monday": this_monday if today == this_monday else this_monday + WEEK,
            "topics": _proposed_topics(classroom),
        }
        super().__init__(data, initial=initial)
        self.classroom, self.present = classroom, present
        fields: Any = self.fields
        # A plan may start in any week of a school year, and then last as long again.
        starts = FURTHEST_AHEAD // WEEK
        mondays = [this_monday + number * WEEK for number in range(3 * starts)]
        fields["first_monday"].choices = [(str(day), _week_name(day)) for day in mondays[:starts]]
        fields["weeks_off"].choices = [(str(day), "") for day in mondays]
        with_plan = classroom.school.classrooms.filter(assignments__planned=True)
        sources = Classroom.objects.visible_to(user).filter(pk__in=with_plan.values("pk"))
        offer(fields["source"], sources)
        if len(fields["source"].widget.choices) == 1:
            del fields["source"]

    def basis(self) -> str:
        """The plan that this one would replace."""
        return _fingerprint(self.present)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not (self.errors or data.get("source") or data["topics"]):
            self.add_error("topics", _("Tick at least one topic."))
        return data

    def draft(self) -> Schedule | None:
        """The plan that the form describes, or None while it has errors."""
        if self.errors:
            return None
        data = self.cleaned_data if self.is_bound else {one.name: one.initial for one in self}
        first_monday = data["first_monday"]
        off = frozenset(day for day in data["weeks_off"] or () if day >= first_monday)
        calendar = Calendar(first_monday, off)
        if data.get("source") and (copied := planning.schedule_of(data["source"])):
            if not self._shows(data["source"]):
                # A parallel class has the same holidays.
                theirs = Calendar.of(copied.plan).weeks_off
                calendar = Calendar(first_monday, off | {d for d in theirs if d > first_monday})
            return planning.copy_of(copied, calendar, self.classroom)
        if not (keys := [key for key in topics() if key in data["topics"]]):
            return None
        return planning.lay_out(
            keys=keys,
            calendar=calendar,
            weeks=data["weeks"],
            rounds=data["rounds"],
            checks=data["checks"],
        )

    def _shows(self, source: Classroom) -> bool:
        return self.data.get("previewed_source") == str(source.pk)

    def is_confirmed(self, draft: Schedule) -> bool:
        """Whether the teacher asked to make the very plan that the page showed."""
        return self.data.get("make") == _fingerprint(draft)

    def confirmation(self) -> str:
        return _fingerprint(self.draft())


def _proposed_topics(classroom: Classroom) -> list[str]:
    """What is left of the class's plan, or else the next open topics, one for each week."""
    unit, offered = unit_of(classroom), list(open_topics(classroom))
    under_way = {assignment.topic for assignment in planning.under_way(classroom)}
    untaught = [key for key in offered if key not in unit.taught] or offered
    return [key for key in unit.ahead if key not in under_way] or untaught[:USUAL_WEEKS]


def _week_name(monday: date) -> str:
    names = {"number": monday.isocalendar().week, "day": date_format(monday)}
    return _("Week %(number)s, from %(day)s") % names


def _fingerprint(schedule: Schedule | None) -> str:
    if schedule is None:
        return ""
    plan = schedule.plan
    return version_of(
        (plan.first_monday, plan.weeks_off, plan.first_check_on, plan.second_check_on),
        [
            (a.pk, a.kind_key, a.topic, a.rounds, a.starts_on, a.due_on)
            for a in schedule.assignments
        ],
    )
