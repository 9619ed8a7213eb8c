"""Working that is written a line at a time: whether a line holds, and what could come next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from django.utils.translation import gettext as _

from game.maths import notation
from game.maths.expressions import (
    OF,
    Chain,
    Expression,
    Gap,
    Operation,
    numbers_in,
    operation,
    stacked,
    walk,
)
from game.maths.notation import Refused
from game.maths.numbers import Number
from game.maths.problems import Boxes, Problem, RequiredForm
from game.maths.values import value_of
from game.tasks.working import Line, LineKind
from game.topics import sums
from game.topics.topic import Hint, Statement

from .answers import required_form, wanted_value
from .help import hint
from .rewriting import Rewriting, first_step, next_step, worked_out
from .verdicts import MadeBefore, Verdict, changes, judge


@dataclass(frozen=True)
class JudgedLine:
    line: Line
    verdict: Verdict
    # The number that the line ends in, if it is meant as the answer, right or wrong.
    answer: Number | None = None


def read_line(text: str) -> Expression:
    """A step, or several with equals signs between them. Raises Refused."""
    sides = notation.read_working(text)
    return Chain("=", sides) if len(sides) > 1 else sides[0]


def sides_of(math: Expression) -> tuple[Expression, ...]:
    return math.sides if isinstance(math, Chain) else (math,)


def judge_line(
    problem: Problem,
    earlier: Sequence[Line],
    math: Expression,
    made_before: MadeBefore = (),
    *,
    is_shown: bool = True,
) -> JudgedLine:
    """Judges a line that follows those before it, of which the wrong ones are passed over.

    Raises Refused for one that says nothing new, or has no value that a child could mean. The
    problem's own sum is new only if it wasn't shown, as in a word problem.
    """
    held = _held(earlier)
    sides = list(sides_of(math))
    is_new_sum = not (is_shown or held) and len(sides) == 1
    if sides[0] in (problem.math, *held[-1:]) and not is_new_sum:
        del sides[0]
    if not sides:
        raise Refused(_("That is where you are now. Write what comes next."))
    if any((value := value_of(side)) is None or value < 0 for side in sides):
        raise Refused(_("That can't be worked out. Look at the numbers again."))
    math = Chain("=", tuple(sides)) if len(sides) > 1 else sides[0]
    verdict = judge(problem, [*held, *sides], made_before)
    alone = judge(problem, sides, made_before)
    last = sides[-1]
    ends = isinstance(last, Number) and not _is_division(problem, last)
    if ends and alone.right and isinstance(alone.answer, Number):
        return JudgedLine(Line(math, LineKind.HOLDS), alone, alone.answer)
    if _holds(problem, sides, alone):
        if ends and _is_hundredfold(problem, last) and isinstance(last, Number):
            return JudgedLine(Line(math, LineKind.HOLDS), alone, replace(last, percent=True))
        return JudgedLine(Line(math, LineKind.HOLDS), alone)
    if _starts_a_part(problem, earlier, sides):
        if all(value_of(side) == value_of(sides[0]) for side in sides):
            return JudgedLine(Line(math, LineKind.PART), alone)
        if not alone.chained:
            return JudgedLine(Line(math, LineKind.WRONG), judge(Problem(sides[0]), sides[1:]))
    if alone.wrong_form and isinstance(last, Number) and last.percent:
        raise Refused(_("The answer is not a percentage. Type a number without %."))
    # A right number after a wrong step is no answer yet.
    # A pupil may drop their steps, and answer the problem itself.
    verdict = alone if alone.counted and not verdict.counted else verdict
    meant = verdict.answer
    if ends and isinstance(meant, Number) and meant.value != wanted_value(problem):
        return JudgedLine(Line(math, LineKind.WRONG), verdict, meant)
    return JudgedLine(Line(math, LineKind.WRONG), verdict)


def does_work(problem: Problem, lines: Sequence[Line], *, is_shown: bool = True) -> bool:
    """Whether the pupil's own lines hold a step that is more than a token.

    For 1/2 + 1/3, tokens are the problem again (1/3 + 1/2), a piece of it (1/2 = 1/2), an answer
    alone, and the answer with padding (5/6 + 0).
    """
    own = [line for line in lines if line.kind is not LineKind.GIVEN]
    stated = list(walk(problem.math)) if is_shown else []
    values = {number.value for number in numbers_in(problem.math)}

    def is_token(side: Expression, line: Line) -> bool:
        if side in stated:
            return True
        if isinstance(side, Number):
            return side == sides_of(own[-1].math)[-1] or line == Line(side, LineKind.WRONG)
        if is_shown and any(_is_reordered(piece, problem.math) for piece in walk(side)):
            return True
        used = {number.value for number in numbers_in(side)}
        return isinstance(side, Operation) and wanted_value(problem) in used and not used & values

    return any(not is_token(side, line) for line in own for side in sides_of(line.math))


def _is_reordered(one: Expression, other: Expression) -> bool:
    """Whether the two have the same numbers and signs, in any order."""

    def symbols(math: Expression) -> list[str]:
        return sorted(p.sign if isinstance(p, Operation) else str(p) for p in walk(math))

    return symbols(one) == symbols(other)


def hint_on(
    problem: Problem, earlier: Sequence[Line], wrong: Line, made_before: MadeBefore = ()
) -> Hint:
    """The hint after a wrong line. Where only a piece of it is wrong, that piece is shown."""
    verdict = judge_line(problem, earlier, wrong.math, made_before).verdict
    found, sides = hint(problem, verdict), sides_of(wrong.math)
    if len(sides) > 1 and value_of(sides[0]) != value_of(sides[1]):
        pieces = [(sides[0], sides[1])]
    else:
        pieces = list(changes([problem.math, *_held(earlier)][-1], sides[0]))[1:]
    if len(pieces) == 1:
        text = found.text if verdict.counted else _("These two are not equal.")
        return Hint(text, (Statement(math=Chain("≠", pieces[0])),))
    return found if verdict.counted else Hint(step_after(problem, earlier).text)


def leads_to(problem: Problem, wrong: Line) -> Number:
    """The wrong answer that a wrong line would end in, if the rest were done right."""
    off = [side for side in sides_of(wrong.math) if value_of(side) != wanted_value(problem)]
    result = worked_out(off[-1])
    assert result
    return result


def _held(lines: Sequence[Line]) -> list[Expression]:
    """Where the pupil has stood so far: the end of each line that has the problem's value."""
    return [
        sides_of(line.math)[-1] for line in lines if line.kind in (LineKind.HOLDS, LineKind.GIVEN)
    ]


