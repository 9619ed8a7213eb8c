from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classrooms.templatetags.job_panels import jobs_panel


@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    """Renders just the home page's progress bars, which that page polls for."""
    return render(request, "classrooms/admin/_job_bars.html", jobs_panel(request))
