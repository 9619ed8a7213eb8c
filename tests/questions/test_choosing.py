import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from classrooms.tenancy import in_school
from game.playing.notes import RoundNotes
from questions.bank import built_in
from questions.choosing import RETURN_AFTER, Asked, ask, remember
from questions.editing import add_built_in, delete_questions, give_to_class, save_questions
from questions.models import Question
from questions.terms import LATER_TERMS
from tests.factories import ClassroomFactory, PupilFactory
from tests.questions.helpers import add_question, entry

FIRST = {k: e for k, e in built_in().items() if e.language == "en" and e.term not in LATER_TERMS}
EASY = {key for key, e in FIRST.items() if e.tier == 1}


def play(pupil, rounds, *, first=1, tier=1, missed=(), terms=()):
    """The keys asked in that many rounds, answered right but for the rounds in `missed`."""
    rng, keys = Random(first), []
    with in_school(pupil.school):
        for number in range(first, first + rounds):
            asked = ask(pupil=pupil, tier=tier, round_number=number, prefer_terms=terms, rng=rng)
            remember(pupil=pupil, asked=asked, correct=number not in missed, round_number=number)
            keys.append(asked.key)
    return keys


def only_own_questions(classroom, count, **fields):
    entries = [entry(f"Question {number}?", **fields) for number in range(count)]
    keys = [saved.key for saved in save_questions(school=classroom.school, entries=entries)]
    give_to_class(classroom=classroom, questions=Question.objects.filter(key__in=keys), only=True)
    return keys


def switch_off(school, keys):
    assert school.questions.filter(key__in=keys).update(is_on=False)


def test_every_question_of_the_tier_comes_once_before_any_comes_again(pupil):
    assert set(play(pupil, len(EASY))) == EASY


def test_a_higher_tier_adds_questions_and_keeps_the_easy_ones(pupil):
    up_to_medium = {key for key, e in FIRST.items() if e.tier <= 2}
    assert set(play(pupil, len(up_to_medium), tier=2)) == up_to_medium


def test_questions_are_in_the_language_of_the_class(school):
    add_question(school)
    pupil = PupilFactory(classroom=ClassroomFactory(school=school, own_language="sv"))
    assert {key[:3] for key in play(pupil, 35)} == {"sv-"}


@pytest.mark.parametrize("count", [0, 1, 2, 3])
@pytest.mark.parametrize("missed", [(), range(100), range(0, 100, 2)])
@pytest.mark.any_database
def test_no_question_comes_twice_in_a_row(pupil, count, missed):
    only_own_questions(pupil.classroom, count)
    assert all(one != other for one, other in pairwise(play(pupil, 35, missed=missed)))


def test_no_question_comes_twice_in_a_row_when_the_round_count_starts_again(pupil):
    only_own_questions(pupil.classroom, 2)
    keys = play(pupil, 3, first=50, missed=range(99)) + play(pupil, 3, missed=range(99))
    assert keys == keys[:2] * 3


def test_a_missed_question_returns_until_it_is_answered_right(pupil):
    keys = play(pupil, 20, missed={1, 1 + RETURN_AFTER})
    assert [i for i, key in enumerate(keys) if key == keys[0]] == [0, 3, 6]


def test_a_missed_question_that_was_switched_off_does_not_return(pupil):
    missed = play(pupil, 1, missed={1})
    switch_off(pupil.school, missed)
    assert set(play(pupil, 30, first=2)) == EASY - set(missed)


def test_a_preferred_term_comes_first_but_does_not_crowd_out_the_unseen(pupil):
    on_term = {key for key in EASY if built_in()[key].term == "reduce"}
    keys = play(pupil, len(EASY), terms=["reduce"])
    assert (set(keys[: len(on_term)]), set(keys)) == (on_term, EASY)
    assert set(play(pupil, len(on_term), first=100, terms=["reduce"])) == on_term


def terms_of(keys):
    return [built_in()[key].term for key in keys]


def test_preferred_terms_come_in_their_order(pupil):
    asked = terms_of(play(pupil, 4, terms=["percent", "sum"]))
    assert asked == ["percent", "percent", "sum", "sum"]


