"""The board's cards and the lines between them, as HTML.

They are drawn for every move, and a template's loops would take a fifth of its time. Only
numbers and the dealer's ids go in, never anyone's text.
"""

from math import ceil

from django.utils.safestring import SafeString, mark_safe

from game.rules import Attempt, Outcome
from questions import drawing


def draw(attempt: Attempt, miss: Outcome | None) -> dict[str, SafeString]:
    """`miss` is the move whose hint is showing. Its left card stays picked."""
    board, matched = attempt.board, attempt.matched
    pairs = matched | attempt.shown
    looks = {miss.left.id: "missed", miss.right.id: "missed"} if miss else {}
    states = {miss.left.id: "checked"} if miss else {}
    heights = {
        card_id: 100 * (row + 0.5) / len(column)
        for column in ([card.id for card in board.lefts], [card.id for card in board.rights])
        for row, card_id in enumerate(column)
    }
    lines = []
    for number, (left_id, right_id) in enumerate(pairs.items()):
        look = f"matched pair{number}" if left_id in matched else "shown"
        look += " fresh" if attempt.moves[-1].left.id == left_id else ""
        looks[left_id] = looks[right_id] = look
        states[left_id] = states[right_id] = "disabled"
        start, end = f"{heights[left_id]:.1f}", f"{heights[right_id]:.1f}"
        lines.append(f'<path class="{look}" d="M0 {start}C50 {start} 50 {end} 100 {end}"/>')
    wholes = ceil(max(card.value for card in board.rights)) if board.support else 0

    def bars(top: int, bottom: int) -> str:
        return drawing.bars(top, bottom, wholes=wholes) if board.support else ""

    lefts = (
        f'<label class="card {looks.get(card.id, "")}">'
        f'<input type="radio" name="left" value="{card.id}" required {states.get(card.id, "")}>'
        f"{drawing.fraction(card.numerator, card.denominator)}"
        f"{bars(card.numerator, card.denominator)}</label>"
        for card in board.lefts
    )
    rights = (
        f'<button type="submit" class="card {looks.get(card.id, "")}" '
        f'name="right" value="{card.id}" {states.get(card.id, "")}>'
        f"{drawing.reduced(card.value)}{bars(*card.value.as_integer_ratio())}</button>"
        for card in board.rights
    )
    return {
        "lefts": mark_safe("".join(lefts)),
        "rights": mark_safe("".join(rights)),
        "lines": mark_safe("".join(lines)),
    }
