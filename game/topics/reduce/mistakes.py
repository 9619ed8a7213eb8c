"""The named mistakes, and what each makes of a fraction.

Fractions are (numerator, denominator) pairs here, because 6/8 and 3/4 must stay apart.
"""

from enum import StrEnum
from math import gcd

Terms = tuple[int, int]


class Slip(StrEnum):
    """The keys of the topic's mistakes."""

    ONE_SIDE = "one_side"
    SUBTRACTS = "subtracts"
    DIFFERENT_DIVISORS = "different_divisors"
    TURNS_OVER = "turns_over"
    SWAPS_PARTS = "swaps_parts"
    MISSING_PART = "missing_part"
    DROPS_WHOLE = "drops_whole"


ON_EASY = (Slip.ONE_SIDE, Slip.SUBTRACTS, Slip.DIFFERENT_DIVISORS)
ON_MIXED_NUMBERS = (Slip.SWAPS_PARTS, Slip.MISSING_PART, Slip.DROPS_WHOLE)


def slips_at(difficulty: int) -> tuple[Slip, ...]:
    return ON_EASY if difficulty <= 3 else tuple(Slip)


def results_of(mistake: Slip, card: Terms, largest_denominator: int) -> list[Terms]:
    """What a pupil who makes the mistake is likely to write for the card, as it stands."""
    top, bottom = card
    bottoms = range(min(bottom - 1, largest_denominator), 0, -1)
    match mistake:
        case Slip.ONE_SIDE:
            common = _divisors(gcd(top, bottom))
            return [(top // by, bottom) for by in common] + [(top, bottom // by) for by in common]
        case Slip.SUBTRACTS:
            # Of the many numbers that could be subtracted, a pupil takes a small one.
            return [(top - bottom + b, b) for b in bottoms[:4] if top - bottom + b > 0]
        case Slip.DIFFERENT_DIVISORS:
            tops = [top // by for by in _divisors(top)]
            return [
                (a, b) for b in bottoms if bottom % b == 0 for a in tops if a * bottom != b * top
            ]
        case _:
            result = _after_reducing(card).get(mistake)
            return [result] if result else []


def explanations(card: Terms, answer: Terms) -> list[Slip]:
    """Every mistake that could turn the card into this wrong answer, however unlikely."""
    (top, bottom), (a, b) = card, answer
    found = [mistake for mistake, result in _after_reducing(card).items() if result == answer]
    if top - a == bottom - b > 0:
        found.append(Slip.SUBTRACTS)
    if top % a == 0 and bottom % b == 0 and top // a != bottom // b:
        found.append(Slip.ONE_SIDE if a == top or b == bottom else Slip.DIFFERENT_DIVISORS)
    return found


def _after_reducing(card: Terms) -> dict[Slip, Terms]:
    """The mistakes of a pupil who reduces correctly, and then writes the result wrongly."""
    factor = gcd(*card)
    top, bottom = card[0] // factor, card[1] // factor
    whole, rest = divmod(top, bottom)
    results = {Slip.TURNS_OVER: (bottom, top)}
    if whole and rest:
        results[Slip.MISSING_PART] = (whole * bottom + bottom - rest, bottom)
        results[Slip.DROPS_WHOLE] = (rest, bottom)
        if whole < bottom:
            results[Slip.SWAPS_PARTS] = (rest * bottom + whole, bottom)
    return results


def _divisors(number: int) -> list[int]:
    """The number's divisors from 2 to 12, which a times table holds, and the number itself."""
    return [by for by in (*range(2, min(number, 13)), number) if by > 1 and number % by == 0]
