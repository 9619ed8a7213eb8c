"""Mathematics as MathML and in words, with the signs of the active language's schoolbooks."""

import re
from functools import lru_cache

from django.utils.formats import get_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, pgettext, pgettext_lazy

from questions import spoken
from questions.drawing import labelled_math, with_fractions

from .expressions import (
    COMPARE,
    OF,
    OUT_OF,
    Chain,
    Expression,
    Gap,
    Operation,
    Stacked,
    is_bare,
    walk,
)
from .numbers import Judgement, Number, Response

WORDS = {
    OF: pgettext_lazy("as in 2/5 of 30", "of"),
    OUT_OF: pgettext_lazy("as in 6 out of 24", "out of"),
    COMPARE: pgettext_lazy("spoken sign", "compared with"),
    "≠": pgettext_lazy("spoken sign", "is not equal to"),
    "≈": pgettext_lazy("spoken sign", "is about"),
    Judgement.TOO_SMALL: pgettext_lazy("said of a result", "It is too small"),
    Judgement.POSSIBLE: pgettext_lazy("said of a result", "It can be right"),
    Judgement.TOO_LARGE: pgettext_lazy("said of a result", "It is too large"),
}


def math(shown: Expression | Response | None) -> SafeString:
    """One `<math>` for an expression, or for numbers in order. Nothing for None."""
    if isinstance(shown, Judgement):
        return _judgement(shown)
    return _math("", _expression(shown), get_language()) if shown else SafeString()


def math_chain(shown: Expression | Response | None) -> SafeString:
    """As `math`, but a `<math>` for each link of a chain, since no browser wraps a long one."""
    if not shown or isinstance(shown, Judgement):
        return math(shown)
    line, language = _expression(shown), get_language()
    sign, (first, *rest) = (line.sign, line.sides) if isinstance(line, Chain) else ("", (line,))
    links = [_math("", first, language)]
    links += [_math("" if sign == ";" else sign, side, language) for side in rest]
    look = "chain list" if sign == ";" else "chain"
    return format_html('<span class="{}">{}</span>', look, mark_safe("".join(links)))


def _judgement(judgement: Judgement) -> SafeString:
    said = _said(judgement)
    is_sign = len(judgement) == 1
    shown = _sign(judgement) if is_sign else f'<mtext class="word">{escape(said)}</mtext>'
    return labelled_math(said, mark_safe(shown))


def _expression(shown: Expression | tuple[Number, ...]) -> Expression:
    return Chain("<", shown) if isinstance(shown, tuple) else shown


@lru_cache(maxsize=1024)
def _math(sign: str, expression: Expression, language: str) -> SafeString:
    if not sign:
        return labelled_math(in_words(expression), mark_safe(_row(expression)))
    said = f"{_said(sign)} {in_words(expression)}"
    return labelled_math(said, mark_safe(_sign(sign) + _row(expression)))


def _row(expression: Expression) -> str:
    match expression:
        case Number(whole, (top, bottom)):
            fraction = f"<mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac>"
            return f"<mn>{whole}</mn>{fraction}" if whole else fraction
        case Number() | Gap():
            unit = f"<mtext>{_percent('')}</mtext>" if expression.percent else ""
            if isinstance(expression, Gap):
                return f'<mtext class="blank">?</mtext>{unit}'
            return f"<mn>{_digits(expression)}</mn>{unit}"
        case Stacked(above, below, wholes):
            terms = (_row(t) if is_bare(t) else f"<mrow>{_row(t)}</mrow>" for t in (above, below))
            return f"{_row(wholes) if wholes else ''}<mfrac>{''.join(terms)}</mfrac>"
        case Operation(sign=sign):
            fractions = any(isinstance(n, Number) and n.part for n in walk(expression))
            return _sign(sign, fractions).join(
                f"<mrow><mo>(</mo>{_row(side)}<mo>)</mo></mrow>" if bracketed else _row(side)
                for side, bracketed in expression.operands
            )
        case Chain(sign, sides):
            return _sign(sign).join(map(_row, sides))


def _sign(sign: str, among_fractions: bool = False) -> str:
    if sign == COMPARE:
        return '<mtext class="blank">?</mtext>'
    if sign in (OF, OUT_OF):
        return f'<mtext class="word">{_said(sign)}</mtext>'
    return f"<mo>{escape(_local_signs(sign, among_fractions))}</mo>"


def in_words(expression: Expression) -> str:
    """The expression as it is said in the active language."""
    match expression:
        case Number(whole, (top, bottom)):
            fraction = spoken.fraction(top, bottom)
            return f"{spoken.wholes(whole)} {fraction}" if whole else fraction
        case Number() | Gap():
            said = gettext("blank") if isinstance(expression, Gap) else _digits(expression)
            return f"{said} {_said('%')}" if expression.percent else said
        case Stacked(above, below, wholes):
            # A comma is a short pause, which tells where the numerator ends.
            pause = "," if isinstance(above, Operation) else ""
            over = spoken.over(in_words(above) + pause, in_words(below))
            return f"{in_words(wholes)}, {over}" if wholes else over
        case Operation(sign=sign):
            brackets = gettext("open bracket, %(inside)s, close bracket")
            return f" {_said(sign)} ".join(
                brackets % {"inside": in_words(side)} if bracketed else in_words(side)
                for side, bracketed in expression.operands
            )
        case Chain(sign, sides):
            return f" {_said(sign)} ".join(map(in_words, sides))


def _said(sign: str) -> str:
    return str(WORDS.get(sign) or spoken.SIGNS.get(sign) or sign)


def _digits(number: Number) -> str:
    point = get_format("DECIMAL_SEPARATOR") if number.decimals else ""
    return f"{number.whole}{point}{number.decimals}"


def maths_text(text: object) -> SafeString:
    """A sentence, escaped, with stacked fractions and the language's own decimals and signs."""
    html = with_fractions(local_numbers(str(text)))
    return mark_safe(_local_signs(html, among_fractions="<mfrac>" in html))


def local_numbers(text: str) -> str:
    """The text with decimals and percentages in the language's form: 12.5% is 12,5 % in Danish."""
    text = re.sub(r"(?<=[0-9])\.(?=[0-9])", get_format("DECIMAL_SEPARATOR"), text)
    return re.sub(r"([0-9]) ?%", lambda found: _percent(found[1]), text)


def _percent(number: str) -> str:
    written = pgettext("glossary", "%(number)s%%") % {"number": number}
    return written.replace(" ", "\N{NO-BREAK SPACE}")


def sign_key(sign: str) -> str:
    """The sign as a key of the pad has it. Its slash makes fractions, so division has another."""
    return _local_signs(sign, among_fractions=True)


def _local_signs(text: str, among_fractions: bool) -> str:
    times, divided_by = pgettext("multiplication sign", "×"), pgettext("division sign", "÷")
    if among_fractions:
        # Swedish divides with a slash, which is hard to read between two stacked fractions.
        divided_by = pgettext("division sign among fractions", "÷")
    return text.replace("×", times).replace("÷", divided_by)