def _holds(problem: Problem, sides: Sequence[Expression], verdict: Verdict) -> bool:
    wanted = wanted_value(problem)
    full = [value_of(side) == wanted or _is_hundredfold(problem, side) for side in sides]
    return all(full) or (full[-1] and verdict.chained and verdict.step is None)


def _is_hundredfold(problem: Problem, side: Expression) -> bool:
    """Whether it is the number of per cent without its sign, as in 9/90 × 100."""
    in_percent = required_form(problem) is RequiredForm.PERCENTAGE
    bare = not (isinstance(side, Number) and (side.percent or side.part))
    return in_percent and bare and value_of(side) == 100 * wanted_value(problem)


def _is_division(problem: Problem, number: Number) -> bool:
    """Whether a slash is meant to divide, as in 30/5 on the way to a whole amount."""
    counts = problem.boxes is Boxes.NUMBER and not wanted_value(problem) % 1
    return counts and not number.whole and number.numerator >= number.denominator > 1


def _starts_a_part(problem: Problem, earlier: Sequence[Line], sides: Sequence[Expression]) -> bool:
    """Whether the line sets out from a piece of the problem, and not from the whole of it."""
    first, value = sides[0], value_of(sides[0])
    if value == wanted_value(problem):
        return False
    pieces = [piece for math in (problem.math, *_held(earlier)) for piece in walk(math)]
    if len(sides) > 1 and first in pieces:
        return True
    if isinstance(first, Number) and not _is_division(problem, first):
        # Alone, it is the result of the calculation just written, or else an answer.
        before = [sides_of(line.math)[-1] for line in earlier if line.kind is not LineKind.WRONG][
            -1:
        ]
        return any(one != first and value_of(one) == value for one in before)
    inner = {value_of(piece) for piece in pieces if isinstance(piece, Operation)}
    return value in {*inner, *_on_the_way(problem)}


def _on_the_way(problem: Problem) -> Iterator[Fraction]:
    """Yields what a pupil may find first for a share of an amount, such as one part or 10 %."""
    for piece in walk(problem.math):
        if isinstance(piece, Operation) and piece.sign == OF and isinstance(piece.left, Number):
            share = piece.left
            whole = wanted_value(problem) if isinstance(piece.right, Gap) else value_of(piece.right)
            if whole is None:
                continue
            cuts = [share.denominator, share.value.denominator]
            for parts in cuts + [2, 4, 10, 20, 100] * share.percent:
                yield from (whole / parts, whole * share.value * parts)
            if piece != problem.math and not problem.gap:
                yield 1 - share.value


def has_steps(problem: Problem) -> bool:
    """Whether the solution has a step before the answer."""
    step = first_step(problem)
    return step is not None and not _is_answer(problem, step.math)


def step_after(problem: Problem, earlier: Sequence[Line]) -> Statement:
    """One step of the solution from where the pupil stands. The last comes without its result."""
    form, held = required_form(problem), _held(earlier)
    if held and _is_hundredfold(problem, held[-1]):
        return Statement(sums.WORK_IT_OUT)
    step = next_step(held[-1], form) if held else first_step(problem)
    if step is None:
        return Statement(sums.WORK_IT_OUT)
    if _is_answer(problem, step.math):
        begun = _spelled_out(held[-1] if held else problem.math, step)
        return Statement(begun.text, begun.math) if begun else Statement(step.text)
    return Statement(step.text, step.math)


def _is_answer(problem: Problem, math: Expression) -> bool:
    return isinstance(math, Number) and required_form(problem).fits(math)


def _spelled_out(math: Expression, last: Rewriting) -> Rewriting | None:
    """The last step set up but not worked out, as (3 + 2)/6, where it can be."""
    match math:
        case Number(percent=True):
            hundredths = operation(replace(math, percent=False), "÷", 100)
            return Rewriting(_("Percent means hundredths."), hundredths)
        case Operation(Number(0, (a, b)), "+" | "−" as sign, Number(0, (c, d))) if b == d:
            return Rewriting(last.text, stacked(operation(a, sign, c), b))
        case Operation(Number(0, (a, b)), "×", Number(0, (c, d))):
            return Rewriting(last.text, stacked(operation(a, "×", c), operation(b, "×", d)))
        case Operation(Number(n, None, "", False), "×", Number(0, (a, b))):
            return Rewriting(last.text, stacked(operation(n, "×", a), b))
        case Operation(Number(0, (a, b)), "×", Number(n, None, "", False)):
            return Rewriting(last.text, stacked(operation(a, "×", n), b))
    return None
