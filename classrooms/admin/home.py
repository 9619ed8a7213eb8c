from typing import Any

from django.http import HttpRequest

from classrooms.admin.pages import staff_of
from classrooms.models import Classroom


def home_context(request: HttpRequest) -> dict[str, Any]:
    return {"classes": Classroom.objects.visible_to(staff_of(request)).current()}
