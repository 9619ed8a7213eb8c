"""Raised and lowered text as plain text, so that 2³ never reads as 23."""

import re
import unicodedata
from itertools import groupby

RAISED = dict(zip("0123456789+-−nxi∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿˣⁱ°", strict=True))
LOWERED = dict(zip("0123456789+-−nx", "₀₁₂₃₄₅₆₇₈₉₊₋₋ₙₓ", strict=True))
SMALL_FRACTION = re.compile("([0-9]?)([⁰¹²³⁴-⁹]{1,9}/[0-9₀-₉]{1,9})")


def plain_text(runs: list[tuple[str | None, str]]) -> str:
    """Joins pieces of text, each of which may be placed as "superscript" or "subscript"."""
    parts = []
    for placing, pieces in groupby(runs, lambda run: run[0]):
        text = "".join(piece for _placing, piece in pieces)
        parts.append({"superscript": raised, "subscript": lowered}.get(placing or "", str)(text))
    return SMALL_FRACTION.sub(_ordinary, "".join(parts)) if len(parts) > 1 else "".join(parts)


def raised(text: str) -> str:
    """The text as a superscript: ³, or ^(1/2) where Unicode lacks the signs.

    The "rd" of 3rd stays as it is.
    """
    return text if text.strip() in ("st", "nd", "rd", "th") else _written(text, RAISED, "^")


def lowered(text: str) -> str:
    """The text as a subscript: ₂, or _(b) where Unicode lacks the signs."""
    return _written(text, LOWERED, "_")


def _written(text: str, signs: dict[str, str], mark: str) -> str:
    if set(text) <= {*signs, " "}:
        return text.translate(str.maketrans(signs))
    return text.replace(text.strip(), f"{mark}({text.strip()})") if text.strip() else text


def _ordinary(fraction: re.Match[str]) -> str:
    """A fraction in small digits as 1/4, with a space after a whole number."""
    whole, plain = fraction[1], unicodedata.normalize("NFKC", fraction[2])
    top, bottom = map(int, plain.split("/"))
    # 2⁵/4 is no mixed number, so it is a power.
    return fraction[0] if whole and top >= bottom else f"{whole} {plain}".strip()
