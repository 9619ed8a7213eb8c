from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class SchoolAdminSite(admin.AdminSite):
    site_header = "MatSpil"
    site_title = "MatSpil"
    index_title = _("Your classes")
    site_url = None
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def get_urls(self) -> list[Any]:
        # These two look up any object by its id or name, whatever its admin allows.
        unscoped = {"view_on_site", "autocomplete"}
        return [url for url in super().get_urls() if getattr(url, "name", None) not in unscoped]

    def get_log_entries(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return LogEntry.objects.none()

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "menu": self._menu(request)}

    def _menu(self, request: HttpRequest) -> list[dict[str, Any]]:
        home = reverse("admin:index")
        menu = [{"name": _("Home"), "url": home, "current": request.path == home}]
        admins: list[Any] = [a for a in self._registry.values() if getattr(a, "menu_order", None)]
        for model_admin in sorted(admins, key=lambda a: a.menu_order):
            if model_admin.has_view_permission(request):
                opts = model_admin.opts
                url = reverse(f"admin:{opts.app_label}_{opts.model_name}_changelist")
                name = opts.verbose_name_plural
                menu.append({"name": name, "url": url, "current": request.path == url})
        return menu

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        # The site is made before the models are loaded.
        from classrooms.admin.home import home_context

        return super().index(request, home_context(request))

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        """A list of tables means nothing to a teacher."""
        return redirect("admin:index")
