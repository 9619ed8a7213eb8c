from dataclasses import replace
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import translation
from hypothesis import HealthCheck, example, given, reject, settings
from hypothesis import strategies as st

from classrooms.models import School
from classrooms.tables.writing import to_csv, to_xlsx
from questions.bank import built_in
from questions.editing import give_to_class
from questions.entries import Tier, clean_entry
from questions.files.export import question_rows, questions_to_export
from questions.files.planning import apply_questions, plan_questions
from questions.files.reading import read_questions
from questions.models import Question
from questions.terms import Term
from tests.classrooms.admin.helpers import at_once
from tests.files import EXPECTED, confirm, next_step, run_import, sample, samples_in
from tests.questions.helpers import add_question, own_questions

OWN = "Question;Right answer;Wrong answer 1;Wrong answer 2\n"
NAMING_OTHERS = [
    "Both A and B",
    "a and b",
    "A & C only",
    "Option 1",
    "All of the above",
    "None of the above.",
    "Både A og B",
    "Ingen af ovenstående",
    "Varken A eller B",
    "Alla alternativ ovan",
]
STANDING_ALONE = [
    "None of these",
    "1 and 2",
    "A",
    "A half",
    "Above the line",
    "Both",
    "Ovanför strecket",
]


@pytest.fixture
def run(school, tmp_path):
    return lambda content, *flags: run_import("import_questions", tmp_path, content, *flags)


@pytest.mark.parametrize("name", samples_in("questions"))
def test_each_sample_gives_its_questions_and_changes_nothing_the_second_time(name, run, school):
    result = run(sample(name), "--json")
    assert [question["right"] for question in result["questions"]] == EXPECTED[name]["right"]
    assert (len(result["skipped"]), result["doubtful"]) == (EXPECTED[name]["skipped"], [])
    before = questions_to_export(school)
    assert [entry.right for entry in before] == EXPECTED[name]["right"]
    assert run(sample(name), "--json") == result
    assert questions_to_export(school) == before


def test_a_dry_run_reports_but_stores_nothing(run):
    assert run(OWN + "Q?;a;b;c\nq?;A;C;b", "--json", "--dry-run") == {
        "questions": [{"text": "Q?", "right": "a", "wrong": ["b", "c"]}],
        "skipped": [{"line": 3, "reason": "The same question is on line 2."}],
        "doubtful": [],
    }
    assert not own_questions().exists()


def test_a_change_keeps_what_the_file_has_no_column_for(run, school):
    old = add_question(school, "Q?", right="a", term="gcd", tier=3, explanation="Why")
    run(OWN + "q?;a;16;2")
    assert questions_to_export(school) == [replace(old, text="q?")]


def test_marking_another_answer_as_right_corrects_the_question(run, school):
    run(OWN + "Q?;a;b;c")
    run(OWN + "Q?;b;a;c\nQ?;x;y;z")
    assert [entry.right for entry in questions_to_export(school)] == ["b", "x"]


def test_other_wrong_answers_make_another_question_and_the_teacher_is_told(run):
    run(OWN + "Q?;a;b;c")
    assert "would have both" in run(OWN + "Q?;a;x;y", "--json")["doubtful"][0]["reason"]
    assert [question.wrong for question in own_questions()] == [["b", "c"], ["x", "y"]]


def export_with(school, *changes):
    """The school's export, with a row for each change to its first question."""
    first = questions_to_export(school)[0]
    return to_csv(question_rows([replace(first, **change) for change in changes], "en"))


def test_an_exported_question_that_is_reworded_stays_one_question(run, school):
    old = add_question(school)
    assert run(export_with(school, {"text": "Halve 8."}), "--json")["doubtful"] == []
    assert questions_to_export(school) == [replace(old, text="Halve 8.")]


def test_a_copied_or_translated_row_with_the_same_id_is_a_new_question(run, school):
    old = add_question(school)
    run(export_with(school, {"text": "Copy?"}, {}))
    run(export_with(school, {"text": "Hvad?", "language": "da"}))
    assert [e.text for e in questions_to_export(school)] == [old.text, "Copy?", "Hvad?"]


def test_a_row_that_is_written_over_but_keeps_its_id_is_doubtful(run, school):
    add_question(school)
    result = run(export_with(school, {"text": "Other?", "right": "7"}), "--json", "--dry-run")
    assert "It has the id of “What is half of 8?”" in result["doubtful"][0]["reason"]


