from dataclasses import asdict, replace

import pytest

from questions.bank import built_in
from questions.catalogue import catalogue_of
from questions.editing import switch_questions
from questions.models import Question
from tests.questions.helpers import add_question, entry

PIZZA = built_in()["en-pizza"]


def typed(question=None, **changes):
    question = question or entry()
    return {**asdict(question), "wrong": "\r\n".join(question.wrong), **changes}


def test_a_new_question_belongs_to_the_teachers_school(client, url, school, outsider):
    data = typed(term="gcd", tier=2, explanation="Why.", school=outsider.school_id, key="en-pizza")
    assert client.post(f"{url}add/", data).url == url
    row = Question.objects.get()
    assert (row.school, row.key[:4]) == (school, "own-")
    expected = entry(term="gcd", tier=2, explanation="Why.", key=row.key)
    assert catalogue_of(school.pk).entries[row.key] == expected


@pytest.mark.parametrize(
    ("field", "bad", "message"),
    [
        ("wrong", "2\n 2", "The question needs at least two different wrong answers."),
        ("wrong", "2\n4\n6", "The right answer can't also be one of the wrong answers."),
        ("right", "", "This field is required."),
        ("text", "x" * 501, "The question can be at most 500 characters long."),
        ("text", "a\x00", "Null characters are not allowed."),
        ("tier", "9", "Select a valid choice. 9 is not one of the available choices."),
    ],
)
def test_a_fault_is_shown_beside_its_field_and_nothing_is_lost(client, url, field, bad, message):
    page = client.post(f"{url}add/", typed(explanation="Kept as typed", **{field: bad}))
    assert page.context["form"].errors == {field: [message]}
    assert f'id="id_{field}_error"' in page.text
    assert "Kept as typed" in page.text
    assert not Question.objects.exists()


def test_saving_twice_makes_one_question(client, url):
    client.post(f"{url}add/", typed())
    again = client.post(f"{url}add/", typed(text="WHAT is half of 8?"))
    assert list(again.context["form"].errors) == ["text"]
    assert Question.objects.count() == 1


def test_add_another_keeps_the_language(client, url):
    page = client.post(f"{url}add/", typed(language="sv", another=""), follow=True)
    form = page.context["form"]
    assert (form["language"].value(), form["text"].value()) == ("sv", "")


def test_a_preview_stacks_fractions_and_saves_nothing(client, url):
    page = client.post(f"{url}add/", typed(text="Is 5/7 big?", preview="")).text
    assert "<mfrac><mn>5</mn><mn>7</mn></mfrac>" in page
    assert page.count('name="choice"') == 3
    assert not Question.objects.exists()


@pytest.mark.parametrize(("term", "pictures"), [("", 0), ("gcd", 1)])
def test_a_preview_shows_the_picture_of_its_term(client, url, term, pictures):
    assert client.post(f"{url}add/", typed(term=term, preview="")).text.count("<figure") == pictures


def test_markup_in_a_question_stays_text_on_every_page(client, url, class_url):
    bold = "<b>Bo</b>"
    data = typed(PIZZA, text=bold, right=f"{bold}1", wrong=f"{bold}2\n{bold}3", explanation=bold)
    client.post(f"{url}add/", data)
    own = Question.objects.get().key
    client.post(f"{url}en-pizza/edit/", {**data, "text": f"{bold}?"})
    pages = ["", f"{own}/edit/", f"{own}/delete/", "en-pizza/reset/"]
    for address in [class_url, *(url + page for page in pages)]:
        text = client.get(address).text
        assert "&lt;b&gt;Bo" in text
        assert bold not in text


def test_editing_keeps_the_key_and_the_switch(client, url, school):
    own = add_question(school)
    switch_questions(school=school, keys=[own.key], on=False)
    client.post(f"{url}{own.key}/edit/", typed(right="four"))
    catalogue = catalogue_of(school.pk)
    assert (catalogue.entries[own.key], catalogue.off()) == (replace(own, right="four"), {own.key})


def test_a_built_in_question_changes_for_one_school_until_reset(client, url, school, outsider):
    client.post(f"{url}en-pizza/edit/", typed(PIZZA, text="Pie?", language="da"))
    add_question(outsider.school)
    assert catalogue_of(outsider.school_id).entries["en-pizza"] == PIZZA
    assert PIZZA.text in client.get(f"{url}en-pizza/reset/").text
    assert catalogue_of(school.pk).entries["en-pizza"] == replace(PIZZA, text="Pie?")
    client.post(f"{url}en-pizza/reset/")
    assert catalogue_of(school.pk).entries["en-pizza"] == PIZZA


def test_a_built_in_question_saved_with_its_own_words_follows_the_bank_again(client, url):
    client.post(f"{url}en-pizza/edit/", typed(PIZZA, text="Pie?"))
    client.post(f"{url}en-pizza/edit/", typed(PIZZA))
    assert not Question.objects.exists()


def test_only_the_schools_own_question_is_deleted_and_only_when_confirmed(client, url, school):
    own = add_question(school)
    client.get(f"{url}{own.key}/delete/", {"confirmed": 1})
    assert client.post(f"{url}{own.key}/reset/").status_code == 404
    assert Question.objects.count() == 1
    client.post(f"{url}{own.key}/delete/", {"confirmed": 1})
    assert not Question.objects.exists()
    refusal = client.post(f"{url}en-pizza/delete/", {"confirmed": 1}, follow=True)
    assert "Switch them off instead." in refusal.text


@pytest.mark.parametrize("back", ["https://example.org/admin/", "//example.org", "/admin/\n"])
def test_saving_never_leads_off_the_site(client, url, back):
    assert client.post(f"{url}add/", typed(), query_params={"back": back}).url.startswith("/admin/")


def test_saving_leads_back_to_the_filtered_list(client, url):
    back = f"{url}?q=half&page=2"
    assert client.post(f"{url}add/", typed(), query_params={"back": back}).url == back


@pytest.mark.parametrize("page", ["edit", "delete", "reset"])
def test_another_schools_question_is_not_found_under_either_school(client, url, outsider, page):
    theirs = add_question(outsider.school, "MARKER?")
    their_url = f"/admin/schools/{outsider.school_id}/questions/"
    for address in [url + theirs.key, their_url + theirs.key, f"{their_url}en-pizza"]:
        assert client.get(f"{address}/{page}/").status_code == 404
        assert client.post(f"{address}/{page}/", typed(confirmed=1)).status_code == 404
    assert client.post(f"{their_url}add/", typed()).status_code == 404
    assert [question.text for question in Question.objects.all()] == ["MARKER?"]
