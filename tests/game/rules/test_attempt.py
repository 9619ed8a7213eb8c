import pytest

from game.rules import Mistake, play

from .boards import PERFECT, START, after, dealt


def test_a_match_closes_both_cards():
    attempt, outcome = play(dealt(), "a", "A", START + 5)

    assert (outcome.correct, outcome.first_try, outcome.seconds) == (True, True, 5)
    assert (attempt.matched, attempt.closed, attempt.done) == ({"a": "A"}, {"a", "A"}, False)


@pytest.mark.parametrize(("right", "mistake"), [("X", Mistake.ONE_SIDE), ("Y", None), ("B", None)])
def test_only_a_cards_own_decoy_names_a_mistake(right, mistake):
    attempt, outcome = play(dealt(), "a", right, START + 5)

    assert (outcome.correct, outcome.mistake, outcome.show_solution) == (False, mistake, False)
    assert attempt.closed == set()


def test_a_second_miss_shows_the_solution_and_closes_the_card_and_its_answer():
    attempt = after("aX aB")

    assert attempt.moves[-1].show_solution
    assert (attempt.shown, attempt.matched, attempt.closed) == ({"a": "A"}, {}, {"a", "A"})


def test_a_pupil_who_misses_everything_still_finishes():
    attempt = after("aX aX bX bX cX cX dX dX eX eX")

    assert (attempt.done, attempt.misses, attempt.wait(attempt.moved_at)) == (True, 10, 0)


@pytest.mark.parametrize("cards", [("a", "B"), ("b", "A"), ("z", "B"), ("b", ""), ("B", "b")])
def test_a_closed_or_unknown_card_is_not_counted(cards):
    assert play(after("aA"), *cards, START + 60) is None


def test_hints_stay_longer_from_the_second_miss():
    misses = ["aX", "bX", "cX", "dX", "eX"]
    attempts = [after(" ".join(misses[:count])) for count in range(1, 6)]

    assert [attempt.wait(attempt.moved_at) for attempt in attempts] == [0, 3, 6, 9, 9]


def test_a_move_counts_only_after_the_pause_which_is_not_part_of_its_time():
    attempt = after("aX bX")

    assert play(attempt, "a", "A", attempt.moved_at + 2.9) is None
    assert play(attempt, "a", "A", attempt.moved_at + 4)[1].seconds == 1


@pytest.mark.parametrize(("seconds", "left"), [(299, False), (300, True)])
def test_five_minutes_without_a_move_leave_the_round(seconds, left):
    assert after(PERFECT, seconds).left is left


def test_a_clock_set_back_ends_the_pause_and_leaves_the_round_untimed():
    attempt, outcome = play(after("aX bX"), "a", "A", START - 3600)

    assert (outcome.seconds, attempt.left) == (0, True)
    assert after("cX", attempt=attempt).wait(START - 3596) == 6


def test_moves_saved_slightly_out_of_order_keep_the_round_timed():
    attempt, outcome = play(after("aA"), "b", "B", START + 3.9)

    assert (outcome.seconds, attempt.left, attempt.moved_at) == (0, False, START + 4)
