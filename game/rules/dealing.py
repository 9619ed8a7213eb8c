"""Dealing a board: first the cards that carry the decoys, then others that don't clash."""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import gcd
from random import Random

from . import tuning
from .board import Board, LeftCard, RightCard
from .difficulty import IMPROPER_SHARE, Tier, pairs_at, tier_of
from .mistakes import ON_EASY, ON_MIXED_NUMBERS, Mistake, Terms, explanations, results_of

LARGEST_WHOLE = 5
WHOLE_SHARE = 0.2
DEALS_PER_CHOICE = 200
DRAWS_PER_CARD = 12


class Form(Enum):
    PROPER = auto()
    MIXED = auto()
    WHOLE = auto()


def deal_board(difficulty: int, support: bool, wanted: Sequence[Mistake], rng: Random) -> Board:
    """Deal a board whose decoys show the first mistakes in `wanted`."""
    forms = _draw_forms(difficulty, support, wanted[0], rng)
    possible = [m for m in wanted if Form.MIXED in forms or m not in ON_MIXED_NUMBERS]
    while True:
        for mistakes in combinations(possible, 1 if support else 2):
            for _ in range(DEALS_PER_CHOICE):
                draft = _Draft(difficulty, forms, rng)
                if draft.complete(mistakes):
                    return draft.shuffled(support)


def _draw_forms(difficulty: int, support: bool, first: Mistake, rng: Random) -> list[Form]:
    """Settled before any value is drawn, so that dealing again can't skew the shares."""
    pairs = pairs_at(difficulty, support)
    expected = pairs * IMPROPER_SHARE[tier_of(difficulty)]
    # One draw rounds both counts, so a whole number comes with the larger count of improper
    # cards and leaves room for a mixed one. Only a support board can be too small for that.
    luck = rng.random()
    whole = int(expected * WHOLE_SHARE + luck)
    mixed = int(expected + luck) - whole
    if not mixed and first in ON_MIXED_NUMBERS:
        mixed, whole = 1, 0
    return [Form.MIXED] * mixed + [Form.WHOLE] * whole + [Form.PROPER] * (pairs - mixed - whole)


@cache
def _families(largest_denominator: int, form: Form) -> dict[Terms, list[Terms]]:
    """The reduced values of a form, by whole part and denominator."""
    if form is Form.WHOLE:
        return {(whole, 1): [(whole, 1)] for whole in range(2, LARGEST_WHOLE + 1)}
    return {
        (whole, bottom): [
            (whole * bottom + rest, bottom) for rest in range(1, bottom) if gcd(rest, bottom) == 1
        ]
        for whole in (range(1, LARGEST_WHOLE + 1) if form is Form.MIXED else [0])
        for bottom in range(2, largest_denominator + 1)
    }


@cache
def _values(largest_denominator: int, form: Form) -> list[Terms]:
    return [value for family in _families(largest_denominator, form).values() for value in family]


def _family_of(value: Terms) -> Terms:
    return value[0] // value[1], value[1]


class _Draft:
    """One try at a board. It is thrown away when it reaches a dead end."""

    def __init__(self, difficulty: int, forms: list[Form], rng: Random) -> None:
        self.difficulty = difficulty
        self.row = tuning.ROWS[difficulty]
        self.rng = rng
        self.unfilled = forms.copy()
        self.cards: dict[Terms, Terms] = {}  # By reduced value.
        self.decoys: dict[Terms, tuple[Terms, Mistake]] = {}  # To its card's value and mistake.

    def complete(self, mistakes: Sequence[Mistake]) -> bool:
        wants_twins = any(self.unfilled.count(form) > 1 for form in (Form.PROPER, Form.MIXED))
        choosiest_first = sorted(mistakes, key=lambda mistake: mistake not in ON_MIXED_NUMBERS)
        if not all(map(self._add_decoy, choosiest_first)):
            return False
        if not all(map(self._add_card, self.unfilled)):
            return False
        return not wants_twins or len(set(map(_family_of, self.cards))) < len(self.cards)

    def shuffled(self, support: bool) -> Board:
        count = 2 * len(self.cards) + len(self.decoys)
        ids = (f"{number:08x}" for number in self.rng.sample(range(16**8), count))
        lefts = {value: LeftCard(next(ids), *card) for value, card in self.cards.items()}
        rights = [RightCard(next(ids), Fraction(*value), lefts[value].id) for value in lefts]
        rights += [
            RightCard(next(ids), Fraction(*decoy), lefts[value].id, mistake)
            for decoy, (value, mistake) in self.decoys.items()
        ]
        # The ids are random, so their order is a shuffle that tells nothing they don't.
        return Board(
            self.difficulty,
            support,
            tuple(sorted(lefts.values(), key=lambda card: card.id)),
            tuple(sorted(rights, key=lambda card: card.id)),
        )

    def _add_decoy(self, mistake: Mistake) -> bool:
        if mistake in ON_MIXED_NUMBERS:
            form = Form.MIXED
        elif mistake in ON_EASY and Form.PROPER in self.unfilled:
            # On a proper fraction, a slip in reducing can't be a slip with the whole part.
            form = Form.PROPER
        else:
            form = self.rng.choice(self.unfilled)
        if form not in self.unfilled:
            # The board's only mixed number carries both decoys.
            return self._attach_decoy(mistake, *next(iter(self.cards.items())))
        for _ in range(DRAWS_PER_CARD):
            value = self.rng.choice(_values(self.row.largest_denominator, form))
            card = self._expand(value)
            if card and self._attach_decoy(mistake, value, card):
                self.cards[value] = card
                self.unfilled.remove(form)
                return True
        return False

    def _attach_decoy(self, mistake: Mistake, value: Terms, card: Terms) -> bool:
        others = [other for other in self.cards.values() if other != card]
        options = [
            decoy
            for decoy in results_of(mistake, card, self.row.largest_denominator)
            if self._looks_like_an_answer(decoy)
            and decoy != value
            and self._is_free(decoy)
            and explanations(card, decoy) == [mistake]
            and not any(explanations(other, decoy) for other in others)
        ]
        if options:
            self.decoys[self.rng.choice(options)] = (value, mistake)
        return bool(options)

    def _add_card(self, form: Form) -> bool:
        """Prefer the twin of a value that its denominator and whole part would give away."""
        families = _families(self.row.largest_denominator, form)
        dealt = [_family_of(value) for value in self.cards]
        twins = [v for key in dealt if dealt.count(key) == 1 for v in families.get(key, ())]
        self.rng.shuffle(twins)
        values = _values(self.row.largest_denominator, form)
        for _ in range(len(twins) + DRAWS_PER_CARD):
            value = twins.pop() if twins else self.rng.choice(values)
            if card := self._expand(value):
                self.cards[value] = card
                return True
        return False

    def _expand(self, value: Terms) -> Terms | None:
        """A left card for the value, unless it would clash with the board so far."""
        if not self._is_free(value):
            return None
        factor = self.rng.choice(self.row.factors)
        card = (value[0] * factor, value[1] * factor)
        return None if any(explanations(card, decoy) for decoy in self.decoys) else card

    def _is_free(self, value: Terms) -> bool:
        return value not in self.cards and value not in self.decoys

    def _looks_like_an_answer(self, decoy: Terms) -> bool:
        top, bottom = decoy
        largest_whole = 0 if tier_of(self.difficulty) is Tier.EASY else LARGEST_WHOLE
        return (
            bottom <= self.row.largest_denominator
            and top // bottom <= largest_whole
            and top != bottom
            and gcd(top, bottom) == 1
        )
