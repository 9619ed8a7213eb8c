import pytest

from classrooms.names import clean_name, name_key, short_names, sort_key


def test_case_spacing_and_unicode_form_make_no_difference():
    assert name_key(" A\u030aSE \u00a0Højgaard") == name_key("åse højgaard")


def test_an_initial_is_not_run_into_the_first_name():
    assert name_key("Daniel A") != name_key("Daniela")


def test_invisible_characters_are_dropped():
    assert clean_name("\ufeffBo\u200b\x00  Ek\n") == "Bo Ek"


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("da", ["Émile", "Zoe", "Ægir", "Øjvind", "Åse"]),
        ("sv", ["Émile", "Zoe", "Åsa", "Ärla", "Örjan"]),
        ("en", ["5A", "10A", "Åse", "Bo", "Øjvind", "Zoe"]),
    ],
)
def test_names_sort_by_the_language(language, names):
    assert sorted(names[1:] + names[:1], key=lambda name: sort_key(name, language)) == names


def test_classmates_see_as_little_of_the_surname_as_tells_two_apart():
    names = {
        "Bo Ek": "Bo",
        "Emma Hansen": "Emma Ha.",
        "Emma Holm": "Emma Ho.",
        "Emma Sofie Lund": "Emma L.",
        "Emma": "Emma",
        "Ali Berg": "Ali B.",
        "Ali Berg (2)": "Ali Berg (2)",
        "Liv Ås": "Liv Ås",
        "Liv Åsberg": "Liv Åsb.",
    }
    assert short_names(list(names)) == list(names.values())
