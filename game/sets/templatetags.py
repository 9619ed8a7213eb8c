from typing import Any

from django import template

from classrooms.admin.pages import staff_of
from classrooms.models import Classroom
from game.assignments.tables import AssignmentTable
from game.marking.written import WRITTEN
from game.maths.notation import write_problem
from game.sets.homework import OfSet
from game.sets.lines import SetProblem, problems_in
from game.sets.models import ProblemSet
from game.sets.results import table_of

register = template.Library()


@register.inclusion_tag("game/sets/_answers.html")
def set_answers(table: AssignmentTable) -> dict[str, Any]:
    """For an assignment of a set, what each pupil wrote for each problem."""
    if table.assignment.kind_key != OfSet.key:
        return {}
    return {"answers": table_of(table.assignment, [row.pupil for row in table.statuses])}


@register.inclusion_tag("game/sets/_problem.html")
def set_problem(problem: SetProblem) -> dict[str, Any]:
    """A problem as pupils see it, with its answer."""
    item = problem.item
    return {"item": item, "prompt": WRITTEN.prompt(item)}


@register.inclusion_tag("game/sets/_to_ask.html", takes_context=True)
def problems_to_ask(context: template.RequestContext, classroom: Classroom) -> dict[str, Any]:
    """The problems of the set that the address names, each with a button that asks the class."""
    chosen = context.request.GET.get("set", "")[:18]
    sets = ProblemSet.objects.visible_to(staff_of(context.request))
    if not (chosen.isdecimal() and (problem_set := sets.filter(pk=int(chosen)).first())):
        return {}
    lines = [(line, write_problem(line.problem)) for line in problems_in(problem_set.text)]
    return {"classroom": classroom, "problem_set": problem_set, "lines": lines}