def test_another_schools_id_changes_nothing_there(run, school, outsider):
    theirs = add_question(outsider.school)
    run(export_with(outsider.school, {"text": "Ours?"}))
    assert questions_to_export(outsider.school) == [theirs]
    assert [(e.text, e.key == theirs.key) for e in questions_to_export(school)] == [
        ("Ours?", False)
    ]


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        *((f"Q?;1/2;1/3;{answer}", "skipped") for answer in NAMING_OTHERS),
        *((f"Q?;1/2;1/3;{answer}", "") for answer in STANDING_ALONE),
        ("Is A or B larger?;A;B;Neither A nor B", ""),
        ("Q?;1/2;1/3;Both 1 and 2", "doubtful"),
        ("Total;12;13;14", "skipped"),
        ("I alt:;12;13;14", "skipped"),
        ("Total of 3 and 4;7;8;9", ""),
        ("R?;a;b;c\n\n\nMade by;Sample;5A;2026", "doubtful"),
        ("R?;a;b;c\n\n\nS?;a;b;c", ""),
        ("Read https://example.org/a. Q?;a;b;c", "doubtful"),
    ],
)
@pytest.mark.any_database
def test_a_row_is_read_skipped_or_doubtful(run, row, verdict):
    result = run(f"{OWN}First?;a;b;c\n{row}", "--json")
    found = [kind for kind in ("skipped", "doubtful") for _row in result[kind]]
    assert found == [verdict] * bool(verdict)
    assert own_questions().count() == 2 + bool(row.count("\n")) - (verdict == "skipped")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Q?{=a ~%50%b ~c}", "part of the marks"),
        ("Q?{=a ~b ~c ####<img src\\='a.png'>}", "The explanation is left out"),
        (OWN.replace("\n", ";Term\n") + "Q?;a;b;c;Algebra", "“Algebra” is no term"),
    ],
)
def test_what_is_lost_from_a_question_makes_it_doubtful(run, content, reason):
    assert reason in run(content, "--json")["doubtful"][0]["reason"]
    assert own_questions().get().right == "a"


def test_the_encoding_can_be_named(run):
    run((OWN + "Brøk?;én;b;c").encode("cp850"), "--encoding", "cp850")
    assert (own_questions().get().text, own_questions().get().right) == ("Brøk?", "én")


def test_a_question_too_long_for_the_screen_is_reported(run):
    result = run(OWN + "Q" * 501 + ";a;b;c", "--json")
    assert (result["questions"], "500" in result["skipped"][0]["reason"]) == ([], True)


pieces = st.sampled_from(
    [
        "=",
        "'",
        '"',
        "-",
        ";",
        ",",
        "\n",
        " ",
        "1/2",
        "1-Feb",
        "#REF!",
        "_x0041_",
        "<b>",
        "<img",
        "&amp;",
        "\\frac{1}{2}",
        "$$",
        "{=a ~b}",
        "ANSWER: B",
        "Ã¸",
        "46054",
        "\ufffd",
        "Question",
        "```",
    ]
)
texts = st.lists(pieces | st.text(max_size=3), min_size=1, max_size=4).map("".join)


@st.composite
def entries(draw):
    try:
        return clean_entry(
            language=draw(st.sampled_from(["da", "sv", "en"])),
            text=draw(texts),
            right=draw(texts),
            wrong=draw(st.lists(texts, min_size=2, max_size=5, unique=True)),
            explanation=draw(st.just("") | texts),
            term=draw(st.sampled_from(["", *Term.values])),
            tier=draw(st.sampled_from(Tier.values)),
        )
    except ValidationError:
        reject()


@pytest.mark.parametrize("write", [to_csv, to_xlsx])
@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(
    exported=st.lists(entries(), min_size=1, max_size=3, unique_by=lambda entry: entry.identity),
    language=st.sampled_from(["da", "sv", "en"]),
)
@example(
    exported=[clean_entry(language="en", text="\ufffd", right="46054", wrong=["1/2", "1-Feb"])],
    language="en",
)
@example(
    exported=[clean_entry(language="en", text="Ã¸", right="1", wrong=["2", "3"])], language="en"
)
@pytest.mark.exhaustive
def test_exported_questions_import_again_unchanged(school, write, exported, language):
    with translation.override(language):
        data = write(question_rows(exported, language))
    plan = plan_questions(read_questions(data), school=school)
    assert [item.entry for item in plan.items] == exported


@pytest.mark.parametrize("file_format", ["xlsx", "csv"])
def test_the_export_with_the_bank_holds_this_school_only_and_changes_nothing(
    client_for, teacher, school, outsider, file_format
):
    add_question(school, "Ours?")
    add_question(outsider.school, "Theirs?")
    url = reverse("admin:export_questions", args=[school.pk, file_format])
    data = client_for(teacher).get(url + "?built-in").content
    plan = plan_questions(read_questions(data), school=school)
    bank = [entry.text for entry in built_in().values() if entry.language == "en"]
    assert [item.entry.text for item in plan.items] == ["Ours?", *bank]
    assert (plan.added, plan.changed, plan.skipped, plan.notes) == ([], [], [], [])
    assert client_for(outsider).get(url).status_code == 404


