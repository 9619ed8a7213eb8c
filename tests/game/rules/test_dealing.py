from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import gcd
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import Mistake, level_of, mixed_parts, tier_of
from game.rules.dealing import deal_board
from game.rules.mistakes import explanations, mistakes_in
from game.rules.tuning import ROWS

every_difficulty = pytest.mark.parametrize("difficulty", range(1, 11))


def random_board(difficulty, rng, support=False):
    mistakes = mistakes_in(tier_of(difficulty))
    return deal_board(difficulty, support, rng.sample(mistakes, len(mistakes)), rng)


@cache
def boards(difficulty):
    rng = Random(difficulty)
    return [random_board(difficulty, rng) for _ in range(300)]


def oracle(top, bottom):
    """Every (mistake, result as written) of a card, by brute force and without the rules' code."""
    tops = [top // by for by in range(2, top + 1) if top % by == 0]
    bottoms = [bottom // by for by in range(2, bottom + 1) if bottom % by == 0]
    made = {("one_side", (a, bottom)) for a in tops} | {("one_side", (top, b)) for b in bottoms}
    made |= {("subtracts", (top - n, bottom - n)) for n in range(1, min(top, bottom))}
    made |= {("different_divisors", (a, b)) for a in tops for b in bottoms if top / a != bottom / b}
    value = Fraction(top, bottom)
    made.add(("turns_over", (1 / value).as_integer_ratio()))
    whole, part, size = int(value), value % 1, value.denominator
    if whole and part:
        made.add(("drops_whole", part.as_integer_ratio()))
        made.add(("missing_part", (whole + 1 - part).as_integer_ratio()))
        if whole < size:
            made.add(("swaps_parts", (part.numerator * size + whole, size)))
    return made


@pytest.mark.parametrize(
    ("value", "parts"),
    [(Fraction(17, 5), (3, 2, 5)), (Fraction(9, 3), (3, 0, 1)), (Fraction(2, 7), (0, 2, 7))],
)
def test_a_value_splits_into_whole_part_and_fraction(value, parts):
    assert mixed_parts(value) == parts


def test_difficulties_have_their_tiers_and_levels():
    assert [tier_of(d) for d in range(1, 11)] == ["easy"] * 3 + ["medium"] * 3 + ["hard"] * 4
    assert [level_of(d) for d in range(1, 11)] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4]


@pytest.mark.parametrize(
    ("card", "answer", "mistake"),
    [
        ((6, 8), (3, 8), Mistake.ONE_SIDE),
        ((6, 8), (5, 7), Mistake.SUBTRACTS),
        ((12, 18), (4, 9), Mistake.DIFFERENT_DIVISORS),
        ((15, 6), (2, 5), Mistake.TURNS_OVER),
        ((34, 10), (13, 5), Mistake.SWAPS_PARTS),
        ((34, 10), (18, 5), Mistake.MISSING_PART),
    ],
)
def test_a_wrong_answer_is_explained_by_its_mistake(card, answer, mistake):
    assert explanations(card, answer) == [mistake]


def test_an_answer_can_have_two_explanations():
    assert explanations((34, 10), (2, 5)) == [Mistake.DROPS_WHOLE, Mistake.DIFFERENT_DIVISORS]


@every_difficulty
@given(seed=st.integers(0, 2**32), support=st.booleans())
def test_every_board_is_valid(difficulty, seed, support):
    board = random_board(difficulty, Random(seed), support)
    row = ROWS[difficulty]

    assert (len(board.lefts), len(board.decoys)) == ((3, 1) if support else (row.pairs, 2))
    assert len({card.value for card in board.rights}) == len(board.lefts) + len(board.decoys)
    assert len({card.id for card in board.lefts + board.rights}) == len(board.lefts + board.rights)
    for card in board.lefts:
        assert gcd(card.numerator, card.denominator) in row.factors
        assert board.answer_to(card.id).value == Fraction(card.numerator, card.denominator)
    for card in board.rights:
        assert 0 < card.value < (1 if difficulty <= 3 else 6)
        assert card.value != 1
        assert card.value.denominator <= row.largest_denominator


@every_difficulty
def test_exactly_one_mistake_on_exactly_one_card_explains_a_decoy(difficulty):
    for board in boards(difficulty):
        made = {left.id: oracle(left.numerator, left.denominator) for left in board.lefts}
        for decoy in board.decoys:
            assert [
                (left_id, name)
                for left_id, results in made.items()
                for name, result in results
                if result == decoy.value.as_integer_ratio()
            ] == [(decoy.left_id, decoy.mistake)]


@every_difficulty
def test_any_two_mistakes_of_the_tier_can_be_dealt_together(difficulty):
    mistakes, rng = mistakes_in(tier_of(difficulty)), Random(1)
    assert len(mistakes) == (3 if difficulty <= 3 else 7)
    for pair in combinations(mistakes, 2):
        wanted = [*pair, *(mistake for mistake in mistakes if mistake not in pair)]
        board = deal_board(difficulty, False, wanted, rng)
        assert {card.mistake for card in board.decoys} == set(pair)


@every_difficulty
def test_the_improper_share_is_the_tiers(difficulty):
    values = [card.value for board in boards(difficulty) for card in board.lefts]
    improper = [value for value in values if value > 1]

    if difficulty <= 3:
        assert improper == []
    else:
        share = 0.3 if difficulty <= 6 else 0.6
        assert len(improper) / len(values) == pytest.approx(share, abs=0.02)
        whole = sum(value.denominator == 1 for value in improper)
        assert whole / len(improper) == pytest.approx(0.2, abs=0.04)


@every_difficulty
def test_denominator_and_whole_part_alone_never_solve_a_board(difficulty):
    for board in boards(difficulty):
        looks = {(int(card.value), card.value.denominator) for card in board.lefts}
        assert len(looks) < len(board.lefts)


def test_neither_place_nor_id_gives_a_card_away():
    sample = boards(1) + boards(2) + boards(3)
    decoy_places = Counter(b.rights.index(card) for b in sample for card in b.decoys)
    answer_places = Counter(b.rights.index(b.answer_to(b.lefts[0].id)) for b in sample)
    host_places = Counter(b.lefts.index(b.left(c.left_id)) for b in sample for c in b.decoys)

    for places, size in ((decoy_places, 6), (answer_places, 6), (host_places, 4)):
        shares = [places[place] / places.total() for place in range(size)]
        assert shares == pytest.approx([1 / size] * size, abs=0.04)
    assert {len(card.id) for board in sample for card in board.lefts + board.rights} == {8}
