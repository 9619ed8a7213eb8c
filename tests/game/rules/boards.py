"""A fixed board with readable ids, and a way to play it."""

from fractions import Fraction

from game.rules import Attempt, Board, LeftCard, Mistake, RightCard, play

START = 1_000_000.0
CARDS = {"a": (6, 8), "b": (2, 4), "c": (4, 6), "d": (3, 15), "e": (34, 10)}
PERFECT = "aA bB cC dD eE"


def dealt(difficulty=4, target=42.0):
    """Left cards a to e, their answers A to E, a's decoy X and e's decoy Y."""
    lefts = tuple(LeftCard(name, *terms) for name, terms in CARDS.items())
    rights = (
        *(RightCard(card.id.upper(), card.value, card.id) for card in lefts),
        RightCard("X", Fraction(3, 8), "a", Mistake.ONE_SIDE),
        RightCard("Y", Fraction(2, 5), "e", Mistake.DROPS_WHOLE),
    )
    return Attempt(Board(difficulty, False, lefts, rights), target, START, START)


def after(moves, seconds=4.0, attempt=None):
    """Play moves such as "aX aA", each `seconds` after the last one and its pause."""
    attempt = attempt or dealt()
    for left, right in moves.split():
        now = attempt.moved_at + attempt.wait(attempt.moved_at) + seconds
        attempt, _ = play(attempt, left, right, now)
    return attempt
