"""The operator's overview: how much each school uses the site, and how nightly commands went."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from classrooms.admin.fields import reader_language
from classrooms.admin.pages import render_page, staff_of
from classrooms.models import Classroom, LastRun, Pupil, School, Staff
from classrooms.names import by_name
from config import __version__
from leaderboard.scoring import week_of

# A night and a half, so that the warning comes on the day after the first night that was missed.
OVERDUE_AFTER = timedelta(hours=36)
# The command, its label, and whether every site has to run it.
NIGHTLY = [
    ("backup", _("Backup"), True),
    ("apply_retention", _("Retention"), True),
    ("sync", _("Sync with the student system"), False),
]


@dataclass(frozen=True)
class Nightly:
    """A nightly command's last success, and what is wrong with it, if anything."""

    label: str | Promise
    succeeded_at: datetime | None
    warning: str | Promise


@dataclass(frozen=True)
class Use:
    """A school's current classes and pupils, and how many of those have played this week."""

    school: School
    classes: int
    pupils: int
    active: int


def nightly_runs() -> list[Nightly]:
    stored = LastRun.objects.in_bulk()
    runs = [(label, stored.get(name, LastRun()), needed) for name, label, needed in NIGHTLY]
    return [Nightly(label, run.succeeded_at, _warning(run, needed)) for label, run, needed in runs]


def _warning(run: LastRun, needed: bool) -> str | Promise:
    if run.failed_at and not (run.succeeded_at and run.succeeded_at > run.failed_at):
        return _("The last run failed.")
    if not run.succeeded_at:
        return _("It has never run.") if needed else ""
    return _("It is overdue.") if timezone.now() - run.succeeded_at > OVERDUE_AFTER else ""


def use_by_school(operator: Staff) -> list[Use]:
    schools = by_name(School.objects.visible_to(operator), reader_language())
    mondays = {school.pk: week_of(school) for school in schools}
    classes = dict(Classroom.objects.current().values_list("school").annotate(Count("pk")))
    pupils, active = Counter[int](), Counter[int]()
    current = Pupil.objects.active().filter(classroom__archived_at=None, school__in=schools)
    # A standing's week is that of the pupil's latest round.
    for pk, week, count in current.values_list("school", "standing__week").annotate(Count("pk")):
        pupils[pk] += count
        active[pk] += count if week and week >= mondays[pk] else 0
    return [Use(s, classes.get(s.pk, 0), pupils[s.pk], active[s.pk]) for s in schools]


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    if not (user := staff_of(request)).is_superuser:
        raise Http404
    return render_page(
        request,
        "operations/overview.html",
        title=_("Overview of the site"),
        version=__version__,
        runs=nightly_runs(),
        uses=use_by_school(user),
    )
