from django.utils import translation
from django.utils.safestring import mark_safe

from game.stencils import fill


def test_each_use_has_only_its_own_blanks_and_they_are_escaped_unless_safe():
    first = fill("error.html", {}, {"heading": "Åse", "advice": mark_safe("<i>a</i>")})
    second = fill("error.html", {}, {"heading": "<b>", "advice": 7})

    assert "<h1>Åse</h1>" in first
    assert "<p><i>a</i></p>" in first
    assert second == first.replace("Åse", "&lt;b&gt;").replace("<i>a</i>", "7")


def test_each_shape_and_language_is_rendered_for_itself():
    for language, heading in [("da", 1), ("sv", 1), ("sv", True), ("sv", "{{ advice }}")]:
        with translation.override(language):
            page = fill("error.html", {"heading": heading}, {"advice": "none"})

        assert f'<html lang="{language}">' in page
        assert f"<h1>{heading}</h1>" in page
