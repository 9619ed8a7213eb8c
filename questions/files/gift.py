"""Moodle's GIFT format."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from classrooms.tables.columns import heading_note
from classrooms.tables.table import BadRow, Skipped, check_row_count, trusted
from questions.files.drafts import (
    Draft,
    QuestionFile,
    another_type,
    make_draft,
    several_right_answers,
)
from questions.files.markup import plain_text

# While a question is taken apart, control characters stand in for the escaped signs. Decoding
# has refused any file that has these of its own.
SIGNS = "\\:#={}~n"
STAND_INS = "\x01\x02\x03\x04\x05\x06\x07\x08"
ESCAPE = re.compile(r"\\([\\:#={}~n])")
RESTORE = str.maketrans(STAND_INS, SIGNS.replace("n", "\n"))
TITLE = re.compile(r"\s*::.*?::", re.DOTALL)
MARKUP = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
ANSWER = re.compile(r"([=~])\s*(?:%(-?\d+(?:[.,]\d+)?)%)?([^=~]*)")
MOST_ANSWERS = 100
GAP = "_____"


def looks_like_gift(text: str) -> bool:
    return bool(
        re.search(
            r"(?im)\{\s{0,99}(?:[=~#}]|(?:t|f|true|false)\s?[#}])|^\$CATEGORY:|^[ \t]*~", text
        )
    )


def read_gift(text: str) -> QuestionFile:
    result = QuestionFile()
    text = ESCAPE.sub(lambda match: STAND_INS[SIGNS.index(match[1])], text)
    for line, block in _blocks(text):
        if "{" not in block and not result.drafts and not result.skipped:
            result.notes.append(heading_note(line, block.translate(RESTORE)))
            continue
        try:
            result.drafts.append(_question(line, trusted(block), result.notes))
        except BadRow as error:
            result.skipped.append(Skipped(line, str(error), text=block.translate(RESTORE)))
    return result


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each question, with its first line. A blank line between answers doesn't end one."""
    start, parted, is_open, count = 0, False, False, 0
    lines: list[str] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line[:10].upper() == "$CATEGORY:":
            parted = True
        elif not line.startswith("//"):
            if lines and parted and not (is_open and line[0] in "=~#}") and line != "{":
                yield start, "\n".join(lines)
                lines, is_open, count = [], False, count + 1
                check_row_count(count + 1)
            start, parted = start if lines else number, False
            lines.append(line)
            if "{" in line or "}" in line:
                is_open = line.rfind("{") > line.rfind("}")
    if lines:
        yield start, "\n".join(lines)


def _question(line: int, block: str, notes: list[str]) -> Draft:
    title = TITLE.match(block)
    before, opening, rest = block[title.end() if title else 0 :].partition("{")
    inside, closing, after = rest.partition("}")
    if not opening:
        raise another_type()
    if not closing:
        raise BadRow(_("The answers have no closing }."))
    if "{" in inside or "{" in after or "}" in before + after:
        raise BadRow(
            _("There is more than one pair of { }. Part questions with a blank line, or write \\{.")
        )
    inside, _mark, general = inside.strip().partition("####")
    if "~" not in inside or not inside.startswith(("=", "~")):
        raise another_type()
    if inside.count("~") + inside.count("=") > MOST_ANSWERS:
        raise BadRow(_("The question has too many answers."))
    markup = MARKUP.match(before)
    literal = bool(markup and markup[1].lower() == "plain")
    # Moodle's own export closes the paragraph after the answers.
    text = _text(before + GAP + after if _text(after, literal).strip() else before, literal)
    if not text.strip() and title:
        text = _text(title[0].strip()[2:-2], literal)
    right, wrong, partly, feedback = [], [], 0, ""
    for sign, weight, body in ANSWER.findall(inside):
        answer, _mark, its_feedback = body.partition("#")
        credit = float(weight.replace(",", ".")) if weight else 100 * (sign == "=")
        if credit >= 100:
            right.append(_text(answer, literal))
            feedback = its_feedback
        else:
            wrong.append(_text(answer, literal))
            partly += credit > 0
    if partly > 1 and not right:
        raise several_right_answers()
    draft = make_draft(line, text, right, wrong, _explanation(general or feedback, literal))
    if partly:
        notes.append(
            _("Line %(line)d: an answer that gives part of the marks counts as wrong here.")
            % {"line": line}
        )
    return draft


def _explanation(text: str, literal: bool) -> str:
    try:
        return _text(text, literal)
    except BadRow:
        return ""  # It shows a picture, which the question itself can do without.


def _text(text: str, literal: bool) -> str:
    if markup := MARKUP.match(text):
        text, literal = text[markup.end() :], markup[1].lower() == "plain"
    text = text.replace("\n", " ").translate(RESTORE)
    return text if literal else plain_text(text)
