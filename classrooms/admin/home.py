from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from classrooms.admin.class_forms import NewClassForm
from classrooms.admin.fields import reader_language
from classrooms.admin.pages import staff_of
from classrooms.models import Classroom, School
from classrooms.names import by_name


def home_context(request: HttpRequest) -> dict[str, Any]:
    user, language = staff_of(request), reader_language()
    if user.is_superuser:
        return {"title": _("Schools"), "schools": by_name(School.objects.all(), language)}
    visible = Classroom.objects.visible_to(user).select_related("school")
    classes = by_name(visible.current(), language)
    title = _("Classes at %(school)s") % {"school": user.school}
    if not classes:
        title = _("Welcome to MatSpil")
    elif not user.runs_school:
        title = _("Your classes")
    return {
        "title": title,
        "classes": classes,
        "has_archive": visible.exclude(archived_at=None).exists(),
        "form": NewClassForm(user=user),
    }
