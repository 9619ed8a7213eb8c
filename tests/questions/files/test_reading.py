from contextlib import suppress

import pytest
from hypothesis import given, settings
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from classrooms.tables.columns import UnclearColumns
from classrooms.tables.decoding import with_encoding
from classrooms.tables.table import FileError
from questions.files.reading import read_questions
from tests.files import any_file, resaved_list, resaved_table, sample, samples_in, xlsx

OWN = "Question,Right answer,Wrong answer 1,Wrong answer 2\n"
OPTIONS = "Question;Option 1;Option 2;Option 3;Correct answer\n"


def read(content):
    return read_questions(content.encode() if isinstance(content, str) else content)


def questions(content):
    return [(draft.text, draft.right, draft.wrong) for draft in read(content).drafts]


@pytest.mark.parametrize("name", samples_in("questions"))
@pytest.mark.exhaustive
def test_a_sample_reads_the_same_however_it_is_saved(name):
    data = sample(name)
    clean, expected = read(data), questions(data)
    table = clean.table
    for other in resaved_table(table, clean.layout.header(table)) if table else resaved_list(data):
        if name == "questions/tex-aiken.txt" and 0 in other[:2]:
            # Without a BOM, chardet takes this much TeX for the other byte order.
            other = with_encoding(other, "utf-16-le" if other[0] else "utf-16-be")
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
        ("Q?{=a ~a ~b}", "fewer than three"),
        ("Q?{=a ~b ~c", "no closing"),
        ("Q?{=a ~b ~c}\nR?{=a ~b ~c}", "blank line"),
        ('<img src\\="a.png">Q?{=a ~b ~c}', "picture"),
        ("Q?\nA. a\nB. b\nC. c\nANSWER: A, B", "several right"),
        ("Q?\nA. a\nB. b\nC. c\nANSWER: A) b", "isn't one of the options"),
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


@pytest.mark.parametrize("line", ["B) 0,5", "b. 0,5", "B 0,5", "B - 0,5", "B (0,5)", "(B)", "0,5"])
def test_aikens_answer_may_repeat_its_text(line):
    assert questions(f"Q?\nA) 1,2\nB) 0,5\nC) 0,2\nANSWER: {line}") == [
        ("Q?", "0,5", ["1,2", "0,2"])
    ]


def test_aiken_with_end_tags_or_tex_is_read_as_markup():
    content = "Is $x^{}$ \\(\\neq\\) 2<sup>3</sup>?\nA. a\nB. b\nC. c\nANSWER: A"
    assert questions(content)[0][0] == "Is x ≠ 2³?"


def test_texs_neq_is_no_line_break_in_gift():
    assert questions(r"\(1 \neq 2\)?{=a ~b ~c}")[0][0] == "1 ≠ 2?"


def test_a_gap_may_stand_inside_markup():
    assert questions("<b>The {=top ~low ~odd} one</b>")[0][0] == "The _____ one"


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        ("2 ^n", "2ⁿ"),
        ("2 ^a ^+b", "2^(a+b)"),
        ("101 _2", "101₂"),
        ("2 ^1 / _4", "2 1/4"),
        ("^1 /4", "1/4"),
        ("2 ^5 /4", "2⁵/4"),
    ],
)
def test_raised_and_lowered_text_in_a_cell_keeps_its_meaning(runs, text):
    fonts = {"^": InlineFont(vertAlign="superscript"), "_": InlineFont(vertAlign="subscript")}
    cell = [TextBlock(fonts[run[0]], run[1:]) if run[0] in fonts else run for run in runs.split()]
    assert (
        questions(xlsx(OWN.strip().split(","), ["Q?", CellRichText(cell), "b", "c"]))[0][1] == text
    )


def test_unknown_headers_are_named():
    with pytest.raises(UnclearColumns, match="“Frage”, “Richtig”, “Falsch”"):
        read("Frage;Richtig;Falsch\nQ?;a;b\n")


TYPED = "Question | Type | Option 1 | Option 2 | Option 3 | Correct answer\n"
SIX_THIRDS = "What is 6/3? | Multiple choice | 2 | 3 | 6 | 2\n"


@pytest.mark.parametrize(
    ("other", "rights"),
    [
        ("0.5 | 0.2 | 2 | 0.5", ["2", "0.5"]),
        ("0,5 | 1,2 | 2 | 1,2", ["1,2"]),
        ("x | y | z | 3", ["3", "z"]),
        ("x | y | z | C", ["z"]),
        ("1 | 5 | 7 | 1", ["1"]),
    ],
)
def test_other_rows_settle_whether_an_answer_is_text_or_a_number(other, rights):
    file = read(f"{TYPED}{SIX_THIRDS}Q? | Multiple choice | {other}\n")
    assert [draft.right for draft in file.drafts] == rights
    unclear = [(row.by_text.right, row.by_number.right) for row in file.unclear]
    assert unclear == [("2", "3")] * (2 - len(rights))


def test_a_number_among_answers_in_text_is_doubtful():
    drafts = read(OPTIONS + "Q?;4;5;6;5\nR?;4;5;6;3").drafts
    assert [(draft.right, bool(draft.doubt)) for draft in drafts] == [("5", False), ("6", True)]
