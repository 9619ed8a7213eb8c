"""The Aiken format: a question, lettered options, and a line that names the right one."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classrooms.tables.columns import heading_note
from classrooms.tables.table import BadRow, Skipped, check_row_count, trusted
from questions.files.drafts import Draft, QuestionFile, make_draft
from questions.files.markup import plain_text

OPTION = re.compile(r"([A-Za-z])[.)]\s*(.*)")
ANSWER = re.compile(r"(?:answer|svar)\s*:\s*(.*)", re.IGNORECASE)


@dataclass
class Block:
    line: int
    text: list[str] = field(default_factory=list)
    options: list[tuple[str, str]] = field(default_factory=list)
    answer: str = ""


def count_aiken(text: str) -> int:
    """Roughly how many Aiken questions the text holds."""
    answers = re.findall(r"(?im)^[ \t]*(?:answer|svar)[ \t]*:[^{\n]*$", text)
    return len(answers) if re.search(r"(?im)^[ \t]*B[.)]", text) else 0


def read_aiken(text: str, language: str) -> QuestionFile:
    result = QuestionFile()
    for block in _blocks(text):
        if not (block.options or block.answer or result.drafts or result.skipped):
            result.notes.append(heading_note(block.line, " ".join(block.text)))
            continue
        try:
            result.drafts.append(_question(block, language))
        except BadRow as error:
            result.skipped.append(Skipped(block.line, str(error), text=block.text[0]))
    return result


def _blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    parted = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line:
            parted = True
            continue
        block = blocks[-1] if blocks and not blocks[-1].answer else None
        if block and (answer := ANSWER.fullmatch(line)):
            block.answer = answer[1] or "?"
        elif block and (option := OPTION.fullmatch(line)):
            block.options.append((option[1].upper(), option[2]))
        elif block and not block.options and not parted:
            block.text.append(line)
        else:
            blocks.append(Block(number, [line]))
            check_row_count(len(blocks))
        parted = False
    return blocks


def _question(block: Block, language: str) -> Draft:
    if not block.answer:
        raise BadRow(_("The question has no ANSWER line."))
    letters = [letter for letter, _option in block.options]
    if any(ord(letter) != ord("A") + index for index, letter in enumerate(letters)):
        raise BadRow(_("The options aren't lettered A, B, C and so on."))
    named = _named(block)
    if not named or not named <= set(letters):
        raise BadRow(_("The right answer isn't one of the options."))
    right = [_text(option, language) for letter, option in block.options if letter in named]
    wrong = [_text(option, language) for letter, option in block.options if letter not in named]
    return make_draft(block.line, _text(" ".join(block.text), language), right, wrong, "")


def _named(block: Block) -> set[str]:
    """The letters that the ANSWER line names, as in "B", "A, B", "B) 0,5" or "0,5"."""
    letters = set(re.split(r"[\s,;]+", block.answer.upper().strip("(.)")))
    if letters <= {letter for letter, _option in block.options}:
        return letters
    return {
        letter
        for letter, option in block.options
        if re.fullmatch(
            rf"(?:\(?{letter}(?:[.):]|\s[-–=]?)\s*)?\(?{re.escape(option[:300])}[.)]?",
            block.answer,
            re.IGNORECASE,
        )
    }


def _text(text: str, language: str) -> str:
    """The text as plain text. Aiken has no HTML, so < and & are literal without an end tag."""
    return plain_text(trusted(text), language, is_html=bool(re.search(r"[<«]/\w+[>»]", text)))
