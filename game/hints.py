"""What a pupil is told after a miss."""

from dataclasses import dataclass
from math import ceil, gcd

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from game.rules import LeftCard, Mistake, Outcome, mixed_parts
from questions import drawing
from questions.terms import Term

# None of them gives the answer away: the second try is still worth the full points.
HINTS = {
    Mistake.ONE_SIDE: _(
        "Only one of the numbers got smaller. Divide the top and the bottom by the same number."
    ),
    Mistake.SUBTRACTS: _(
        "Taking the same number away changes the size. Divide the top and the bottom instead."
    ),
    Mistake.DIFFERENT_DIVISORS: _(
        "The top and the bottom were divided by different numbers. Use the same number for both."
    ),
    Mistake.TURNS_OVER: _("That one is upside down. The top number stays on top when you reduce."),
    Mistake.SWAPS_PARTS: _(
        "The wholes and the leftover parts swapped places. Count the full bars first."
    ),
    Mistake.MISSING_PART: _(
        "The wholes are right! In the last bar, count the filled parts, not the empty ones."
    ),
    Mistake.DROPS_WHOLE: _("That is just the leftover part. The full bars count too."),
}
PROPER_HINT = _("They are not the same size. Which number goes into both the top and the bottom?")
IMPROPER_HINT = _("They are not the same size. How many wholes can you make? Is anything left?")

# The term that the round's bonus question should be about.
RELATED_TERM = {
    Mistake.ONE_SIDE: Term.REDUCE,
    Mistake.SUBTRACTS: Term.EQUIVALENT,
    Mistake.DIFFERENT_DIVISORS: Term.REDUCE,
    Mistake.TURNS_OVER: Term.NUMERATOR,
    Mistake.SWAPS_PARTS: Term.MIXED_NUMBER,
    Mistake.MISSING_PART: Term.MIXED_NUMBER,
    Mistake.DROPS_WHOLE: Term.IMPROPER,
}


@dataclass(frozen=True)
class Hint:
    """The two cards of a miss, each beside its bars, drawn to one scale."""

    text: object
    pictures: list[tuple[SafeString, SafeString]]


def hint_for(miss: Outcome) -> Hint:
    card, picked = miss.left, miss.right.value
    wholes = ceil(max(card.value, picked))
    general = IMPROPER_HINT if card.value > 1 else PROPER_HINT
    return Hint(
        HINTS[miss.mistake] if miss.mistake else general,
        [
            (
                drawing.fraction(card.numerator, card.denominator),
                drawing.bars(card.numerator, card.denominator, wholes=wholes),
            ),
            (drawing.reduced(picked), drawing.bars(*picked.as_integer_ratio(), wholes=wholes)),
        ],
    )


@dataclass(frozen=True)
class Solution:
    """The numbers of a worked solution: `top` over `bottom` is the card in lowest terms."""

    card: LeftCard
    divisor: int
    top: int
    bottom: int
    whole: int
    remainder: int


def solution_for(card: LeftCard) -> Solution:
    whole, remainder, bottom = mixed_parts(card.value)
    divisor = gcd(card.numerator, card.denominator)
    return Solution(card, divisor, card.value.numerator, bottom, whole, remainder)
