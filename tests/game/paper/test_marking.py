import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse


@pytest.fixture
def send(client_for, teacher, classroom):
    client, url = client_for(teacher), reverse("admin:paper_test", args=[classroom.pk])
    return lambda text="", **data: client.post(url, {"text": text, **data})


def found(response):
    answers = response.context["marked"].answers.values()
    return [
        (
            one.pupil,
            one.verdict.right,
            [found.mistake.key for found in one.verdict.explanations][:1],
        )
        for one in answers
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Åse\n1/2 + 1/3 = 2/5\n\n2/3 : 4/3 = 0,5",
        "Åse:\r\n1. 1/2+1/3=2/5\r\nb) 2/3 ÷ 4/3 = 6/12 = 1/2",
        "Åse: 1/2 + 1/3 = 2/5\nÅse; 2/3 : 4/3; 1/2",
        "Åse\t1/2 + 1/3\t2/5\n\t2/3 : 4/3 =\t1/2",
        "Åse,1/2 + 1/3,2/5\nÅse,2/3 : 4/3,0.5",
        "Navn\tOpgave\tSvar\nÅse\t1/2 + 1/3\t2/5\n\t2/3 : 4/3\t0,5",
    ],
)
def test_answers_are_typed_or_pasted(send, text):
    response = send(text)
    assert found(response) == [("Åse", False, ["works_across"]), ("Åse", True, [])]
    assert [names for *_, names in response.context["commonest"]] == [["Åse"]]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        *[(name, name) for name in ("D'Andre", "A. Holm", "J", "Holm, Anna", "Ida-Marie 5A")],
        ("1. Anna", "Anna"),
        ("Question 1:", "Bo"),
        ("Opgave 1", "Bo"),
        ("Fråga 2: Förkorta", "Bo"),
        ("b)", "Bo"),
        ("1.Anna", "Anna"),
    ],
)
def test_a_line_that_may_be_a_name_never_joins_the_last_pupil(send, line, name):
    for between in ("\n", " ") if name == "Bo" else ("\n", ": ", "\t")[: 1 if "5A" in line else 3]:
        text = f"Bo\n1/2 + 1/2 = 1\n{line}{between}1/2 + 1/3 = 2/5"
        assert found(send(text)) == [("Bo", True, []), (name, False, ["works_across"])]


@pytest.mark.parametrize(
    "line",
    [
        "1/2 + 1/3 = 5/6 = 0,83",
        "0,5 + 1/4 = 0,75",
        "0,5 + 0,25; 0,75",
        "1/2 + 1/4, 0,75",
        "2/3 = ?/9 = 6",
        "2/3 = ?/9 → 6/9",
        "Forkort: 6/8 = 3/4",
        "3/7 ? 4/9 → <",
        "1/2 ? 2/4\t=",
        "order 2/3; 0,6; 5/8 = 0,6; 5/8; 2/3",
    ],
)
def test_any_problem_can_be_typed_on_a_line(send, line):
    assert found(send(line)) == [("", True, [])]


def test_the_page_names_the_wrong_step(send):
    page = send("1/2 + 1/3 = 1/6 + 1/6 = 2/6").text
    assert "Step 1: Finds a common denominator but leaves the numerators" in page
    assert "The rest follows from it" in page


def test_a_file_is_read_as_the_command_reads_it(send):
    table = SimpleUploadedFile("test.csv", b"Problem,Answer\n2/7 * 3/7,6/7\n")
    assert found(send(file=table)) == [("", False, ["keeps_denominator"])]
    assert "Name two columns" in send(file=SimpleUploadedFile("test.csv", b"a,b\n1,2\n")).text


def test_a_bad_line_is_named_and_the_text_is_kept(send):
    response = send('1/2 + 1/3 = 5/6\n1/2 + = 3\n1/2 + 1/3\n1/2 + 1/3 = "<b>')
    assert found(response) == [("", True, [])]
    assert all(f"Skipped line {line}:" in response.text for line in (2, 3, 4))
    assert "1/2 + 1/3 = &quot;&lt;b&gt;</textarea>" in response.text


@pytest.mark.parametrize(
    ("text", "error"),
    [("", "paste some text"), ("Åse", "No answer was found"), ("1+1=2\n" * 1501, "more than")],
    ids=["nothing", "a name", "too much"],
)
def test_nothing_to_mark_gets_an_error(send, text, error):
    assert error in send(text).text


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Anna 12/20", "Anna"),
        ("Anna (3/5)", "Anna"),
        ("Holm, Anna 1/2 + 1/3 = 2/5", "Holm, Anna"),
        ("Elev 7: 1/2 + 1/3 = 2/5", "Elev 7"),
        ("Forkort 6/0 = 3", "Bo"),
        ("What is half of 8 = 4", "Bo"),
    ],
)
def test_a_name_that_shares_its_line_with_numbers_takes_the_answers_below(send, line, name):
    response = send(f"Bo\n1/2 + 1/2 = 1\n{line}\n1/2 + 1/3 = 2/5")
    assert found(response)[-1][0] == name
    assert (f"Is “{name}” a name?" in response.text) == (name != "Bo")
