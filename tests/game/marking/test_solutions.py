"""Every problem that is read has a worked solution and hints, and they are true."""

from random import Random

import pytest

from game import marking
from game.marking.causes import causes_in
from game.maths.expressions import Chain
from game.maths.mathml import math
from game.maths.notation import Refused, write_problem
from game.maths.numbers import Number, write_response
from game.maths.values import is_exact_decimal
from tests.game.topics.arithmetic import can_be_drawn, holds, value

from . import generated


def answerable(seed, count):
    rng = Random(seed)
    while count:
        try:
            yield marking.read(write_problem(generated.problem(rng)))
            count -= 1
        except Refused:
            pass


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.exhaustive
def test_every_step_is_true_and_the_answer_is_marked_right(seed):
    for problem in answerable(seed, 500):
        text, answer = write_problem(problem), marking.answer_to(problem)
        steps = marking.solution(problem)
        assert 1 <= len(steps) <= 60, text
        for step in steps:
            assert step.text or step.math, text
            assert holds(str(step.math or "")), (text, str(step.math))
            assert not step.picture or can_be_drawn(step.picture), text
            math(step.math)
        if isinstance(answer, Number) and not isinstance(problem.math, Chain):
            exact = value(str(problem.math))
            assert str(answer) in str(steps[-1].math) or steps[-1].math == problem.math, text
            assert answer.value == exact or not is_exact_decimal(exact), text
        if not isinstance(answer, Number) or answer.value:
            assert marking.mark(problem, write_response(answer)).right, text


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.exhaustive
def test_each_mistakes_answer_is_named_and_gets_a_hint(seed):
    rng, named = Random(seed), 0
    for problem in answerable(seed, 250):
        causes = causes_in(problem)
        for cause in rng.sample(causes, min(len(causes), 6)):
            text = write_response(cause.result)
            verdict = marking.mark(problem, text)
            if verdict.step and verdict.answer == cause.result:
                assert verdict.explanations, (write_problem(problem), text)
                hint = marking.hint(problem, verdict)
                assert hint.text
                assert all(can_be_drawn(one.picture) for one in hint.figures if one.picture)
                named += 1
    assert named > 300


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("1/2 + 1/3 - 1/4", "3/6 + 2/6 − 1/4 = 5/6 − 1/4 = 10/12 − 3/12 = 7/12"),
        ("3 1/6 - 1 3/4", "3 2/12 − 1 9/12 = 2 14/12 − 1 9/12 = 1 5/12"),
        ("1 1/2 : 3/4", "3/2 ÷ 3/4 = 3/2 × 4/3 = 12/6 = 2"),
        ("15 % of 60", "3/20 of 60 = 60 ÷ 20 × 3 = 3 × 3 = 9"),
        ("0,5 + 1/4", "5/10 + 1/4 = 10/20 + 5/20 = 15/20 = 3/4"),
    ],
)
def test_the_next_step_goes_on_from_anywhere(text, steps):
    line, lines = marking.read(text).math, []
    while step := marking.next_step(line):
        lines.append(str(line := step.math))
    assert " = ".join(lines) == steps