def test_a_teacher_pastes_maps_previews_and_confirms(client_for, teacher, school):
    client, url = client_for(teacher), reverse("admin:import_questions", args=[school.pk])
    page = client.post(url, {"text": "Q?\ta\tb\tc", "language": "sv"})
    roles = {"column_0": "question", "column_1": "wrong", "column_2": "right", "column_3": "wrong"}
    preview = next_step(client, page, header_line=0, **roles)
    assert not own_questions().exists()
    assert confirm(client, preview).url == "/admin/questions/question/"
    (entry,) = questions_to_export(school)
    assert (entry.language, entry.text, entry.right, entry.wrong) == ("sv", "Q?", "b", ("a", "c"))


def test_the_preview_puts_doubt_first_and_leaves_out_what_is_ticked(client_for, teacher, classroom):
    give_to_class(classroom=classroom, questions=own_questions(), only=True)
    client, url = client_for(teacher), reverse("admin:import_questions", args=[teacher.school_id])
    text = "{=a ~b ~c} \\{mlang sv\\}Ja\\{mlang\\}\\{mlang en\\}Yes\\{mlang\\}\n\nR?{=a ~%50%b ~c}"
    page = client.post(url, {"text": text, "language": "sv"})
    (doubtful,), _plain = (section.rows for section in page.context["preview"].sections)
    assert "only when you give them: 5A." in page.text
    next_step(client, page, confirm=page.context["preview"].digest, leave_out=doubtful.key)
    assert own_questions().get().text == "_____ Ja"


def test_confirming_twice_at_once_makes_no_duplicates(
    transactional_db, client_for, teacher, school
):
    url = reverse("admin:import_questions", args=[school.pk])
    text = OWN + "".join(f"Question {number}?;a;b;c\n" for number in range(80))
    clients = [client_for(teacher) for _tab in range(3)]
    at_once(*[partial(confirm, client, client.post(url, {"text": text})) for client in clients])
    assert own_questions().count() == 80


def test_two_plans_made_before_either_is_applied_make_no_duplicates(school):
    file = read_questions(sample("questions/same-stem.csv"))
    for plan in [plan_questions(file, school=school) for _command in range(2)]:
        apply_questions(plan)
    assert own_questions().count() == 2


def test_an_outsider_cannot_import(client_for, outsider, school):
    url = reverse("admin:import_questions", args=[school.pk])
    assert client_for(outsider).post(url, {"text": "Q?{=a ~b ~c}"}).status_code == 404


@pytest.mark.parametrize(
    ("answers", "stored"),
    [({}, []), ({"answer:": "text"}, ["2"]), ({"answer:2:": "number"}, ["3"])],
)
def test_the_preview_asks_whether_an_answer_is_text_or_a_number(
    client_for, teacher, answers, stored
):
    client, url = client_for(teacher), reverse("admin:import_questions", args=[teacher.school_id])
    text = (
        "Question | Type | Option 1 | Option 2 | Option 3 | Correct answer\n"
        "What is 6/3? | Multiple choice | 2 | 3 | 6 | 2"
    )
    page = client.post(url, {"text": text})
    assert "Which answer is right?" in page.text
    next_step(client, page, confirm=page.context["preview"].digest, **answers)
    assert [question.right for question in own_questions()] == stored


def test_options_that_differ_only_in_case_are_all_kept(run):
    run("Question;Option 1;Option 2;Option 3;Option 4;Correct answer\nTen?;x;X;v;V;X")
    assert own_questions().values_list("right", "wrong").get() == ("X", ["x", "v", "V"])


@pytest.mark.parametrize(
    ("file_format", "language"), [("xlsx", "da"), ("csv", "sv"), ("csv", "en")]
)
def test_what_is_switched_off_stays_off_through_export_and_import(
    run, client_for, teacher, school, file_format, language
):
    School.objects.update(language=language)
    off = {add_question(school, "Off?").key, "en-pizza"}
    add_question(school, "On?")
    school.questions.filter(key__in=off).update(is_on=False)
    url = reverse("admin:export_questions", args=[school.pk, file_format])
    data = client_for(teacher).get(url).content
    own_questions().delete()
    school.questions.update(is_on=True)
    run(data)
    assert Question.objects.keys_off() == off
    plan = plan_questions(read_questions(data), school=school)
    assert (plan.unchanged_count, own_questions().count()) == (3, 2)
