"""A number as a spreadsheet displays it: 0.75 may be 3/4, 75% or 0,75."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
FRACTION = re.compile(r"(?P<whole>[#0?]+ +)?[#0?]+ */ *(?P<below>[1-9]\d*|[#0?]+)")
DIGITS = re.compile(
    r"(?=\.?[#0?])(?P<whole>[#0?,]*)(?:\.(?P<places>[#0?]*))?(?P<power>[Ee][+-]0+)?"
)
CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d*\.?\d+(?:[Ee][-+]?\d+)?) *\]")
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
# Literal text is moved to a private plane while the format's symbols are read.
PRIVATE = 0xF0000
WIDE = Context(prec=700, rounding=ROUND_HALF_UP)


def displayed(value: float, code: str, decimal_mark: str) -> str:
    if code == "General" and value.is_integer():
        return str(int(value))
    section, sign = _section_for(value, code)
    number = abs(Decimal(f"{value:.15g}")) * 100 ** min(section.count("%"), 2)
    if match := FRACTION.search(section):
        text = _fraction(Fraction(number), bool(match["whole"]), match["below"])
    elif match := DIGITS.search(section):
        if re.search("[#0?]", section[match.end() :]):
            return _digit_groups(number, section)
        text = _digits(number, match, decimal_mark)
    elif match := re.search("(?i)general|standard|@", section):
        text = _general(number).replace(".", decimal_mark)
    else:
        return _reveal(section).strip()
    return sign + _reveal(section[: match.start()] + text + section[match.end() :]).strip()


def _section_for(value: float, code: str) -> tuple[str, str]:
    """The part of a format that applies to the number, and the sign that goes before it."""
    sections = LITERAL.sub(_hide, code or "General").split(";")[:3]
    if len(sections) > 1 and "@" in sections[-1]:
        sections.pop()
    # What each part is for, unless it says so itself. The last one takes the rest.
    implied = [[], ["[>=0]"], ["[>0]", "[<0]"]][len(sections) - 1]
    sign = "-" if value < 0 else ""
    for section, default in zip(sections, [*implied, ""], strict=True):
        condition = CONDITION.search(section + default)
        if condition is None:
            return section, "" if len(sections) == 2 and "[" not in sections[0] else sign
        compare, bound = COMPARISONS[condition[1]], float(condition[2])
        if compare(value, bound):
            # A part that only negative numbers reach writes their sign in its own way.
            only_negative = bound <= 0 and not (compare(0, bound) or compare(1, bound))
            return CONDITION.sub("", section), "" if only_negative else sign
    return "General", sign


def _hide(match: re.Match[str]) -> str:
    if CONDITION.fullmatch(match[0]):
        return match[0]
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
    """The number in a format such as 000000-0000, which is filled from the right."""
    first, *rest = re.split("[#0?]", section)
    digits = _rounded(number, 0).zfill(len(rest))
    tail = "".join(digit + text for digit, text in zip(digits[-len(rest) :], rest, strict=True))
    return _reveal(first + digits[: -len(rest)] + tail)
