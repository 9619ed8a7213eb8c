"""The list of assignments, and the addresses of the other pages of a class's unit."""

import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce, TruncDate
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import date
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from classrooms.admin.actions import action_page, confirmed
from classrooms.admin.base import TenantAdmin, add_page
from classrooms.admin.classes import ClassroomAdmin
from classrooms.admin.lists import RowFilter
from classrooms.admin.pages import class_or_404, staff_of
from classrooms.admin.pupils import ClassFilter, PupilAdmin
from classrooms.models import Classroom
from game.assignments import assigning, plan_views, teacher_views
from game.assignments.groups import groups_page
from game.assignments.models import Assignment, PupilGroup
from game.assignments.open_topics import SettingsForm
from game.assignments.tables import tables_of
from leaderboard.admin.players import PlayerAdmin


@admin.register(Assignment)
class AssignmentAdmin(TenantAdmin):
    """Lists assignments. Those of one class come under the table of who has done what."""

    add_roles = ()
    delete_roles = TenantAdmin.change_roles
    change_list_template = "game/assignments/list.html"
    list_display = ["page", "classroom", "who", "how_much", "start", "due", "done"]
    list_display_links = None
    list_filter = [ClassFilter, "closed"]
    list_per_page = 50
    show_full_result_count = False
    actions = ["close", "reopen", "delete_ticked"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Assignment]:
        rows = super().get_queryset(request).select_related("classroom__school")
        return rows.order_by("closed", Coalesce(F("starts_on"), TruncDate("created_at")), "pk")

    def get_urls(self) -> list[Any]:
        """Leaves out the stock forms, as an assignment is edited and deleted on its own page."""
        kept = {"assignment_table", "game_assignment_changelist"}
        return [url for url in super().get_urls() if url.name in kept]

    def _changeable(self, request: HttpRequest, ticked: QuerySet[Assignment]) -> Any:
        """A substitute leaves the plan as it is."""
        own = Classroom.objects.run_by(staff_of(request))
        if ticked.filter(planned=True).exclude(classroom__in=own).exists():
            raise PermissionDenied
        return ticked

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist: Any = super().get_changelist_instance(request)
        for table in tables_of(changelist.result_list):
            table.assignment.table = table  # type: ignore[attr-defined]
        return changelist

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        context: dict[str, Any] = {"title": _("Assignments")}
        chosen = request.GET.get(ClassFilter.parameter_name, "")
        if re.fullmatch("[0-9]{1,18}", chosen) and request.method != "POST":
            classroom = class_or_404(request, int(chosen))
            if file_format := request.GET.get("format"):
                return teacher_views.class_table_file(classroom, file_format)
            context = teacher_views.class_table_context(classroom)
        return super().changelist_view(request, context)

    @admin.display(description=_("assignment"), ordering="topic")
    def page(self, assignment: Assignment) -> str:
        url = reverse("admin:assignment_table", args=[assignment.pk])
        link = format_html('<a href="{}"><strong>{}</strong></a>', url, assignment)
        if assignment.closed:
            return format_html('{} <span class="badge">{}</span>', link, _("Closed"))
        return link

    @admin.display(description=_("Who"))
    def who(self, assignment: Assignment) -> str:
        return assignment.audience

    @admin.display(description=_("How much"))
    def how_much(self, assignment: Assignment) -> str:
        return assignment.amount

    @admin.display(description=_("Start date"), ordering="starts_on")
    def start(self, assignment: Assignment) -> str:
        return date(assignment.starts_on, "SHORT_DATE_FORMAT")

    @admin.display(description=_("Due date"), ordering="due_on")
    def due(self, assignment: Assignment) -> str:
        return date(assignment.due_on, "SHORT_DATE_FORMAT")

    @admin.display(description=_("Done"))
    def done(self, assignment: Any) -> str:
        return f"{len(assignment.table.done)} / {assignment.table.expected}"

    @admin.action(description=_("Close them"), permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[Assignment]) -> None:
        self._changeable(request, queryset).update(closed=True)
        messages.success(request, _("They are closed, so pupils no longer see them."))

    @admin.action(description=_("Open them again"), permissions=["change"])
    def reopen(self, request: HttpRequest, queryset: QuerySet[Assignment]) -> None:
        self._changeable(request, queryset).update(closed=False)
        messages.success(request, _("They are open again."))

    @admin.action(description=_("Delete them"), permissions=["delete"])
    def delete_ticked(self, request: HttpRequest, queryset: Any) -> HttpResponse | None:
        form = forms.Form(confirmed(request))
        if not form.is_valid():
            text = _("The table of who did it goes too. Pupils keep their points and medals.")
            title = _("Delete these assignments?")
            return action_page(request, queryset, form, title=title, button=_("Delete"), text=text)
        assigning.delete_assignments(self._changeable(request, queryset))
        messages.success(request, _("The assignments were deleted."))
        return None


class GroupFilter(RowFilter):
    """Narrows a list of a class's pupils to a saved group."""

    title = _("group")
    parameter_name = "memberships__group"

    def rows(self, request: HttpRequest) -> QuerySet[PupilGroup]:
        chosen = request.GET.get(ClassFilter.parameter_name, "")
        class_id = chosen if re.fullmatch("[0-9]{1,18}", chosen) else None
        return PupilGroup.objects.visible_to(staff_of(request)).filter(classroom=class_id)

    def has_output(self) -> bool:
        return bool(self.value() or self.lookup_choices)


for of_pupils in (PlayerAdmin, PupilAdmin):
    of_pupils.list_filter = [*of_pupils.list_filter, GroupFilter]


ClassroomAdmin.form = SettingsForm

add_page(Classroom, "<int:class_id>/assign/", teacher_views.new_assignment, name="new_assignment")
add_page(Classroom, "<int:class_id>/plan/", plan_views.plan_page, name="class_plan")
add_page(Classroom, "<int:class_id>/practise/", teacher_views.practise, name="class_practise")
add_page(Classroom, "<int:class_id>/groups/", groups_page, name="class_groups")
add_page(
    Assignment,
    "<int:assignment_id>/table/",
    teacher_views.assignment_table,
    name="assignment_table",
)
