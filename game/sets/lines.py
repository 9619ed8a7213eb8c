"""A set as the teacher types it: a problem on each line, with any words on the line before it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from django.utils.translation import gettext as _

from classrooms.tables.table import Skipped, tidy
from game import marking
from game.marking.items import LONGEST_WORDS, NUMBER, item_of, numbers_told
from game.marking.twins import twin_of
from game.maths.expressions import numbers_in
from game.maths.notation import Refused, write_math, write_problem
from game.maths.problems import Problem
from game.tasks import Item

MOST_PROBLEMS = 40

# One short word after the equals sign, as in "2/5 of 30 = ? kr".
_UNIT = re.compile(r"(?P<problem>.*=.*?)\s*(?P<unit>[^\W\d_][\w./]{0,11})")


@dataclass(frozen=True)
class SetProblem:
    problem: Problem
    words: str = ""
    unit: str = ""
    # The line of the teacher's text that has the problem.
    line: int = 0

    @property
    def item(self) -> Item:
        return item_of(self.problem, self.words, self.unit)

    @property
    def text(self) -> str:
        """The line or two that are read back as this problem."""
        problem = write_problem(self.problem)
        if self.unit:
            problem += f" {self.unit}" if self.problem.gap else f" = {self.unit}"
        return f"{self.words}\n{problem}".lstrip()

    @property
    def key(self) -> str:
        """What a button about this problem sends, which holds though lines are moved meanwhile."""
        return " ".join(self.text.split())

    def twin(self, rng: Random, unlike: Sequence[Problem] = ()) -> "SetProblem":
        """The same problem with other numbers, in its words too. Raises Refused."""
        problem = twin_of(self.problem, rng, unlike)
        pairs = set(zip(numbers_in(self.problem.math), numbers_in(problem.math), strict=True))
        changes, told = dict(pairs), numbers_told(self.words)
        # Two equal numbers that go different ways can't be told apart in the words.
        if told and (len(changes) < len(pairs) or not changes.keys() <= set(told.values())):
            raise Refused(_("Its words and its sum have different numbers, so it has no twin."))

        def changed(found: re.Match[str]) -> str:
            number = told.get(found[0])
            return write_math(changes[number]) if number in changes else found[0]

        return replace(self, problem=problem, words=NUMBER.sub(changed, self.words))


def read_set(text: str) -> list[SetProblem | Skipped]:
    """Each problem of the text in order, and each line that can't be used with the reason.

    A line that is no problem, and ends as a sentence does, is the words of the next problem.
    """
    lines = [(n, tidy(line)) for n, line in enumerate(text.splitlines(), 1) if tidy(line)]
    return list(_read_lines(lines))


def problems_in(text: str) -> list[SetProblem]:
    return [one for one in read_set(text) if isinstance(one, SetProblem)]


def _read_lines(lines: list[tuple[int, str]]) -> Iterator[SetProblem | Skipped]:
    words = ""
    for place, (number, line) in enumerate(lines, 1):
        try:
            yield replace(_read_line(line), words=words, line=number)
        except Refused as reason:
            if not _is_sentence(line):
                advice = _("Words for the next problem must end with a full stop.")
                yield Skipped(number, f"{reason} {advice}" if _has_words(line) else str(reason))
            elif place == len(lines) or _is_words(lines[place][1]):
                yield Skipped(number, _("These words need a problem on the next line."))
            elif len(line) > LONGEST_WORDS:
                yield Skipped(
                    number, _("It is longer than %(most)d characters.") % {"most": LONGEST_WORDS}
                )
            else:
                words = line
                continue
        words = ""


def _is_sentence(line: str) -> bool:
    return line[-1] in ".?!:" and _has_words(line)


def _has_words(line: str) -> bool:
    return len(re.findall(r"[^\W\d_]{2,}", line)) >= 3


def _is_words(line: str) -> bool:
    with suppress(Refused):
        return not _read_line(line)
    return _is_sentence(line)


def _read_line(line: str) -> SetProblem:
    try:
        return SetProblem(marking.read(line))
    except Refused:
        # The pattern's time grows with the square of the line's length.
        if len(line) <= LONGEST_WORDS and (found := _UNIT.fullmatch(line)):
            with suppress(Refused):
                return SetProblem(marking.read(found["problem"]), unit=found["unit"])
        raise
