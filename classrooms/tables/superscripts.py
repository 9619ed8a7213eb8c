"""Raised and lowered text as plain text, so that 2³ never reads as 23."""

RAISED = dict(zip("0123456789+-−nxi∘", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿˣⁱ°", strict=True))
LOWERED = dict(zip("0123456789+-−nx", "₀₁₂₃₄₅₆₇₈₉₊₋₋ₙₓ", strict=True))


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
