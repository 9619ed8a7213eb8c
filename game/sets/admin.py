"""The admin for problem sets: their list, their page, and giving and downloading one."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from classrooms.admin.base import add_page
from classrooms.admin.fields import reader_language
from classrooms.admin.lists import NamedAdmin
from classrooms.admin.pages import staff_of
from classrooms.models import Classroom, Role
from classrooms.names import by_name
from game.sets import views
from game.sets.forms import LONGEST_TEXT, SetForm
from game.sets.homework import update_unstarted
from game.sets.lines import MOST_PROBLEMS, problems_in, read_set
from game.sets.models import ProblemSet

SCHOOL_ROLES = (Role.TEACHER, Role.SCHOOL_ADMIN)


@admin.register(ProblemSet)
class ProblemSetAdmin(NamedAdmin):
    add_roles = SCHOOL_ROLES
    delete_roles = NamedAdmin.change_roles
    form = SetForm
    change_form_template = "game/sets/change.html"
    list_title = _("Problem sets")
    add_label = _("New problem set")
    list_display = ["shown_name", "size", "teacher", "shared"]
    list_filter = ["shared"]
    list_select_related = ["teacher"]
    school_column = "school"
    actions = ["copy"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        own = ProblemSet.objects.changeable_by(staff_of(request))
        allowed = super().has_change_permission(request, obj)
        return allowed and (obj is None or own.filter(pk=obj.pk).exists())

    has_delete_permission = has_change_permission

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return SetForm.Meta.fields if self.has_change_permission(request, obj) else ["teacher"]

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        form, stored = context["adminform"].form, context["original"]
        text = form.data.get("text", "") if form.is_bound else stored.text if stored else ""
        is_short = len(text) <= LONGEST_TEXT and len(text.splitlines()) <= 4 * MOST_PROBLEMS
        context["lines"] = read_set(text) if is_short else []
        return super().render_change_form(request, context, *args, **kw)

    def page_context(self, request: HttpRequest, obj: Any) -> dict[str, Any]:
        classes = Classroom.objects.visible_to(staff_of(request)).current()
        return {
            "title": str(obj or self.add_label),
            "classes": by_name(classes.filter(school=obj.school_id), reader_language())
            if obj
            else [],
        }

    def save_model(self, request: HttpRequest, obj: ProblemSet, form: Any, change: bool) -> None:
        obj.set_name(obj.name)
        if not change:
            obj.teacher = staff_of(request)
        obj.save()
        update_unstarted(obj)

    def response_change(self, request: HttpRequest, obj: Any, *args: Any) -> HttpResponse:
        messages.success(request, _("The set was saved."))
        return redirect("admin:game_problemset_change", obj.pk)

    response_add = response_change  # type: ignore[assignment]

    @admin.display(description=_("problems"))
    def size(self, problem_set: ProblemSet) -> int:
        return len(problems_in(problem_set.text))

    @admin.action(description=_("Make my own copies"), permissions=["add"])
    def copy(self, request: HttpRequest, queryset: QuerySet[ProblemSet]) -> None:
        for original in queryset:
            own = ProblemSet(school=original.school, teacher=staff_of(request), text=original.text)
            own.set_name((_("Copy of %(name)s") % {"name": original})[:100])
            own.save()
        messages.success(request, _("The copies are yours to edit."))


add_page(
    ProblemSet,
    "<int:problemset_id>/download/<str:file_format>/",
    views.download,
    name="download_set",
)
add_page(Classroom, "<int:class_id>/give-set/<int:problemset_id>/", views.give_set, name="give_set")
