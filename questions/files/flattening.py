"""Parsed HTML and MathML on one line: 3/4, 2 1/4, 2³ and √9."""

import re
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from classrooms.tables.superscripts import lowered, raised
from classrooms.tables.table import BadRow, shortened

BLOCKS = {"p", "div", "br", "ul", "li", "blockquote", "pre", "center", *(f"h{n}" for n in "123456")}
# These change how a text looks, but not what it says.
PLAIN = {"b", "strong", "i", "em", "mark", "span", "font", "small", "big", "code", "o:p", "lang"}
PLAIN |= {"a", "u", "html", "body", "nolink"}
ROWS = {"math", "mrow", "mstyle", "semantics", "mpadded"}
TOKENS = {"mn", "mi", "mo", "mtext"}
HIDING_STYLE = re.compile(
    r"line-through|overline|display:none|visibility:hidden|position:(?:absolute|relative)"
    r"|border-(?:top|bottom):(?!none|0)|vertical-align:(?!baseline|middle|super|sub)"
)
OPERATORS = set("+−-=≠≈<>≤≥×·⋅∙÷±")
# MathML's invisible times, plus, comma and function sign.
INVISIBLE = str.maketrans({"\u2062": "·", "\u2064": "", "\u2063": " ", "\u2061": " "})
# Until their neighbours are known, fractions and raised and lowered texts stand between marks.
FRACTION, RAISED, LOWERED = "\x01{}\x02", "\x03{}\x04", "\x05{}\x06"
_INSIDE = "([^\x01-\x06]*)"
RAISED_OVER_LOWERED = re.compile(rf"\x03{_INSIDE}\x04\s*[/⁄∕]\s*\x05{_INSIDE}\x06")
# On one line, these would read as another number.
AMBIGUOUS = re.compile(r"[/\x02]\s*\x01|\x02\s*/|\x02[\d\x03]|÷\s*\x01(?!\d+/\d+\x02)")


def unknown_markup(piece: str) -> BadRow:
    return BadRow(
        _("“%(markup)s” can't be shown as plain text. Write it without, as in 3/4 or 2³.")
        % {"markup": shortened(piece)}
    )


def flattened(element: Element) -> str:
    """The text inside the element. Raises BadRow for whatever could change its meaning."""
    return _without_marks(_contents(element))


def _contents(element: Element) -> str:
    return (element.text or "") + "".join(_html(child) + (child.tail or "") for child in element)


def _html(element: Element) -> str:
    tag, style = element.tag, "".join(element.get("style", "").lower().split())
    if tag == "math":
        return _math(element).strip()
    if hiding := HIDING_STYLE.search(style):
        raise unknown_markup(hiding[0])
    if tag == "sup" or "vertical-align:super" in style:
        return RAISED.format(flattened(element))
    if tag == "sub" or "vertical-align:sub" in style:
        return LOWERED.format(flattened(element))
    if tag not in PLAIN and tag not in BLOCKS:
        raise unknown_markup(f"<{tag}>")
    text = _contents(element)
    # An underlined digit is pointed at, or stands over another as a numerator.
    if (tag == "u" or "underline" in style) and re.search(r"\d", text):
        raise unknown_markup(f"<u>{text}</u>")
    if (address := element.get("href", "")) not in text:
        text += f" ({address})"
    return f"\n{text}\n" if tag in BLOCKS else text


def _math(element: Element) -> str:
    tag, text = element.tag, element.text or ""
    if tag in TOKENS and not len(element):
        return text if tag == "mtext" else text.strip().translate(INVISIBLE)
    if any(loose.strip() for loose in (text, *(child.tail or "" for child in element))):
        raise unknown_markup("".join(element.itertext()))
    match tag, [_math(child) for child in element]:
        case "mfrac", [top, bottom] if not element.get("linethickness", "").startswith("0"):
            return _fraction(top, bottom)
        case "msup", [base, power]:
            return _grouped(base) + RAISED.format(_without_marks(power))
        case "msub", [base, index]:
            return _grouped(base) + LOWERED.format(_without_marks(index))
        case "msqrt", parts:
            return f"√{_grouped(_row(parts))} "
        case "mfenced", [inside]:
            return element.get("open", "(") + inside + element.get("close", ")")
        case "mspace", []:
            return " "
        case _, parts if tag in ROWS:
            return _row(parts)
    raise unknown_markup(f"<{tag}>")


def _row(parts: list[str]) -> str:
    """Joins the parts, with spaces round an operator unless it is a number's sign."""
    row = ""
    for part in parts:
        follows_number = row.rstrip()[-1:] not in {"", "(", *OPERATORS}
        row += f" {part} " if part in OPERATORS and follows_number else part
    return row


def _fraction(top: str, bottom: str) -> str:
    if not (top.strip() and bottom.strip()):
        raise unknown_markup(f"{top}/{bottom}")
    return FRACTION.format(f"{_grouped(top)}/{_grouped(bottom)}")


def _grouped(text: str) -> str:
    """The text in brackets, unless it is one number, sign or word, or in brackets already."""
    text = _without_marks(text).strip()
    is_one = re.fullmatch(r"\d+(?:[.,]\d+)?|[a-zåäæöø]{3,}|.?|\([^()]*\)", text, re.IGNORECASE)
    return text if is_one else f"({text})"


def _without_marks(text: str) -> str:
    # A word processor may split one raised number into several runs.
    text = re.sub("\x04\x03|\x06\x05", "", text)
    text = RAISED_OVER_LOWERED.sub(lambda match: _fraction(match[1], match[2]), text)
    if AMBIGUOUS.search(text):
        raise unknown_markup(re.sub("[\x01-\x06]", " ", text))
    text = re.sub(f"\x03{_INSIDE}\x04", lambda match: raised(match[1]), text)
    text = re.sub(f"\x05{_INSIDE}\x06", lambda match: lowered(match[1]), text)
    # Without the space, one and a half would become 11/2.
    return re.sub("[\x01\x02]", "", re.sub(r"(?<=\w)\x01|\x02(?=\w)", " ", text))
