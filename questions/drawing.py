"""Fractions as MathML, and as bars in inline SVG. drawing.css gives both their look."""

import re
from fractions import Fraction
from functools import lru_cache
from math import ceil

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from questions import spoken

WIDTH, BAR_HEIGHT, GAP = 300, 26, 6
# Wide enough that the end of a whole is never taken for a line between two parts.
WHOLE_GAP = 14
# Narrower parts than this would blur together, so their lines are left out.
NARROWEST_PART = 5
NARROWEST_LABEL = 16
# 3/4 and 1 3/4, but no piece of a date, a decimal or a longer chain.
_WRITTEN = re.compile(
    r"(?<![\w/])(?<!\d[.,])(?:([0-9]{1,3}) )?([0-9]{1,4})/([0-9]{1,4})(?![\w/]|[.,]\d)"
)
# A sign between two numbers that a voice would skip, or take for punctuation or a time of day.
_SIGN = re.compile(r"(?<=[0-9)] )([·×:÷−<>])(?= [0-9(])")


def labelled_math(words: str, content: SafeString) -> SafeString:
    """A `<math>` that is said as `words`.

    As an image, so that a screen reader says the words and doesn't interpret the MathML itself.
    """
    return format_html('<math role="img" aria-label="{}">{}</math>', words, content)


def fraction(numerator: int | str, denominator: int | str, whole: int | str = "") -> SafeString:
    return _fraction(numerator, denominator, whole, get_language())


@lru_cache(maxsize=4096)
def _fraction(
    numerator: int | str, denominator: int | str, whole: int | str, language: str
) -> SafeString:
    words = spoken.fraction(int(numerator), int(denominator))
    stacked = format_html("<mfrac><mn>{}</mn><mn>{}</mn></mfrac>", numerator, denominator)
    if whole:
        words = f"{spoken.wholes(int(whole))} {words}"
        stacked = format_html("<mn>{}</mn>{}", whole, stacked)
    return labelled_math(words, stacked)


def reduced(value: Fraction) -> SafeString:
    """The value as MathML: a whole number, a proper fraction or a mixed number."""
    whole, remainder = divmod(value.numerator, value.denominator)
    if remainder:
        return fraction(remainder, value.denominator, whole or "")
    return labelled_math(str(whole), format_html("<mn>{}</mn>", whole))


def with_fractions(text: str) -> SafeString:
    """The text, escaped, with its fractions stacked, and words for them and for its signs."""
    pieces = _SIGN.split(str(text))
    html = _stacked(pieces[0])
    for sign, rest in zip(pieces[1::2], pieces[2::2], strict=True):
        words = spoken.SIGNS[{"·": "×", ":": "÷"}.get(sign, sign)]
        html += format_html('<span role="img" aria-label="{}">{}</span>', words, sign)
        html += _stacked(rest)
    return html


def _stacked(text: str) -> SafeString:
    pieces = _WRITTEN.split(text)
    html = escape(pieces[0])
    for i in range(1, len(pieces), 4):
        whole, numerator, denominator, rest = pieces[i : i + 4]
        html += fraction(numerator, denominator, whole or "") + escape(rest)
    return html


def bars(
    numerator: int,
    denominator: int,
    *,
    wholes: int = 0,
    group: int = 1,
    counted: bool = False,
    description: str = "",
) -> SafeString:
    """A bar for each whole, with `numerator` parts filled and a thick line after each `group`.

    Pictures with the same `wholes` have the same scale. Where parts are too narrow to draw,
    each group says how many it holds instead. `counted` numbers the full bars. Without a
    `description`, a screen reader skips the picture.
    """
    drawn = max(ceil(numerator / denominator), 1)
    wholes = max(wholes, drawn)
    columns = wholes if wholes <= 3 else ceil(wholes / 2)
    width = (WIDTH - WHOLE_GAP * (columns - 1)) / columns
    part = width / denominator
    shapes = []
    for index in range(drawn):
        x, y = index % columns * (width + WHOLE_GAP), index // columns * (BAR_HEIGHT + GAP)
        filled = min(numerator - index * denominator, denominator)
        box = f'x="{x:.0f}" y="{y}" height="{BAR_HEIGHT}"'
        shapes.append(f'<rect class="empty" {box} width="{width:g}"/>')
        shapes.append(f'<rect class="filled" {box} width="{filled * part:.1f}"/>')
        if counted and filled == denominator:
            shapes.append(_label(x + width / 2, y, index + 1))
        elif part * group >= NARROWEST_PART:
            if group > 1 and part >= NARROWEST_PART:
                shapes.append(_lines("thin", x, y, part, denominator))
            elif group > 1 and part * group >= NARROWEST_LABEL:
                starts = range(0, filled, group)
                shapes += [_label(x + (start + group / 2) * part, y, group) for start in starts]
            shapes.append(_lines("thick", x, y, part * group, denominator // group))
        shapes.append(f'<rect class="edge" {box} width="{width:g}" rx="3"/>')
    height = ceil(drawn / columns) * (BAR_HEIGHT + GAP) - GAP
    role = f'role="img" aria-label="{escape(description)}"' if description else 'aria-hidden="true"'
    return mark_safe(
        f'<svg class="bars" viewBox="-1 -1 {WIDTH + 2} {height + 2}" {role}>{"".join(shapes)}</svg>'
    )


def _label(x: float, y: int, number: int) -> str:
    return f'<text x="{x:.0f}" y="{y + 18}">{number}</text>'


def _lines(style: str, x: float, y: int, step: float, parts: int) -> str:
    down_and_on = f"m{step:.2f}-{BAR_HEIGHT}v{BAR_HEIGHT}"
    return f'<path class="{style}" d="M{x:.0f} {y + BAR_HEIGHT}{down_and_on * (parts - 1)}"/>'
