"""Lists of named rows: searched and sorted by name, the way the school reads names."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from classrooms.admin.base import TenantAdmin
from classrooms.admin.fields import reader_language
from classrooms.admin.pages import staff_of
from classrooms.models import School
from classrooms.names import by_name, name_key, sort_key


class _ByName(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        if not self.query:
            # Django would otherwise offer to "show all" of a list that is whole.
            self.full_result_count = self.result_count
        language = reader_language()
        names = self.queryset.values_list("pk", self.model_admin.shown_as)  # type: ignore[attr-defined]
        ids = [pk for pk, name in sorted(names, key=lambda row: sort_key(row[1], language))]
        if self.multi_page and not (self.show_all and self.can_show_all):
            ids = ids[(self.page_num - 1) * self.list_per_page :][: self.list_per_page]
        rows = {row.pk: row for row in self.queryset.filter(pk__in=ids)}
        self.result_list = [rows[pk] for pk in ids if pk in rows]


class NamedAdmin(TenantAdmin):
    sortable_by = ()
    show_full_result_count = False
    search_fields = ["name_key"]
    # The list's heading, the label of its button for adding, and the way to the school's name.
    list_title: Any
    add_label: Any = ""
    school_column = ""
    shown_as: Any = "name"

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _ByName

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        context = {"title": self.list_title, "add_label": self.add_label}
        return super().changelist_view(request, context)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """By key, since SQLite doesn't match åse with Åse."""
        words = name_key(search_term).split()[:10]
        if "name_key" in self.search_fields:
            for word in words:
                queryset = queryset.filter(name_key__contains=word)
            return queryset, False
        rows = queryset.values_list("pk", *self.search_fields) if words else []
        found = [pk for pk, *texts in rows if all(w in name_key(" ".join(texts)) for w in words)]
        return queryset.filter(pk__in=found) if words else queryset, False

    def _spans_schools(self, request: HttpRequest) -> bool:
        return bool(self.school_column) and staff_of(request).is_superuser

    def get_list_display(self, request: HttpRequest) -> Any:
        extra = [self.school_column] if self._spans_schools(request) else []
        return [*self.list_display, *extra]

    def get_list_filter(self, request: HttpRequest) -> Any:
        return [*self.list_filter, *([SchoolFilter] if self._spans_schools(request) else [])]

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        context.update(title=str(context["original"]), subtitle=None)
        context.update(show_save_and_add_another=False, show_save_and_continue=False)
        context.update(self.page_context(request, context["original"]))
        return super().render_change_form(request, context, *args, **kw)

    def page_context(self, request: HttpRequest, obj: Any) -> dict[str, Any]:
        return {}


class RowFilter(admin.SimpleListFilter):
    """Filters by a relation, offering only the rows that the user may see."""

    parameter_name: str

    def rows(self, request: HttpRequest) -> QuerySet[Any]:
        raise NotImplementedError

    def has_output(self) -> bool:
        return bool(self.value()) or len(self.lookup_choices) > 1

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(row.pk), str(row)) for row in by_name(self.rows(request), reader_language())]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is None:
            return queryset
        if self.value() not in dict(self.lookup_choices):
            return queryset.none()
        return queryset.filter(**{self.parameter_name: self.value()})


class SchoolFilter(RowFilter):
    title = _("school")
    parameter_name = "school"

    def rows(self, request: HttpRequest) -> QuerySet[School]:
        return School.objects.visible_to(staff_of(request))
