"""Any problem as a task on a pupil's screen, and the verdict on what the task's form reads."""

import re
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from game.maths.expressions import Chain, numbers_in
from game.maths.numbers import Judgement, Number, Response, write_response
from game.maths.problems import Boxes, Problem, RequiredForm
from game.tasks import Choice, Entry, Item, Ordering
from game.topics.topic import Statement

from .answers import answer_to, required_form
from .rewriting import IN_FORM
from .verdicts import MadeBefore, Verdict, judge, mark

RELATIONS = (Judgement.LESS, Judgement.EQUAL, Judgement.MORE)
# The most characters that a teacher may write before a problem.
LONGEST_WORDS = 400
# As it is written among words.
NUMBER = re.compile(r"(?:\d+ )?\d+/\d+|\d+(?:[.,]\d+)?(?:\s?%)?")


def numbers_told(words: str) -> dict[str, Number]:
    """The numbers in a teacher's words, by how they are written there."""
    found = {}
    for written in NUMBER.findall(words):
        with suppress(ValueError):
            found[written] = Number.parse(written)
    return found


def item_of(problem: Problem, words: str = "", unit: str = "") -> Item:
    """The problem as an entry, an ordering or a choice between <, = and >. It has no topic.

    The words take the place of its sum if they have all its numbers.
    """
    is_story = set(numbers_in(problem.math)) <= set(numbers_told(words).values())
    return replace(_task_of(problem), words=words, unit=unit, is_story=is_story)


def _task_of(problem: Problem) -> Item:
    answer, numbers = answer_to(problem), tuple(numbers_in(problem.math))
    if isinstance(answer, tuple):
        return Ordering(numbers=numbers, answer=answer)
    if isinstance(answer, str):
        return Choice(problem=problem, numbers=numbers, options=RELATIONS, answer=Judgement(answer))
    if problem.boxes is Boxes.FRACTION:
        any_form = not problem.form and any(n.decimals or n.percent for n in numbers)
    else:
        any_form = bool(answer.part or (answer.percent and problem.boxes is Boxes.NUMBER))
    return Entry(problem=problem, numbers=numbers, answer=answer, any_form=any_form)


def prompt_of(problem: Problem, words: str = "") -> Statement:
    """The problem as shown: any words of the teacher's, what to do, and the mathematics."""
    answer, form = answer_to(problem), required_form(problem)
    if isinstance(answer, tuple):
        task = _("Put them in order, the smallest first.")
    elif isinstance(answer, str):
        task = _("Which sign belongs between them?")
    elif isinstance(problem.math, Chain):
        task = _("Find the missing number.")
    else:
        task = IN_FORM[form] if form else _("Work it out.")
    # A story needs no "Work it out", but a form must be said.
    says_enough = words and isinstance(answer, Number) and problem.form is RequiredForm.ANY
    return Statement(words if says_enough else f"{words} {task}".lstrip(), problem.math)


def verdict_on(problem: Problem, response: Response, made_before: MadeBefore = ()) -> Verdict:
    """Marks a response to `item_of(problem)`. Unlike the item, it accepts a rounded decimal."""
    if isinstance(response, Number):
        return judge(problem, [response], made_before)
    return mark(problem, write_response(response), made_before)
