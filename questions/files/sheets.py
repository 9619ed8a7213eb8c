"""Questions in a table: MatSpil's own, and Kahoot's, Blooket's and Quizizz's."""

import re
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from classrooms.tables.columns import Layout, best_header, header_key
from classrooms.tables.table import BadRow, Row, Skipped, Table, date_error, overflow_error, trusted
from questions.files.drafts import Draft, QuestionFile, another_type, make_draft, needs_media
from questions.files.markup import plain_text

_ANSWER = "(?:answers?|options?|choices?|svar|svarmulighed|mulighed|svarsalternativ|alternativ)"
# Matched against header keys, which have no accents or spaces.
HEADERS = {
    "question": "question(?:text)?|spo?e?rgsmaa?l(?:stekst)?|fraga|fragetext|opgave|uppgift",
    "right": f"(?:right|correct|rigtigt?e?|korrekta?|ratta?){_ANSWER}?|answer|svar|facit",
    "wrong": rf"(?:wrong|incorrect|forkerte?|fel(?:aktig[ta])?|distractor){_ANSWER}?(?:\d*|[a-h])",
    "option": rf"{_ANSWER}(?:\d\d?|[a-h])|[a-h]",
    "explanation": "(?:answer)?explanation|forklaring|feedback",
    "type": "(?:question|sporgsmals|frage)?type?",
    "typed": "typinganswer",
    "image": "(?:image|picture|billede?|bild|audio|sound|lyd|ljud|video|film)(?:link|url|lank)?",
    "time": "time(?:limit|inseconds).*|tid|tidsgraense|tidsgrans",
    "language": "language|sprog|sprak",
    "term": "term|begreb|begrepp|fagord",
    "tier": "(?:lowest)?(?:tier|difficulty)|(?:laveste)?svaerhedsgrad|(?:lagsta)?svarighetsgrad",
    "key": "matspilid",
}
ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in HEADERS.items()))
# Kahoot's headers end in limits that vary: "Question - max 120 characters".
REMARK = re.compile(r"\s[-–—]\s.*|\bmaks?x?\b.*", re.IGNORECASE | re.DOTALL)
EXTRAS = ("explanation", "language", "term", "tier", "key")
CHOICE_TYPES = re.compile("|multiplechoice|mcq?|checkbox|quiz|singlechoice|flervalg?|flervalsfraga")
POINTERS = re.compile(r"(?:\d|[A-Ha-h])(?:[\s,;.]+(?:\d|[A-Ha-h]))*[,.]?")


def _key(cell: str) -> str:
    return header_key(REMARK.sub("", cell[:200]))


def _roles(cells: list[str]) -> dict[int, str]:
    matches = {column: ROLE.fullmatch(_key(cell)) for column, cell in enumerate(cells) if cell}
    return {column: str(match.lastgroup) for column, match in matches.items() if match}


def header_score(cells: list[str]) -> int:
    roles = list(_roles(cells).values())
    return len(roles) if "question" in roles and len(roles) > 1 else 0


def is_complete(roles: list[str]) -> bool:
    once = roles.count("question") == roles.count("right") == 1
    return once and ("wrong" in roles or "option" in roles)


def layout_from_header(table: Table) -> Layout | None:
    header = best_header(table, header_score)
    roles = _roles(header.cells) if header else {}
    if not header or not is_complete(list(roles.values())):
        return None
    return Layout(roles, header.line, table.name)


def read_sheet(table: Table, layout: Layout, language: str, result: QuestionFile) -> None:
    """Adds the sheet's questions and skipped rows to `result`."""
    header = layout.header(table)
    rows = [row for row in layout.body(table) if _is_meant_as_question(row, layout, header)]
    options, wrong = (_in_order(layout.columns(role), header) for role in ("option", "wrong"))
    pointing = _names_right_answers_by_number(rows, layout, options)
    for row in rows:
        try:
            if header and table.overflows(row, header):
                raise overflow_error(table)
            draft = _question(row, layout, options, wrong, pointing, language)
            if row is rows[-1] and _stands_apart(rows) and not draft.text.endswith(("?", ".")):
                draft = replace(draft, doubt=_("The row stands apart, below the questions."))
            result.drafts.append(draft)
        except BadRow as error:
            text = row.cell(layout.column("question"))
            result.skipped.append(Skipped(row.line, str(error), table.name, text))


