from contextlib import suppress

import pytest
from hypothesis import given, settings

from classrooms.tables.columns import UnclearColumns
from classrooms.tables.table import FileError
from questions.files.markup import plain_text
from questions.files.reading import read_questions
from tests.files import any_file, resaved_list, resaved_table, sample, samples_in, xlsx

OWN = "Question,Right answer,Wrong answer 1,Wrong answer 2\n"
OPTIONS = "Question;Option 1;Option 2;Option 3;Correct answer\n"


def read(content):
    return read_questions(content.encode() if isinstance(content, str) else content)


def questions(content):
    return [(draft.text, draft.right, draft.wrong) for draft in read(content).drafts]


@pytest.mark.parametrize("name", samples_in("questions"))
def test_a_sample_reads_the_same_however_it_is_saved(name):
    data = sample(name)
    clean, expected = read(data), questions(data)
    table = clean.table
    for other in resaved_table(table, clean.layout.header(table)) if table else resaved_list(data):
        assert (questions(other), len(read(other).skipped)) == (expected, len(clean.skipped))


@settings(max_examples=300)
@given(any_file)
def test_any_bytes_give_whole_questions_or_the_readers_own_error(data):
    with suppress(FileError):
        for _text, right, wrong in questions(data):
            assert len({right, *wrong}) >= 3


def test_a_kahoot_sheet_names_the_right_answer_by_number():
    answers = [f"Answer {number} - max 60 characters" for number in range(1, 5)]
    header = [
        "Question - max 95 characters",
        *answers,
        "Time limit (sec) – 5, 10",
        "Correct answer(s)",
    ]
    data = xlsx(
        *[[None, "Instructions"]] * 7,
        [None, *header],
        [1, "6/2?", 2, 1, 3, None, 20, 3],
        [2, "Even?", 2, 4, 3, 5, 20, 1.2],
        [3, "9/3?", 3, 1, 2, None, 20, 1],
        [4],
    )
    assert questions(data) == [("6/2?", "3", ["2", "1"]), ("9/3?", "3", ["1", "2"])]
    assert [(row.line, "several" in row.reason) for row in read(data).skipped] == [(10, True)]


def test_quizizzs_row_of_instructions_is_no_question():
    lines = sample("questions/quizizz.csv").decode().splitlines()
    lines[2] = lines[1]
    lines[1] = "Text of the question (required),Its type,One,Two,Three,,,The number of it,,,"
    result = read("\n".join(lines))
    assert [draft.explanation for draft in result.drafts] == ["Nine thirds make three wholes."]
    assert result.skipped == []


@pytest.mark.parametrize(
    "content",
    [
        OPTIONS + "Q?;a;b;c;2",
        OPTIONS + "Q?;a;b;c;B",
        OPTIONS + "Q?;a;b;c;b",
        "Fråga;Fel svar 2;Rätt svar;Fel svar 1\nQ?;c;b;a",
        "Question;Answer 2;Answer 1;Answer 3;Correct answer\nQ?;b;a;c;2",
        "Q?{~a#No =b#Yes ~c}",
        "::Q?::{~a =b ~c}",
        "::title::[html]<p>Q?</p>{~%-50%a ~%100%<p>b</p> ~%0%c ####Why}",
        "Q? {\n\n~a\n// a comment\n\n=b\n\n~c\n\n}",
        "Q?\nA.a\nB) b\nC. c\nANSWER: B",
        "q?\n\na. a\n\nb. b\n\nc. c\n\nanswer: b".replace("q", "Q"),
    ],
)
def test_each_format_gives_the_same_question(content):
    assert (questions(content), read(content).skipped) == ([("Q?", "b", ["a", "c"])], [])


def test_gifts_escapes_are_taken_with_the_backslash_first():
    content = r"See a://b = \{1\}\n\#2\: {=a\\ ~\~b ~c\=d\\n}"
    assert questions(content) == [("See a://b = {1}\n#2:", "a\\", ["~b", "c=d\\n"])]


def test_text_after_gifts_answers_makes_a_gap():
    assert questions("The {=top ~low ~odd} number.")[0][0] == "The _____ number."


def test_gifts_general_feedback_is_the_explanation():
    assert read("Q?{=a#Good ~b#No ~c ####Since 2 = 2.}").drafts[0].explanation == "Since 2 = 2."


def test_aiken_keeps_its_text_literally():
    assert questions("<b> &amp;?\nA. <i>\nB. >\nC. &\nANSWER: A") == [
        ("<b> &amp;?", "<i>", [">", "&"])
    ]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Q?{#3:0.5}", "not a multiple-choice"),
        ("Q?{=a -> 1 =b -> 2 =c -> 3}", "not a multiple-choice"),
        ("Br\ufffdk?{=a ~b ~c}", "letters were lost"),
        ("Br\ufffdk?\nA. a\nB. b\nC. c\nANSWER: A", "letters were lost"),
        ("Q?{}", "not a multiple-choice"),
        ("Q?{~%50%a ~%50%b ~c}", "several right"),
        ("Q?{~a ~b ~c}", "no right answer"),
        ("Q?{=a ~A ~b}", "fewer than three"),
        ("Q?{=a ~b ~c", "no closing"),
        ("Q?{=a ~b ~c}\nR?{=a ~b ~c}", "blank line"),
        ('<img src\\="a.png">Q?{=a ~b ~c}', "picture"),
        ("Q?\nA. a\nB. b\nC. c\nANSWER: A, B", "several right"),
        ("Q?\nA. a\nB. b\nD. c\nANSWER: A", "lettered"),
        (OWN + "Q?,0,5,1,2", "more cells"),
        (OWN + "Q?,01-feb,2/3,1/4", "date"),
        (OWN + "Q?,46054,2/3,1/4", "date"),
        (OPTIONS + "Q?;a;b;c;4", "isn't one of the options"),
        (OPTIONS + "6/3?;2;3;4;2", "number or its text"),
        (OWN.replace("\n", ",Image link\n") + "Q?,a,b,c,a.png", "picture"),
    ],
)
def test_a_question_that_cannot_be_asked_is_skipped_with_the_reason(content, reason):
    result = read(content + "\n")
    assert (result.drafts, [reason in row.reason for row in result.skipped]) == ([], [True])


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('<span style="color: red">1 &lt; 2</span><script>x()</script>', "1 < 2"),
        ("a<b and b>c, R&D", "a<b and b>c, R&D"),
        ("1<sup>1</sup>&frasl;<sub>2</sub>", "1 1/2"),
        ("2<sup>3</sup>", "2³"),
        ("<math><mn>1</mn><mfrac><mn>3</mn><mn>4</mn></mfrac></math>", "1 3/4"),
        (r"\(2\frac{1}{3} \cdot 2\) costs $5", "2 1/3 · 2 costs $5"),
    ],
)
def test_markup_becomes_text_that_says_the_same(markup, text):
    assert plain_text(markup) == text


def test_unknown_headers_are_named():
    with pytest.raises(UnclearColumns, match="“Frage”, “Richtig”, “Falsch”"):
        read("Frage;Richtig;Falsch\nQ?;a;b\n")