def test_a_later_term_waits_until_a_round_has_brought_it_up(pupil):
    assert not LATER_TERMS & set(terms_of(play(pupil, 70, tier=3)))
    play(pupil, 1, first=71, tier=3, terms=["percent"])
    assert LATER_TERMS & set(terms_of(play(pupil, 10, first=72, tier=3))) == {"percent"}


def test_the_schools_own_question_on_a_later_term_does_not_wait(pupil):
    assert add_question(pupil.school, term="percent").key in play(pupil, len(EASY) + 1)


def test_a_class_gets_only_what_is_switched_on_for_it(pupil):
    keys = only_own_questions(pupil.classroom, 2)
    neighbour = PupilFactory(classroom=ClassroomFactory(school=pupil.school))
    assert set(play(pupil, 10)) == set(keys)
    assert set(play(neighbour, len(EASY) + 2)) == EASY | set(keys)


def test_a_new_question_reaches_every_class_but_a_hand_picked_one(pupil):
    keys, new = only_own_questions(pupil.classroom, 2), add_question(pupil.school)
    neighbour = PupilFactory(classroom=ClassroomFactory(school=pupil.school))
    assert set(play(pupil, 10)) == set(keys)
    assert new.key in play(neighbour, len(EASY) + 3)


def test_a_few_hand_picked_questions_on_later_terms_do_not_wait(pupil):
    keys = {"en-percent-half", "en-pizza", "en-top-name"}
    picked = Question.objects.filter(key__in=keys)
    give_to_class(classroom=pupil.classroom, questions=picked, only=True)
    assert set(play(pupil, 3)) == keys


def test_the_bank_fills_up_a_class_with_one_question_but_not_with_what_the_school_refused(pupil):
    keys = only_own_questions(pupil.classroom, 1)
    switch_off(pupil.school, ["en-pizza"])
    assert set(play(pupil, 40)) == EASY - {"en-pizza"} | set(keys)


def test_the_bank_fills_up_when_all_of_a_classs_questions_are_too_hard(pupil):
    only_own_questions(pupil.classroom, 3, tier=3)
    assert set(play(pupil, 30)) == EASY


def test_the_bank_fills_up_even_when_the_school_has_switched_all_of_it_off(pupil):
    switch_off(pupil.school, built_in())
    assert set(play(pupil, 30)) == EASY


def test_the_bank_fills_up_even_when_the_school_has_made_all_of_it_hard(pupil):
    save_questions(school=pupil.school, entries=[replace(e, tier=3) for e in built_in().values()])
    assert set(play(pupil, 30)) == EASY


def test_another_schools_questions_and_switches_change_nothing(pupil, outsider):
    add_built_in(outsider.school)
    add_question(outsider.school)
    switch_off(outsider.school, ["en-pizza"])
    add_question(pupil.school, language="da")
    assert set(play(pupil, 35)) == EASY


def test_the_right_answer_stands_equally_often_in_each_place_among_any_two_wrong_ones():
    rng = Random(1)
    deals = [Asked.deal(entry(wrong=["1", "2", "3"]), rng) for _ in range(900)]
    assert {asked.options[asked.right] for asked in deals} == {"4"}
    assert len({asked.options for asked in deals}) == 18
    assert all(250 < count < 350 for count in Counter(asked.right for asked in deals).values())


def test_a_question_on_screen_can_be_stored_and_answered_after_it_is_deleted(pupil):
    keys = only_own_questions(pupil.classroom, 2)
    asked = ask(pupil=pupil, tier=1, round_number=1, rng=Random(1))
    stored = json.dumps(RoundNotes(asked=asked).dump())
    delete_questions(Question.objects.filter(key__in=keys))
    assert RoundNotes.load(json.loads(stored)).asked == asked
    remember(pupil=pupil, asked=asked, correct=False, round_number=1)
    assert set(play(pupil, 10, first=2)) <= EASY


def test_a_round_takes_four_queries_with_thousands_of_questions(
    pupil, django_assert_max_num_queries
):
    only_own_questions(pupil.classroom, 2000)
    play(pupil, 1)
    with django_assert_max_num_queries(4):
        play(pupil, 1, first=2)
