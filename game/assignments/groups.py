"""The page of a class's groups: those saved, those suggested, and the form for one."""

from collections import defaultdict
from copy import copy
from math import ceil
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classrooms.admin.base import TenantForm
from classrooms.admin.fields import NameField, offer
from classrooms.admin.pages import posted, render_page
from classrooms.audit.log import Action, record
from classrooms.models import Classroom, Pupil
from classrooms.names import by_name, name_key
from game.assignments.assigning import members_of, save_group
from game.assignments.forms import ticks_field
from game.assignments.models import GroupMember, PupilGroup
from game.assignments.teacher_views import of_current_class
from game.playing.ratings import difficulty_in
from game.reports.class_report import pupils_of
from game.reports.findings import Finding, findings_for

SMALLEST_GROUP, LARGEST_GROUP = 2, 6
LONGEST_NAME = 90


class GroupForm(TenantForm):
    """Give it an `instance` that has its class."""

    name = NameField(help_text=gettext_lazy("Pupils don't see the name."))
    pupils = ticks_field(
        gettext_lazy("Pupils"),
        error_messages={"required": gettext_lazy("Tick at least one pupil.")},
    )

    class Meta:
        model = PupilGroup
        fields = ["name", "pupils"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer(self.fields["pupils"], self.instance.classroom.pupils.active())
        if self.instance.pk:
            self.initial["pupils"] = list(members_of(self.instance).values_list("pk", flat=True))

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        others = self.instance.classroom.groups.exclude(pk=self.instance.pk)
        if others.filter(name_key=name_key(name)).exists():
            raise ValidationError(_("The class already has a group with this name."))
        return name


class SavedGroup(NamedTuple):
    group: PupilGroup
    pupils: list[Pupil]


class SuggestedGroup(NamedTuple):
    finding: Finding
    name: str
    pupils: list[Pupil]
    # A saved group of just these pupils.
    saved: PupilGroup | None


@of_current_class
def groups_page(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """Its form makes a new group, or edits the one that the address names."""
    pupils = pupils_of(classroom)
    groups = saved_groups(classroom, pupils)
    editable = {"": PupilGroup(classroom=classroom)} | {
        str(g.pk): copy(g) for g, _members in groups
    }
    if not (group := editable.get(request.GET.get("group", ""))):
        raise Http404
    form = GroupForm(posted(request), instance=group)
    if group.pk and "delete" in request.POST:
        group.delete()
        messages.success(request, _("The group was deleted."))
        return redirect("admin:class_groups", classroom.pk)
    if form.is_valid():
        save_group(group=group, pupils=form.cleaned_data["pupils"])
        messages.success(request, _("The group was saved."))
        return redirect("admin:class_groups", classroom.pk)
    record(Action.CLASS_REPORT_SHOWN, classroom, *pupils)
    return render_page(
        request,
        "game/assignments/groups.html",
        title=_("Groups"),
        classroom=classroom,
        groups=groups,
        suggestions=suggestions(pupils, groups),
        form=form,
    )


def saved_groups(classroom: Classroom, pupils: list[Pupil]) -> list[SavedGroup]:
    members = defaultdict(set)
    for member in GroupMember.objects.filter(group__classroom=classroom):
        members[member.group_id].add(member.pupil_id)
    return [
        SavedGroup(group, [pupil for pupil in pupils if pupil.pk in members[group.pk]])
        for group in by_name(classroom.groups.all(), classroom.language)
    ]


def suggestions(pupils: list[Pupil], saved: list[SavedGroup]) -> list[SuggestedGroup]:
    """Suggests a group for each shared mistake. A large one is split evenly, by difficulty."""
    known = {frozenset(members): group for group, members in saved}
    found = []
    for finding in findings_for(pupils, with_examples=False):
        sharing = [case.pupil for case in finding.cases if case.repeated]
        if len(sharing) < SMALLEST_GROUP:
            continue
        sharing.sort(key=lambda pupil: difficulty_in(finding.topic.key, pupil))
        parts = ceil(len(sharing) / LARGEST_GROUP)
        name = Truncator(f"{finding.topic.name}: {finding.mistake.name}").chars(LONGEST_NAME)
        for part in range(parts):
            members = sharing[part * len(sharing) // parts : (part + 1) * len(sharing) // parts]
            numbered = f"{name} ({part + 1})" if parts > 1 else name
            found.append(SuggestedGroup(finding, numbered, members, known.get(frozenset(members))))
    return found
