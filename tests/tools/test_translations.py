import pytest

from tools.translations import problems, update, used_messages


@pytest.fixture
def used(tmp_path):
    for name, source in {
        "game/a.py": '_("Hi, %(name)s")\npgettext_lazy("level", "Pro")\nprint("not this")',
        "templates/a.html": "{% blocktranslate count n=1 %}It's one{% plural %}Many"
        '{% endblocktranslate %} {% include "b" with label=_("Go") %}',
    }.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(source)
    return used_messages(tmp_path)


@pytest.fixture
def po(tmp_path, used):
    po = tmp_path / "django.po"
    po.write_text(
        'msgid "Hi, %(name)s"\nmsgstr "Hej %(name)s"\n\nmsgid "Go"\nmsgstr "Start"\n\n'
        'msgctxt "level"\nmsgid "Pro"\nmsgstr "Pro"\n\n'
        'msgid "It\'s one"\nmsgid_plural "Many"\nmsgstr[0] "En"\nmsgstr[1] "Mange"\n'
    )
    update(po, "da", used)
    return po


def test_messages_are_found_in_code_and_templates(used):
    plural = (None, ("It's one", "Many"))
    assert list(used) == [(None, "Hi, %(name)s"), ("level", "Pro"), plural, (None, "Go")]


def test_a_complete_catalogue_passes(po, used):
    assert list(problems(po, used)) == []


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"Start"', '""', "missing"),
        ('"Mange"', '""', "missing"),
        ('msgid "Go"', '#, fuzzy\nmsgid "Go"', "fuzzy"),
        ('msgid "Go"', 'msgid "Gone"', "stale"),
        ("Hej %(name)s", "Hej %(navn)s", "other placeholders"),
        ('"Start"', '"Begynd"', "not compiled"),
    ],
)
def test_each_fault_is_named(po, used, old, new, problem):
    po.write_text(po.read_text().replace(old, new))
    assert next(problems(po, used)).startswith(problem)
