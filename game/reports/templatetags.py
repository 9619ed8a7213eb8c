from collections.abc import Sequence
from typing import Any

from django import template
from django.template.loader import render_to_string

from classrooms.models import Pupil
from game.checks.models import UnitCheck
from game.playing import ratings
from game.reports import pupil_report
from game.reports.findings import Finding, findings_in
from game.reports.goals import by_goal
from game.reports.standings import HOLDS, Hold
from game.reports.work import tries_in
from game.reports.workings import latest_workings
from game.topics.curriculum import DANISH, GOALS, SWEDISH
from game.topics.topic import Topic

SHOWN_FINDINGS = 4

register = template.Library()


@register.simple_tag
def check_findings(check: UnitCheck, part: str, pupils: Sequence[Pupil]) -> list[Finding]:
    """The mistakes that the pupils made in one part of the check."""
    return findings_in(tries_in(check.answers.filter(part=part, pupil__in=pupils)), pupils)


@register.inclusion_tag("game/reports/_own_progress.html")
def own_progress(pupil: Pupil) -> dict[str, Any]:
    return {"progress": pupil_report.own_progress(pupil)}


@register.filter
def difficulty_in(pupil: Pupil, topic: Topic[Any]) -> int:
    return ratings.difficulty_in(topic.key, pupil)


@register.simple_tag
def holds() -> list[Hold]:
    return list(HOLDS.values())


@register.inclusion_tag("game/reports/_workings.html")
def shown_steps(pupil: Pupil, topic: str) -> dict[str, Any]:
    return {"workings": latest_workings(pupil, topic)}


@register.simple_tag
def split_findings(findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """Those to show at once, which are the first few and any flagged in play, and the rest."""
    first = [one for place, one in enumerate(findings) if place < SHOWN_FINDINGS or one.flagged]
    return first, [one for one in findings if one not in first]


@register.inclusion_tag("game/reports/_goals.html", takes_context=True)
def curriculum_goals(context: Any, *, lines: Any = (), report: Any = None) -> dict[str, Any]:
    """The `lines` of a class's report, or one pupil's `report`, by the goals of a curriculum."""
    asked = context.request.GET.get("curriculum")
    usual = SWEDISH if context["classroom"].school.language == "sv" else DANISH
    chosen = asked if asked in (DANISH, SWEDISH) else usual
    return {
        "request": context.request,
        "curricula": (DANISH, SWEDISH),
        "chosen": chosen,
        "goals": [goal for goal in GOALS if goal.curriculum == chosen],
        "rows": [(line.pupil, by_goal(line.standings.values(), chosen)) for line in lines],
        "own": report and by_goal(report.standings.values(), chosen),
    }


@register.simple_block_tag
def table_panel(content: str, anchor: str, title: str, *headings: str) -> str:
    """A panel with a table that has these column headings. The block is the table's rows."""
    context = {"rows": content, "anchor": anchor, "title": title, "headings": headings}
    return render_to_string("game/reports/_table_panel.html", context)
