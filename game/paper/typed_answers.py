"""A paper test that is typed as lines, such as `1/2 + 1/3 = 2/5`, under the pupils' names."""

import re
from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _

from classrooms.tables.table import BadRow, FileLimits, Skipped, check_row_count, shortened, tidy
from game import marking
from game.paper.marking import MarkedAnswer, MarkedTest, mark_answer

LONGEST_LINE = 400

_TASK = (
    r"(?i:question|problem|task|exercise|opgave|opg|spørgsmål|uppgift|fråga|del|part|side|sida"
    r"|page)\.?\s*\d+\w?\b"
)
_HEADING = re.compile(rf"{_TASK}[^\d=]*|[a-z]\)")
_NUMBERING = re.compile(r"^\d+[.)]\s*(?=[^\W\d_])")
# The start of "Anna 12/20", "Holm, Anna 1/2 + 1/3 = 5/6" or "Elev 7: 1/2 + 1/3 = 5/6".
_LEADING_NAME = re.compile(r"(?:\d+[.)]?\s*)?[^\W\d_][^\d(=:\t]*(?:\d+\w?[:\t])?")
# What may stand between a name and a problem, or between a problem and its answer.
_BREAK = re.compile(r"\t|→|->|[=;,]|:(?<=[^\W\d]:)")


def mark_lines(text: str, limits: FileLimits) -> MarkedTest:
    """Marks each line. A name, alone or first on a line, applies until the next name.

    A line with no mathematics in it is a name, unless it is a heading such as "Opgave 1". So a
    pupil's answers are never put under the pupil before them.
    """
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1) if tidy(line)]
    check_row_count(len(lines), limits)
    answers, skipped, notes, pupil = {}, [], [], ""
    for number, whole_line in lines:
        line = whole_line[:LONGEST_LINE]
        if _HEADING.fullmatch(line):
            continue
        if not _has_mathematics(line):
            pupil = _name(line)
            if re.search(r"\d", pupil):
                notes.append(_name_note(pupil))
            continue
        line = re.sub(rf"^{_TASK}(?:[:.)]+\s|\t)", "", line)
        pupil, rest = _split_name(line, pupil)
        if not any(_is_problem(problem) for problem, _answer in [(rest, ""), *_splits(rest)]):
            start = found[0] if (found := _LEADING_NAME.match(line)) else ""
            if _name(start) != pupil and _may_be_a_name(start):
                pupil, rest = _name(start), line.removeprefix(start)
                notes.append(_name_note(pupil))
        try:
            answers[number] = _mark(rest, pupil)
        except BadRow as error:
            skipped.append(Skipped(number, str(error)))
    return MarkedTest(answers, skipped, notes)


def _name_note(name: str) -> str:
    return _("Is “%(text)s” a name? It is taken for one.") % {"text": shortened(name)}


def _may_be_a_name(words: str) -> bool:
    """Whether the words begin and end as a name does, and aren't a heading or a problem's own."""
    parts = re.findall(r"[^\W\d_]+", words)
    is_capitalised = bool(parts) and parts[0][0].isupper() and parts[-1][0].isupper()
    return is_capitalised and not (
        _HEADING.fullmatch(f"{words}1") or _is_problem(f"{words} 1/2 + 1/2")
    )


def _has_mathematics(line: str) -> bool:
    """Whether the line has a sign or a fraction, or no letter. "Bo H. 5A" has none."""
    return bool(re.search(r"[=→+×·÷%¼-¾]|\d\s*[-−/:*]\s*\d|\t.*\d", line)) or not any(
        map(str.isalpha, line)
    )


def _name(text: str) -> str:
    return tidy(_NUMBERING.sub("", text.strip())).strip(" :;,")


def _split_name(line: str, pupil: str) -> tuple[str, str]:
    """The name that begins the line, or else the pupil before, and the rest of the line."""
    for found in reversed(list(_BREAK.finditer(line))):
        start = line[: found.start()]
        is_words = any(map(str.isalpha, start)) and not re.search(r"\d", _NUMBERING.sub("", start))
        # "Forkort: 6/8" and "b: 1/2" begin with the problem's own words.
        if is_words and (start.strip().isupper() or not _is_problem(f"{start}: 1/2 + 1/2")):
            return _name(start), line[found.end() :]
    return pupil, line


def _is_problem(text: str) -> bool:
    with suppress(marking.Refused):
        return bool(marking.read(text))
    return False


def _mark(line: str, pupil: str) -> MarkedAnswer:
    """Marks the line as its longest problem that leaves an answer. Raises BadRow."""
    splits = list(_splits(line)) or [(line.strip(), "")]
    readable = [split for split in splits if _is_problem(split[0])]
    for problem, answer in reversed(readable[1:]):
        with suppress(BadRow):
            return mark_answer(problem, answer, pupil)
    return mark_answer(*(readable or splits)[0], pupil)


def _splits(line: str) -> Iterator[tuple[str, str]]:
    for found in _BREAK.finditer(line):
        yield line[: found.start()].strip(" \t;="), line[found.end() :].strip(" \t;")
