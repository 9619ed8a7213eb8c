"""A number as a spreadsheet displays it: 0.75 may be 3/4, 75% or 0,75."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
FRACTION = re.compile(r"(?P<whole>[#0?]+ +)?[#0?]+ */ *(?P<below>[1-9]\d*|[#0?]+)")
DIGITS = re.compile(
    r"(?=\.?[#0?])(?P<whole>[#0?,]*)(?:\.(?P<places>[#0?]*))?(?P<power>[Ee][+-]0+)?"
)
# Literal text is moved to a private plane while the format's symbols are read.
PRIVATE = 0xF0000
WIDE = Context(prec=700, rounding=ROUND_HALF_UP)


@lru_cache
def is_date_format(code: str) -> bool:
    return bool(re.search("[dmyhs]", LITERAL.sub("", code).lower().replace("standard", "")))


def displayed(value: float, code: str, decimal_mark: str) -> str:
    if code == "General" and value.is_integer():
        return str(int(value))
    sections = LITERAL.sub(_hide, code).split(";")
    section, sign = sections[0], "-" if value < 0 else ""
    if value < 0 and len(sections) > 1:
        section, sign = sections[1], ""
    number = abs(Decimal(f"{value:.15g}")) * 100 ** min(section.count("%"), 2)
    if match := FRACTION.search(section):
        text = _fraction(Fraction(number), bool(match["whole"]), match["below"])
    elif match := DIGITS.search(section):
        if re.search("[#0?]", section[match.end() :]):
            return _digit_groups(number, section)
        text = _digits(number, match, decimal_mark)
    else:
        match = re.search("(?i)general", section)
        text = _general(number).replace(".", decimal_mark)
    if match:
        text = section[: match.start()] + text + section[match.end() :]
    return sign + _reveal(text).strip()


def _hide(match: re.Match[str]) -> str:
    text = match[1] or match[2] or match[3] or ""
    return "".join(chr(PRIVATE + ord(c)) if "!" <= c <= "~" else c for c in text)


def _reveal(text: str) -> str:
    return "".join(chr(ord(c) - PRIVATE) if 0 < ord(c) - PRIVATE < 128 else c for c in text)


def _rounded(number: Decimal, places: int) -> str:
    return f"{number.quantize(Decimal(1).scaleb(-places), context=WIDE):f}"


def _general(number: Decimal) -> str:
    # A column of standard width shows eleven characters.
    text = _rounded(number, max(1, 10 - len(str(int(number)))))
    return f"{number:f}" if number and not float(text) else text.rstrip("0").rstrip(".")


def _fraction(number: Fraction, mixed: bool, below: str) -> str:
    if below[0] in "#0?":
        nearest = number.limit_denominator(10 ** len(below) - 1)
        numerator, denominator = nearest.as_integer_ratio()
    else:
        denominator = int(below)
        numerator = int(number * denominator + Fraction(1, 2))
    if not mixed:
        return f"{numerator}/{denominator}"
    whole, rest = divmod(numerator, denominator)
    return f"{whole or ''} {rest}/{denominator}".strip() if rest else str(whole)


def _digits(number: Decimal, match: re.Match[str], decimal_mark: str) -> str:
    places = match["places"] or ""
    if match["power"]:
        return f"{float(number):.{len(places)}E}".replace(".", decimal_mark)
    whole, _point, decimals = _rounded(number, len(places)).partition(".")
    whole = whole.zfill(match["whole"].count("0"))
    if "," in match["whole"]:
        whole = f"{int(whole):,}".replace(",", "," if decimal_mark == "." else " ")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return whole + (decimal_mark + decimals if decimals else "")


def _digit_groups(number: Decimal, section: str) -> str:
    """A format such as 000000-0000, which is filled from the right."""
    first, *rest = re.split("[#0?]", section)
    digits = _rounded(number, 0).zfill(len(rest))
    tail = "".join(digit + text for digit, text in zip(digits[-len(rest) :], rest, strict=True))
    return _reveal(first + digits[: -len(rest)] + tail)
