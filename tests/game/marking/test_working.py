from random import Random

import pytest

from game.marking import Refused, read, solution
from game.marking.working import does_work, hint_on, judge_line, read_line, step_after
from game.tasks.working import Line, LineKind
from game.topics import topics


def outcomes(problem, *typed):
    """Each line's kind, with the answer where it is one, and its mistake where it has one."""
    lines, said = [], []
    for text in typed:
        judged = judge_line(read(problem), lines, read_line(text))
        lines.append(judged.line)
        counted = judged.line.kind is LineKind.WRONG and judged.verdict.counted
        words = [judged.line.kind, judged.answer, counted and counted.mistake.key]
        said.append(" ".join(str(word) for word in words if word))
    return said


@pytest.mark.parametrize(
    ("problem", "typed", "expected"),
    [
        ("1/2 + 1/3", ["3/6 + 2/6", "(3+2)/6", "5/6"], ["holds", "holds", "holds 5/6"]),
        ("1/2 + 1/3", ["1/2 + 1/3 = 3/6 + 2/6 = 5/6"], ["holds 5/6"]),
        ("1/2 + 1/3", ["1/2 = 3/6", "1/3 = 2/6", "5/6"], ["part", "part", "holds 5/6"]),
        ("1/2 + 1/3", ["7/6 + 6/6 = 5/6"], ["wrong"]),
        ("1/5 + 3/4", ["(4 + 15)/20", "4/9"], ["holds", "wrong 4/9 works_across"]),
        ("1 1/2 + 3/4", ["2 + 1/4", "2 1/4"], ["holds", "holds 2 1/4"]),
        ("2/5 of 30", ["30 : 5", "6", "6 · 2", "12"], ["part", "part", "holds", "holds 12"]),
        ("2/5 of 30", ["30/5", "30/5 = 6", "60/5"], ["part", "part", "holds"]),
        ("2/5 of 30", ["30 : 5 = 6 × 2 = 12"], ["holds 12"]),
        ("2/5 of 30", ["30 : 5 = 6 × 2"], ["holds"]),
        ("2/5 of 30", ["30 : 5 = 7"], ["wrong"]),
        ("15 % of 60", ["10% af 60 = 6", "6 + 3", "9"], ["part", "holds", "holds 9"]),
        ("3/4 of ? = 9", ["9 : 3 = 3", "3 × 4", "12"], ["part", "holds", "holds 12"]),
        ("? % of 90 = 9", ["9/90", "9/90 × 100", "10"], ["holds", "holds", "holds 10%"]),
        ("2/10 as a percentage", ["20/100", "0,2", "20 %"], ["holds", "holds", "holds 20%"]),
    ],
)
def test_the_ways_in_which_children_write_their_steps(problem, typed, expected):
    assert outcomes(problem, *typed) == expected


def test_a_wrong_step_has_its_own_mistake_and_is_then_passed_over():
    first, second, third, last = outcomes("1/2 + 1/3", "1/6 + 1/6", "3/6 + 2/6", "5/12", "5/6")
    assert (second, last) == ("holds", "holds 5/6")
    assert first.startswith("wrong ")
    assert third.startswith("wrong 5/12 ")
    assert first.split()[-1] != third.split()[-1]


@pytest.mark.parametrize("typed", ["1/2 + 1/3", "3/0", "1/3 - 1/2"])
def test_a_line_that_says_nothing_is_refused(typed):
    with pytest.raises(Refused):
        outcomes("1/2 + 1/3", typed)


def test_the_next_step_starts_from_the_pupils_own():
    own = [Line(read_line("6/12 + 4/12"), LineKind.HOLDS), Line(read_line("10/24"), LineKind.WRONG)]
    assert str(step_after(read("1/2 + 1/3"), own).math) == "(6 + 4)/12"


@pytest.mark.parametrize(
    "topic", [t for t in topics().values() if t.takes_steps], ids=lambda t: t.key
)
def test_given_steps_hold_and_stop_short_of_the_answer(topic):
    rng = Random(topic.key)
    for difficulty in [d for d in range(1, 11) if "entry" in topic.tasks(d)] * 5:
        item, lines = topic.draw("entry", difficulty, False, rng), []
        while math := step_after(item.problem, lines).math:
            judged = judge_line(item.problem, lines, read_line(str(math)))
            assert (judged.line.kind, judged.answer) == (LineKind.HOLDS, None), (item.problem, math)
            lines.append(Line(math, LineKind.GIVEN))
            assert len(lines) < 8
        assert item.is_right(judge_line(item.problem, lines, item.answer).answer)


@pytest.mark.parametrize(
    ("problem", "typed", "piece"),
    [("1/2 + 1/3", "3/6 + 3/6", "1/3 ≠ 3/6"), ("2/5 of 30", "30 : 5 = 7", "30 ÷ 5 ≠ 7")],
)
def test_a_hint_shows_the_piece_that_is_wrong(problem, typed, piece):
    hint = hint_on(read(problem), [], Line(read_line(typed), LineKind.WRONG))
    assert [str(figure.math) for figure in hint.figures] == [piece]


@pytest.mark.parametrize("problem", ["0.5 + 1/4", "1/2 of 3/4"])
def test_a_solution_sets_out_from_the_problem_as_it_was_written(problem):
    assert str(solution(read(problem))[0].math).startswith(f"{problem} = ")


def test_a_gap_that_the_result_fills_needs_no_undoing():
    assert len(solution(read("1/2 - 1/5 = ?/10"))) == 3


@pytest.mark.parametrize(
    ("problem", "step", "answer"),
    [("1/6 + 5/6", "(1 + 5)/6", "1"), ("1/3 of 9", "9 : 3", "3"), ("1 : 2/3", "1 * 3/2", "3/2")],
)
def test_a_real_step_may_have_the_answer_among_its_numbers(problem, step, answer):
    lines = [Line(read_line(text), LineKind.HOLDS) for text in (step, answer)]
    assert does_work(read(problem), lines)
