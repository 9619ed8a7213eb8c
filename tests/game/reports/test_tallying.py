from collections import Counter
from datetime import UTC, date, datetime

import pytest
from django.db.models import Sum

from game.reports.figures import Accuracy, Figures, Skill, skill_of
from game.rules import LeftCard

from .minds import plays


@pytest.mark.parametrize(
    ("card", "skill"),
    [((15, 20), "small"), ((18, 24), "large"), ((9, 3), "whole"), ((34, 10), "mixed")],
)
def test_a_card_practises_one_skill(card, skill):
    assert skill_of(LeftCard("a", *card)) == skill


@pytest.mark.parametrize(
    ("right", "tries", "band"),
    [(4, 4, ""), (17, 20, "secure"), (16, 20, "fair"), (13, 20, "fair"), (12, 20, "weak")],
)
def test_accuracy_is_judged_only_on_enough_tries(right, tries, band):
    assert Accuracy(right, tries).band == band


def test_a_days_tally_equals_the_moves_rounds_and_answers(add):
    pupil = plays(add("Ada", lowest_difficulty=8), 6, misses=1)
    plays(pupil, 2, knows=False)

    figures = Figures([pupil.tallies.values().get()])

    first_tries = [
        (skill_of(LeftCard("", move.numerator, move.denominator)), move.correct)
        for move in pupil.moves.filter(first_try=True)
    ]
    tries = Counter(skill for skill, _ in first_tries)
    right = Counter(skill for skill, correct in first_tries if correct)
    expected = {skill: Accuracy(right[skill], count) for skill, count in tries.items()}
    assert figures.skills == {**expected, Skill.TERMS: Accuracy(6, 8)}
    sums = pupil.rounds.aggregate(Sum("seconds"), Sum("pairs"), Sum("difficulty"))
    assert figures.pace == pytest.approx(sums["seconds__sum"] / sums["pairs__sum"])
    assert (figures.rounds, figures.difficulty) == (8, sums["difficulty__sum"] / 8)


def test_a_guessed_round_counts_for_neither_skills_nor_time(pupil):
    figures = Figures(plays(pupil, 2, misses=3, seconds=0.5).tallies.values())

    assert (figures.guessed_rounds, figures.accuracy.tries, figures.pace) == (2, 0, None)


def test_a_left_round_counts_for_skills_but_not_for_time(pupil):
    figures = Figures(plays(pupil, 1, seconds=301).tallies.values())

    assert (figures.accuracy, figures.pace) == (Accuracy(4, 4), None)


def test_the_day_is_the_schools(pupil, school, time_machine):
    school.time_zone = "Europe/Copenhagen"
    time_machine.move_to(datetime(2026, 10, 14, 22, 30, tzinfo=UTC))

    assert plays(pupil, 1).tallies.get().day == date(2026, 10, 15)
