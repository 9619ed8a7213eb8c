from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

# Label, URL name, and the roles that see it unless all do.
MENU = [
    (_("Home"), "admin:index", ()),
    (_("Classes"), "admin:classrooms_classroom_changelist", ("school_admin", "operator")),
    (_("Players"), "admin:leaderboard_player_changelist", ()),
    (_("Find a pupil"), "admin:classrooms_pupil_changelist", ()),
    (_("Questions"), "admin:questions_question_changelist", ()),
    (_("Staff"), "admin:classrooms_staff_changelist", ("school_admin", "operator")),
    (_("Schools"), "admin:classrooms_school_changelist", ("operator",)),
    (_("audit log"), "admin:classrooms_auditentry_changelist", ("school_admin", "operator")),
]


class SchoolAdminSite(admin.AdminSite):
    site_header = "MatSpil"
    site_title = "MatSpil"
    site_url = None
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        # The site is made before the models are loaded.
        from classrooms.admin.safe_forms import once

        return super().admin_view(once(view), cacheable)

    def get_urls(self) -> list[Any]:
        # These two look up any object by its id or name, whatever its admin allows.
        unscoped = {"view_on_site", "autocomplete"}
        return [url for url in super().get_urls() if getattr(url, "name", None) not in unscoped]

    def get_log_entries(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return LogEntry.objects.none()

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """No page lists the tables, and every page would work out its user's rights to each."""
        return []

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return {**super().each_context(request), "menu": self._menu(request)}

    def _menu(self, request: HttpRequest) -> list[dict[str, Any]]:
        role = getattr(request.user, "role", None)
        links = [(name, reverse(url)) for name, url, roles in MENU if not roles or role in roles]
        return [{"name": name, "url": url, "current": request.path == url} for name, url in links]

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from classrooms.admin.home import home_context

        return super().index(request, home_context(request))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from classrooms.admin.pages import staff_of
        from classrooms.audit.log import Action, record

        response = super().password_change(request, extra_context)
        if response.status_code == 302:
            record(Action.PASSWORD_CHANGED, staff_of(request))
        return response

    def password_change_done(self, request: HttpRequest, extra_context: Any = None) -> Any:
        messages.success(request, _("Your password was changed."))
        return redirect("admin:index")

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        """Redirects to the home page, since a list of tables means nothing to a teacher."""
        return redirect("admin:index")
