"""The cards of one round."""

from dataclasses import dataclass
from fractions import Fraction

from .mistakes import Mistake


@dataclass(frozen=True, slots=True)
class LeftCard:
    id: str
    numerator: int
    denominator: int

    @property
    def value(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


@dataclass(frozen=True, slots=True)
class RightCard:
    """An answer to the card `left_id`: its value, or the decoy that `mistake` makes of it.

    Only `id` and `value` may reach a page.
    """

    id: str
    value: Fraction
    left_id: str
    mistake: Mistake | None = None


@dataclass(frozen=True, slots=True)
class Board:
    difficulty: int
    support: bool
    lefts: tuple[LeftCard, ...]
    rights: tuple[RightCard, ...]

    @property
    def decoys(self) -> tuple[RightCard, ...]:
        return tuple(card for card in self.rights if card.mistake)

    def left(self, card_id: str) -> LeftCard | None:
        return next((card for card in self.lefts if card.id == card_id), None)

    def right(self, card_id: str) -> RightCard | None:
        return next((card for card in self.rights if card.id == card_id), None)

    def answer_to(self, left_id: str) -> RightCard:
        return next(card for card in self.rights if card.left_id == left_id and not card.mistake)


def mixed_parts(value: Fraction) -> tuple[int, int, int]:
    """Whole part, numerator and denominator: 17/5 is (3, 2, 5), 3 is (3, 0, 1), 2/7 (0, 2, 7)."""
    whole, rest = divmod(value.numerator, value.denominator)
    return whole, rest, value.denominator