def _stands_apart(rows: list[Row]) -> bool:
    """Whether the last row has a larger gap above it than any other has."""
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    return len(gaps) > 1 and gaps[-1] > max(gaps[:-1])


def _in_order(columns: list[int], header: Row | None) -> list[int]:
    """The answer columns sorted by header, so that Answer 2 is second wherever it stands."""
    keys = {column: _key(header.cell(column)) if header else "" for column in columns}
    if not all(map(ROLE.fullmatch, keys.values())):
        return columns
    return sorted(columns, key=lambda column: (len(keys[column]), keys[column]))


def day_numbers(answers: list[str]) -> list[str]:
    """Answers such as 46054 among fractions: dates that have lost their format."""
    if not any(re.fullmatch(r"\d\d?/\d\d?", answer) for answer in answers):
        return []
    return [answer for answer in answers if re.fullmatch(r"(?:4[3-9]|5[0-4])\d{3}", answer)]


def _is_meant_as_question(row: Row, layout: Layout, header: Row | None) -> bool:
    """False for a row numbered in advance, a repeated header, or Quizizz's row of instructions."""
    if not any(
        row.cell(column)
        for column, role in layout.roles.items()
        if role in ("question", "right", "wrong", "option")
    ):
        return False
    if header and row.filled == header.filled:
        return False
    text, right = (row.cell(layout.column(role)).casefold() for role in ("question", "right"))
    return not (
        text.startswith("text of the question") or ("(required)" in text and len(right) > 9)
    )


def _names_right_answers_by_number(
    rows: list[Row], layout: Layout, options: list[int]
) -> bool | None:
    """Whether a right answer of "2" means the second option. None if it might mean either."""
    if not options:
        return False
    if layout.column("time") is not None or layout.column("type") is not None:
        return True
    rights = [(right, row) for row in rows if (right := row.cell(layout.column("right")))]
    by_number = sum(bool(_pointed_at(right, len(options))) for right, _row in rights)
    by_text = sum(right in map(row.cell, options) for right, row in rights)
    return None if by_number == by_text else by_number > by_text


def _pointed_at(text: str, count: int) -> set[int]:
    """The options that "2", "B" or "1,2" names, counted from 0. Empty if any is out of range."""
    text = re.sub(r"[.,]0+$", "", text[:50])
    if not POINTERS.fullmatch(text):
        return set()
    marks = re.findall(r"\w", text.upper())
    named = {int(mark) - 1 if mark.isdigit() else ord(mark) - ord("A") for mark in marks}
    return named if named <= set(range(count)) else set()


def _question(
    row: Row,
    layout: Layout,
    options: list[int],
    wrong_columns: list[int],
    pointing: bool | None,
    language: str,
) -> Draft:
    def cell(role: str) -> str:
        return row.cell(layout.column(role))

    def text(column: int | None) -> str:
        return plain_text(trusted(row.cell(column)), language)

    if not CHOICE_TYPES.fullmatch(header_key(cell("type"))) or cell("typed"):
        raise another_type()
    if cell("image"):
        raise needs_media()
    right = [text(layout.column("right"))]
    wrong = [text(column) for column in wrong_columns]
    if options and right[0]:
        answers = [text(column) for column in options]
        named = _right_options(right[0], answers, pointing)
        right = [answers[index] for index in named]
        wrong += [answer for index, answer in enumerate(answers) if index not in named]
    if day_numbers([cell("right"), *map(row.cell, options + wrong_columns)]):
        raise date_error()
    question, explanation = text(layout.column("question")), text(layout.column("explanation"))
    draft = make_draft(row.line, question, right, wrong, explanation)
    extras = {role: cell(role) for role in EXTRAS if layout.column(role) is not None}
    return replace(draft, extras=extras, sheet=layout.sheet)


def _right_options(right: str, answers: list[str], pointing: bool | None) -> set[int]:
    by_number = _pointed_at(right, len(answers))
    by_text = {answers.index(right)} if right in answers else set()
    if pointing is None and by_number and by_text and by_number != by_text:
        raise BadRow(
            _(
                "The right answer “%(answer)s” may be an option's number or its text. "
                "Give the option's letter instead: A, B or C."
            )
            % {"answer": right}
        )
    named = (by_number or by_text) if pointing else (by_text or by_number)
    if not named or (pointing and not by_number and POINTERS.fullmatch(right)):
        raise BadRow(_("The right answer isn't one of the options."))
    return named
