from dataclasses import replace

import pytest
from django.core.management import call_command

from classrooms.schools import create_school
from questions import editing
from questions.bank import built_in
from questions.models import Question, Source
from tests.factories import ClassroomFactory
from tests.questions.helpers import add_question, entry, own_questions

PIZZA = built_in()["en-pizza"]


@pytest.mark.django_db
def test_a_new_school_has_the_bank_as_rows_of_its_own():
    school = create_school(slug="new", name="New", language="da", admin="new-head").school
    assert school.questions.order_by("pk").entries() == list(built_in().values())
    assert {question.source for question in school.questions.all()} == {Source.BUILT_IN}


def test_an_upgrade_refreshes_what_is_unedited_and_adds_what_is_new(
    school, outsider, classroom, monkeypatch
):
    editing.add_built_in(outsider.school)
    editing.save_questions(school=outsider.school, entries=[replace(PIZZA, text="Theirs?")])
    school.questions.filter(key=PIZZA.key).update(is_on=False)
    picked = school.questions.filter(key__in=["en-top-name", "en-largest"])
    editing.give_to_class(classroom=classroom, questions=picked, only=True)
    corrected, new = replace(PIZZA, wrong=("1/8", "1/3")), entry("New?", key="en-new")
    bank = {**built_in(), PIZZA.key: corrected, new.key: new}
    monkeypatch.setattr(editing, "built_in", lambda: bank)

    call_command("prepare_database")

    ours, theirs = school.questions.get(key=PIZZA.key), outsider.school.questions.get(key=PIZZA.key)
    assert (ours.entry, ours.is_on, ours.source) == (corrected, False, Source.BUILT_IN)
    assert theirs.entry == replace(PIZZA, text="Theirs?")
    assert Question.objects.filter(key=new.key).entries() == [new, new]
    assert Question.objects.asked_in(classroom).count() == 2
    assert Question.objects.asked_in(ClassroomFactory(school=school)).filter(key=new.key).exists()


def test_a_start_with_nothing_to_refresh_only_reads(school, django_assert_max_num_queries):
    with django_assert_max_num_queries(2):
        editing.refresh_built_in()


def test_adding_the_same_question_again_gives_the_same_row(school):
    assert add_question(school) == add_question(school)
    assert own_questions().count() == 1


def test_a_reworded_question_is_not_overwritten_by_its_first_wording(school):
    first = add_question(school)
    editing.save_questions(school=school, entries=[replace(first, text="Reworded?")])
    add_question(school)
    assert [question.text for question in own_questions()] == ["Reworded?", first.text]
