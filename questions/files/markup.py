"""Reducing HTML and simple TeX to plain text, without changing what the maths says."""

import html
import re

from classrooms.tables.table import RAISED, BadRow, trusted
from questions.files.drafts import needs_image

# Only real tags go, so that "a<b and b>c" stays.
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*+\s*/?"""
BLOCK = re.compile(
    rf"</?(?:p|div|br|hr|li|ul|ol|h[1-6]|table|tbody|thead|tr|td|th|blockquote|pre){_ATTRIBUTES}>",
    re.IGNORECASE,
)
INLINE = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|font|small|big|code|mark|sub|sup|del|ins|strike|center|o:p"
    rf"|html|body|math|mrow|mn|mi|mo|mtext|mstyle|semantics|latex){_ATTRIBUTES}>",
    re.IGNORECASE,
)
UNSEEN = re.compile(
    r"<!--.*?(?:-->|$)|<(script|style|annotation)[ >].*?(?:</\1\s*>|$)", re.IGNORECASE | re.DOTALL
)
MEDIA = re.compile(
    r"<(?:img|svg|video|audio|iframe|object|embed)\b|@@PLUGINFILE@@|!\[[^\[\]]*\]\(", re.IGNORECASE
)
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,30});")
FRACTIONS = (
    re.compile(r"<sup>(\w+)</sup>\s*(?:[/⁄]|&frasl;)\s*<sub>(\w+)</sub>", re.IGNORECASE),
    re.compile(r"<mfrac>\s*<m[ni]>(\w+)</m[ni]>\s*<m[ni]>(\w+)</m[ni]>\s*</mfrac>", re.IGNORECASE),
)
POWER = re.compile(r"<sup>([^<]*)</sup>", re.IGNORECASE)
TEX = re.compile(
    r"\\\(((?:(?!\\\().)+?)\\\)|\\\[([^\[]+?)\\\]|\$\$(.+?)\$\$|\$(\d*\\[dt]?frac[^$]+)\$"
)
TEX_FRACTION = re.compile(r"\\[dt]?frac\s*\{\s*(\w+)\s*\}\s*\{\s*(\w+)\s*\}")
TEX_SIGNS = {r"\cdot": "·", r"\times": "×", r"\div": "÷", r"\%": "%", "{,}": ","}
LONGEST = 5000


def plain_text(text: str) -> str:
    """Raises BadRow if the text shows a picture."""
    if MEDIA.search(text):
        raise needs_image()
    if len(text) > LONGEST:
        return text  # Refused later, for its length.
    text = UNSEEN.sub(lambda match: "" if match[0].endswith(">") else match[0], text)
    for pattern in FRACTIONS:
        text = pattern.sub(_fraction, text)
    text = POWER.sub(_power, text)
    text = INLINE.sub("", BLOCK.sub("\n", text))
    text = TEX_FRACTION.sub(_fraction, TEX.sub(_tex, text))
    return ENTITY.sub(lambda match: html.unescape(match[0]), text)


def protected(text: str) -> str:
    """Text that `plain_text` turns back into exactly this text."""
    try:
        # The table reader would take an Ã for a sign of a misread file, and repair it.
        if "Ã" not in text and plain_text(trusted(text)) == text:
            return text
    except BadRow:
        pass
    return re.sub(
        r"[\\$@!Ã\ufffd]", lambda match: f"&#{ord(match[0])};", html.escape(text, quote=False)
    )


def _fraction(match: re.Match[str]) -> str:
    # Without the space, one and a half would become 11/2.
    before = INLINE.sub("", match.string[: match.start()])
    return f"{' ' if before[-1:].isdigit() else ''}{match[1]}/{match[2]}"


def _power(match: re.Match[str]) -> str:
    if re.fullmatch("-?[0-9]+", match[1]):
        return match[1].translate(RAISED)
    return match[1] if match[1].strip() in ("", "st", "nd", "rd", "th", "e") else f"^({match[1]})"


def _tex(match: re.Match[str]) -> str:
    text = TEX_FRACTION.sub(_fraction, next(filter(None, match.groups())))
    for command, sign in TEX_SIGNS.items():
        text = text.replace(command, sign)
    return match[0] if "\\" in text or "{" in text else text.strip()
