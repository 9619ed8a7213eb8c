"""`matspil diagnose`. No test here may touch the database."""

import json
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from classrooms.tables.table import BadRow
from game.paper.marking import mark_answer

TEST = (
    "Pupil,Problem,Answer\nA,1/2 + 1/3,5/6\nB,1/2 + 1/3,2/5\nC,1/2 + 1/3,17/19\nD,1/2 + 1/3,?\n"
    "E,1/2 + 1/4,2/4\nF,1/4 + 1/5,2/9\n"
)


@pytest.fixture
def diagnose(tmp_path):
    def run(data, *options):
        path, out = tmp_path / "test", StringIO()
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        call_command("diagnose", path, *options, stdout=out, stderr=StringIO())
        return json.loads(out.getvalue()) if "--json" in options else out.getvalue()

    return run


def test_json_has_every_line_once(diagnose):
    report = diagnose(TEST + "G,1/2 + 1/3,3/6 + 2/6 = 5/12\nH,3/4 as a decimal,75%\n", "--json")
    assert list(report["answers"][0]) == ["line", "right", "mistakes", "step", "wrong_form"]
    assert [tuple(answer.values()) for answer in report["answers"]] == [
        (2, True, [], None, False),
        (3, False, ["works_across"], 1, False),
        (4, False, [], 1, False),
        (6, False, ["leaves_numerators", "expands_wrongly"], 1, False),
        (7, False, ["works_across"], 1, False),
        (8, False, ["works_across"], 2, False),
        (9, False, [], None, True),
    ]
    reason = "The answer “?” can't be read. Expected a number at the end."
    assert report["skipped"] == [{"line": 5, "reason": reason}]


def test_the_report_counts_an_answer_for_its_likeliest_mistake(diagnose):
    report = diagnose(TEST)
    assert "Skipped line 5" in report
    summary = report.split("\n\n")[1].splitlines()
    assert summary[:2] == [
        "Right: 1. Wrong: 4. With a named mistake: 3.",
        "   2  Adding and subtracting: Adds or subtracts the denominators too",
    ]
    assert len(summary) == 5
    assert "Plus og minus" in diagnose(TEST, "--language", "da")


@pytest.mark.parametrize(
    ("text", "encoding", "options"),
    [
        ("Prøve i 5.A;\n\nSvar;Opgave\n6/7;2/7 · 3/7 =\n", "cp1252", []),
        ("Prov\n\nUppgift\tElevens svar\n2/7 × 3/7\t6/7\n", "utf-16", []),
        ("\n\nOpgave;Svar\n2/7 · 3/7;6/7\n", "mac-roman", ["--encoding", "mac-roman"]),
    ],
)
def test_tables_are_read_as_in_the_imports(diagnose, text, encoding, options):
    (answer,) = diagnose(text.encode(encoding), "--json", *options)["answers"]
    assert (answer["line"], answer["mistakes"]) == (4, ["keeps_denominator"])


def test_a_workbook_is_read_from_the_sheet_with_the_columns(diagnose, tmp_path):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Answers")
    for row in (["Problem", "Answer"], ["2 ÷ 1/4", 8], ["1/2 + 1/4", 0.75]):
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    report = diagnose((tmp_path / "book.xlsx").read_bytes(), "--json")
    assert [answer["right"] for answer in report["answers"]] == [True, True]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("1/2 + 1/4,04-mar", "holds a date"),
        ("1/2 + 1/4,0,75", "more cells than the header"),
        ("1/2 + 1/4,", "no answer"),
        ("1/2 + 1/4," + "9" * 10_000, "longer than 200"),
        ("1/2 + 1/4,1e9", "at character 2"),
        ("1/3 − 1/2,1/6", "below zero"),
        ("1/2 ÷ 0,0", "divides by zero"),
        ("1/0 + 1/2,1", "divides by zero"),
        ("1/2 + 1/3 = 5/6,5/6", "already has its answer"),
        (",1/2", "Expected a number"),
    ],
    ids=lambda value: value[:20],
)
def test_a_row_that_cannot_be_read_is_skipped_with_the_reason(diagnose, row, reason):
    report = diagnose(f"Problem,Answer\n{row}\n1/2 + 1/2,1\n", "--json")
    assert [answer["line"] for answer in report["answers"]] == [3]
    assert reason in report["skipped"][0]["reason"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("Name,Answer\nA,1/2\n", "Name two columns Problem and Answer"),
        ("Problem,Answer,Svar\n1/2 + 1/2,1,2\n", "mean the same"),
    ],
)
def test_a_file_without_the_two_columns_is_refused(diagnose, text, message):
    with pytest.raises(CommandError, match=message):
        diagnose(text)


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        *[(f"3/4 {sign} 1/2", "1/4") for sign in "-−–"],
        *[(f"3/4{sign}1/2", "0,375") for sign in "×*·x"],
        *[(f"(3/4) {sign} (1/2) = ?", "1½") for sign in "÷:"],
        ("1½ + 2 1/4", "= 30/8"),
        ("1/2 − 1/2", "0"),
    ],
)
def test_ways_of_writing_a_right_answer(problem, answer):
    assert mark_answer(problem, answer).verdict.right


def test_an_answer_below_zero_is_wrong_and_can_still_be_named():
    assert not mark_answer("1/2 − 1/3", "-1/6").verdict.right
    assert mark_answer("3/4 − 1/9", "2/-5").verdict.counted.mistake.key == "works_across"


@pytest.mark.exhaustive
def test_any_sum_gets_a_verdict_or_a_reason():
    rng, verdicts = Random(1), 0

    def number():
        whole, top, bottom = (rng.randint(0, 6) for _ in range(3))
        return rng.choice([f"{whole}", f"{top}/{bottom}", f"{whole} {top}/{bottom}"])

    for _ in range(3000):
        try:
            verdict = mark_answer(f"{number()} {rng.choice('+−×÷')} {number()}", number()).verdict
        except BadRow:
            continue
        assert not (verdict.right and verdict.explanations)
        verdicts += 1
    assert verdicts > 1000
