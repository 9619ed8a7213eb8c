"""The base of every admin class. docs/architecture.md lists the leaks that it closes."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.core import checks
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.http import Http404, HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from classrooms.admin.pages import View, staff_of
from classrooms.admin.safe_forms import StaleSafeForm, StaleSafeFormSet
from classrooms.models import Role, School, Staff


def visible(model: Any, user: Staff) -> models.QuerySet[Any]:
    """What the account may see of a model. A model that has no rule shows nothing."""
    manager = model._default_manager
    return manager.visible_to(user).all() if hasattr(manager, "visible_to") else manager.none()


def _school_id(row: object) -> int | None:
    if isinstance(row, School):
        return row.pk
    return getattr(getattr(row, "classroom", row), "school_id", None)


class TenantForm(StaleSafeForm, forms.ModelForm):
    """Puts a new row in the user's school, and refuses links from one school to another.

    A constraint on a field that is left off the form goes unvalidated, so subclasses check
    those in `clean_<field>`, where the message lands beside the field.
    """

    user: Staff

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        if hasattr(self.instance, "school_id") and self.instance._state.adding:
            self.instance.school_id = self.user.school_id

    def clean(self) -> dict[str, Any] | None:
        school_id = None if "school" in self.cleaned_data else _school_id(self.instance)
        for name, value in sorted(self.cleaned_data.items(), key=lambda item: item[0] != "school"):
            for row in value if isinstance(value, models.QuerySet) else [value]:
                school_id = school_id or _school_id(row)
                if _school_id(row) not in (None, school_id):
                    self.add_error(name, ValidationError(_("This belongs to another school.")))
        return super().clean()


class _ScopedChoices(admin.options.BaseModelAdmin):
    """Makes relation fields offer, and so accept, only what the user may see."""

    def get_field_queryset(self, db: Any, db_field: Any, request: Any) -> models.QuerySet[Any]:
        return visible(db_field.related_model, staff_of(request))

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and isinstance(field.widget, RelatedFieldWidgetWrapper):
            field.widget = field.widget.widget
        return field


class TenantInline(_ScopedChoices, admin.TabularInline):
    """An inline that allows everything, since the user may already change its parent."""

    form = TenantForm
    formset = StaleSafeFormSet

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        formset.form.user = staff_of(request)
        return formset

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_view_permission = has_change_permission = has_delete_permission = has_add_permission


class TenantAdmin(_ScopedChoices, admin.ModelAdmin):
    """Shows the rows of the model's `visible_to(user)`, to the roles named below.

    Its forms, inlines, actions and pages are safe to send twice and safe when out of date:
    `classrooms.admin.safe_forms` says how. `classrooms.admin.actions` lets an action ask first.
    """

    form = TenantForm
    view_roles: Collection[str] = Role.values
    change_roles: Collection[str] = Role.values
    add_roles: Collection[str] = Role.values
    delete_roles: Collection[str] = ()
    view_on_site = False
    show_facets = admin.ShowFacets.NEVER

    def __init__(self, model: type[models.Model], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        self.pages: list[URLPattern] = []

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return visible(self.model, staff_of(request))

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """Returns the row, or raises the same 404 for someone else's as for a missing one."""
        if (row := super().get_object(request, object_id, from_field)) is None:
            raise Http404
        return row

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        try:
            for ticked in request.POST.getlist("_selected_action"):
                self.opts.pk.clean(ticked, None)
        except ValidationError as error:
            # Django would hand it to the database as it is.
            messages.error(request, error.messages[0])
            return redirect(request.get_full_path())
        return super().changelist_view(request, extra_context)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST":
            return super().change_view(request, object_id, *args, **kwargs)
        with transaction.atomic():
            # The form saves every column, so nothing may change the row once it has been read.
            row = self.model._base_manager.filter(pk=self.get_object(request, object_id).pk)
            row.select_for_update(no_key=True).first()
            return super().change_view(request, object_id, *args, **kwargs)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kw)
        # The class is made anew for each request.
        form.user = staff_of(request)
        return form

    def get_urls(self) -> list[Any]:
        stock = [url for url in super().get_urls() if not (url.name or "").endswith("_history")]
        return [*self.pages, *stock]

    def allows(self, request: HttpRequest, roles: Collection[str], obj: Any = None) -> bool:
        if getattr(request.user, "role", None) not in roles:
            return False
        return obj is None or self.get_queryset(request).filter(pk=obj.pk).exists()

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.allows(request, self.view_roles)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.allows(request, self.view_roles, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.allows(request, self.add_roles)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.allows(request, self.change_roles, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.allows(request, self.delete_roles, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lists only the rows themselves. Whoever may delete one may delete its related rows."""
        return [str(row) for row in objs], {self.opts.verbose_name_plural: len(objs)}, set(), []

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Allows only the list's own filters, so that no hidden field can be probed."""
        filters: Any = self.get_list_filter(request)
        named = {f"{f}__exact" if isinstance(f, str) else f.parameter_name for f in filters}
        # PostgreSQL raises on a NUL.
        return lookup in named and "\x00" not in value

    def to_field_allowed(self, request: HttpRequest, to_field: str) -> bool:
        return False

    def _log_nothing(self, *args: Any, **kwargs: Any) -> Any:
        """Skips Django's admin log, which is not scoped and would keep erased pupils' names."""

    log_addition = log_change = log_deletions = _log_nothing

    def check(self, **kwargs: Any) -> list[checks.CheckMessage]:
        owners: list[Any] = [self, *(one for one in self.inlines if issubclass(one, TenantInline))]
        unsafe = [
            option
            for option in ("raw_id_fields", "autocomplete_fields", "list_editable", "save_as")
            if any(getattr(owner, option, None) for owner in owners)
        ]
        unsafe += [
            f"the filter {item!r}" for item in self.list_filter if not self._is_safe_filter(item)
        ]
        unsafe += [
            f"the action {action!r} without permissions"
            for action in self.actions or []
            if not hasattr(getattr(self, str(action), action), "allowed_permissions")
        ]
        if not all(issubclass(owner.form, TenantForm) for owner in owners):
            unsafe.append("a form that is no TenantForm")
        if not all(issubclass(inline, TenantInline) for inline in self.inlines):
            unsafe.append("an inline that is no TenantInline")
        return super().check(**kwargs) + [
            checks.Error(
                f"Using {what} can reach another school's data.",
                hint="See Tenancy in docs/architecture.md.",
                obj=type(self),
                id="classrooms.E001",
            )
            for what in unsafe
        ]

    def _is_safe_filter(self, item: Any) -> bool:
        """Whether a `list_filter` entry is sure not to leak other schools' values.

        Django's own filters on anything but fixed choices list the values of every row.
        """
        if not isinstance(item, str):
            return isinstance(item, type) and issubclass(item, admin.SimpleListFilter)
        field = next((field for field in self.opts.fields if field.name == item), None)
        return isinstance(field, models.BooleanField) or bool(field and field.choices)


def add_page(model: type[models.Model], route: str, view: View, *, name: str) -> None:
    """Adds a page to the model's admin, as `admin:<name>`. Any app may add to any model.

    The page requires a staff sign-in. Its view must get its objects through `visible_to`.
    """
    model_admin = admin.site.get_model_admin(model)
    assert isinstance(model_admin, TenantAdmin)
    model_admin.pages.append(path(route, admin.site.admin_view(view), name=name))
