from django.template import Context, Template
from django.utils import translation


def render(values="", **context):
    source = f'{{% load pieces %}}{{% piece "error.html" {values} %}}'
    return Template(source).render(Context(context))


def test_a_piece_shows_its_own_values_escaped():
    pages = [render("heading=text", text=text) for text in ("One", "<b>")]

    assert "<h1>One</h1>" in pages[0]
    assert "<h1>&lt;b&gt;</h1>" in pages[1]


def test_a_piece_sees_nothing_of_the_page_around_it():
    assert "<h1></h1>" in render(heading="Åse Sample")


def test_a_piece_is_kept_for_each_language():
    for language in ("da", "sv"):
        with translation.override(language):
            assert f'<html lang="{language}">' in render()
