"""In every topic, what a pupil is shown is true, and a hint keeps the answer back."""

import re
from functools import cache
from random import Random

import pytest

from game.maths.numbers import Judgement, Number
from game.maths.pictures import NumberLine
from game.maths.problems import Boxes
from game.tasks import Choice, Entry, Ordering, Pair, Placing, Shading
from game.tasks.board import right_column
from game.topics import topics

from .arithmetic import can_be_drawn, holds, math_of, numbers, shown, sides, value
from .test_every_topic import deals_of, items_of

pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.parametrize("topic", topics().values(), ids=topics()),
]


@cache
def hints_of(topic):
    """Item, response and hint, for each mistake that is offered and for other misses."""
    rng, hints = Random(1), []
    for deal in deals_of(topic):
        for item in deal.items:
            if isinstance(item, Pair):
                responses = list(right_column(deal.items).values())
            else:
                responses = [r for own in topic.diagnostic_answers(item).values() for r in own]
                responses.append(item.guess(rng))
            for response in responses:
                if not item.is_right(response):
                    keys = topic.diagnose(item, response)
                    mistake = topic.mistake(keys[0]) if len(keys) == 1 else None
                    hints.append((item, response, topic.hint(item, response, mistake)))
    return hints


@cache
def statements_of(topic):
    statements = [figure for *_, hint in hints_of(topic) for figure in hint.figures]
    for item in [topic.example(), *items_of(topic)]:
        statements += [topic.prompt(item), *topic.solution(item)]
    for deal in deals_of(topic):
        if deal.items[0].task == "board":
            statements += [topic.right_card(n, deal) for n in right_column(deal.items).values()]
    return {
        (str(statement.text), math_of(statement), statement.picture) for statement in statements
    }


def test_every_equation_and_inequality_is_true(topic):
    claims = {math for _, math, _ in statements_of(topic) if len(sides(math)) > 1}
    assert claims
    assert [math for math in claims if not holds(math)] == []


def test_the_answer_makes_the_problem_true(topic):
    for item in items_of(topic):
        math = math_of(topic.prompt(item))
        if isinstance(item, Entry) and math.count("?") == 1:
            gap = "?%" if "?%" in math else "?"
            assert holds(math.replace(gap, str(item.answer))), (math, item.answer)


def test_a_picture_beside_a_number_shows_that_number(topic):
    for text, math, picture in statements_of(topic):
        if picture:
            assert can_be_drawn(picture), picture
            known = [side for side in sides(math) if "?" not in side]
            written = {value(part) for side in known for part in (side, *numbers(side))}
            if share := re.fullmatch(r"(.+) of \? = \d+", math):
                written = {value(share[1])}
            elif share := re.fullmatch(r"\?% of (\d+) = (\d+)", math):
                written = {value(f"{share[2]}/{share[1]}")}
            if written and shown(picture):
                assert shown(picture) & (written | set(map(value, numbers(text)))), (math, picture)


def test_a_solution_arrives_at_the_answer(topic):
    for item in [topic.example(), *items_of(topic)]:
        if isinstance(item.answer, Judgement):
            continue
        steps = topic.solution(item)
        answer = item.answer if isinstance(item, Ordering) else (item.answer,)
        written = {number for step in steps for number in numbers(f"{step.text}; {math_of(step)}")}
        assert {value(str(number)) for number in answer} <= set(map(value, written)), item


def test_a_hint_never_holds_the_answer(topic):
    for item, response, hint in hints_of(topic):
        problem = topic.prompt(item)
        given = {*numbers(problem.text), *numbers(math_of(problem)), str(response)}
        # A small whole number in a sentence or inside a sum may be the answer by chance.
        stated = {number for number in numbers(hint.text) if not number.isdigit()}
        for figure in hint.figures:
            stated |= {number for number in numbers(figure.text) if not number.isdigit()}
            stated |= {side for side in sides(math_of(figure)) if numbers(side) == [side]}
        stated = [Number.parse(number) for number in stated - given]
        drawn = [figure.picture for figure in hint.figures if figure.picture]
        drawn = [picture for picture in drawn if picture != problem.picture]
        match item:
            case Ordering():
                assert all(
                    len(sides(math_of(figure))) < len(item.answer) for figure in hint.figures
                )
            case Choice():
                assert item.answer not in stated, (item, hint)
            case Pair():
                assert item.answer not in stated, (item, hint)
            case Placing():
                lines = [picture for picture in drawn if isinstance(picture, NumberLine)]
                assert all(item.answer.value not in shown(line) for line in lines), (item, hint)
            case Shading():
                same = [p for p in drawn if item.parts in vars(p).values()]
                assert all(item.answer.value not in shown(p) for p in same), (item, hint)
            case Entry() if item.problem.boxes is Boxes.PERCENT:
                assert item.answer not in stated, (item, hint)
            case _:
                assert not any(map(item.is_right, stated)), (item, hint)
