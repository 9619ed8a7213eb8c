from typing import Any

from django import template

from classrooms.models import Classroom
from questions.catalogue import FEWEST_QUESTIONS, catalogue_of
from questions.entries import Tier

register = template.Library()


@register.inclusion_tag("questions/admin/_class_panel.html")
def class_questions_panel(classroom: Classroom) -> dict[str, Any]:
    return {"classroom": classroom}


@register.inclusion_tag("questions/admin/_class_summary.html")
def class_questions_summary(classroom: Classroom) -> dict[str, Any]:
    switched_on = catalogue_of(classroom.school_id).switched_on(classroom)
    counts = {tier: sum(entry.tier <= tier for entry in switched_on) for tier in Tier}
    return {
        "total": len(switched_on),
        "easy": counts[Tier.EASY],
        "medium": counts[Tier.MEDIUM],
        "filled_up": counts[Tier.EASY] < FEWEST_QUESTIONS,
    }
