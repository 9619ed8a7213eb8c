from contextlib import suppress

import pytest
from hypothesis import given, settings

from classrooms.rosters.reading import read_roster
from classrooms.rosters.vocabulary import TEMPLATE_HEADERS
from classrooms.tables.columns import UnclearColumns
from classrooms.tables.table import FileError
from tests.files import any_file, resaved_list, resaved_table, sample, samples_in, xlsx

BOTH = ["Åse Bæk", "Bo Lund"]


def read(content):
    return read_roster(content.encode() if isinstance(content, str) else content)


def pupils(content):
    return [(row.name, row.class_name, row.external_id) for row in read(content).entries]


def names(content):
    return [entry.name for entry in read(content).entries]


@pytest.mark.parametrize("name", samples_in("rosters"))
def test_a_sample_reads_the_same_however_it_is_saved(name):
    clean = read(sample(name))
    header = clean.layout.header(clean.table)
    for data in resaved_table(clean.table, header) if header else resaved_list(sample(name)):
        assert (pupils(data), len(read(data).skipped)) == (pupils(sample(name)), len(clean.skipped))


@settings(max_examples=300)
@given(any_file)
def test_any_bytes_give_named_pupils_or_the_readers_own_error(data):
    with suppress(FileError):
        assert all(names(data))


@pytest.mark.parametrize(
    "content",
    [
        "Åse Bæk\nBo Lund",
        "Bæk, Åse\nLund, Bo",
        "Bæk, Åse\nBo Lund",
        "1) Åse Bæk\n2) Bo Lund\n3.",
        "1\tÅse Bæk\n2\tBo Lund\n3\t",
        "1.Åse Bæk\n2.Bo Lund",
        "• Åse Bæk\n- Bo Lund",
        "Our maths group\n1. Åse Bæk\n2. Bo Lund",
        "Nordskolen\n5.B\nElever:\nÅse Bæk\nBo Lund",
        "Åse Bæk <a@example.org>\nBo Lund <b@example.org>",
        "Åse Bæk;a@example.org\nBo Lund;b@example.org",
        "Elev\nÅse Bæk (5b 01)\nBo Lund (5b 02)",
        "Navn\nBæk, Åse\nLund, Bo",
        "Navn\nÅse Bæk\nNavn\nBo Lund",
        "Navn;Efternavn\nÅse;Bæk\nBo Lund;Lund",
        "Efternamn, förnamn\tKön\nBæk, Åse\tF\nLund, Bo\tP",
        "Efternamn Förnamn\nBæk Åse\nLund Bo",
        "Nr.;Elevens navn;Navn\n1;Åse Bæk;A Parent\n2;Bo Lund;B Parent\n3;;",
        "Fornavn;Efternavn\nÅse;Bæk\nEfternavn;Fornavn\nLund;Bo",
        "givenName,familyName,role\nÅse,Bæk,student\nBo,Lund,student",
    ],
)
def test_lists_as_teachers_have_them_give_the_pupils_and_nothing_else(content):
    assert (names(content), read(content).skipped) == (BOTH, [])


def test_a_pupil_may_be_named_like_a_role():
    assert names("First name;Last name\nMentor;Berg\nLiv;Parent\n") == ["Mentor Berg", "Liv Parent"]


def test_names_on_one_line_are_a_list():
    assert names("Åse Bæk, Bo Lund, Ida Ek") == [*BOTH, "Ida Ek"]


def test_odd_names_in_a_bare_list_stay_as_typed():
    odd = [
        "4242",
        "=1+1",
        "<b>Bo</b>",
        "Elev 7",
        "Callista Berg",
        "Anna (2)",
        "Jens O'Klasse",
        "@da",
    ]
    assert names("\n".join(odd)) == odd


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Karen Holm;Pædagog", "teacher"),
        ("Karen Holm;Vårdnadshavare", "teacher"),
        ("Karen Holm;/Staff/Maths", "teacher"),
        ("Karen Holm (lærer);", "teacher"),
        ("Klasselærer: Karen Holm;", "teacher"),
        ("Ida Ek;Udmeldt", "has left"),
        ("Antal elever: 2;", "heading"),
        ("Ida Ek 030415-1234;Elev", "long number"),
        ("ida@example.org;Elev", "e-mail"),
        ("S\ufffdren Ek;Elev", "letters were lost"),
        ("Ela Y?lmaz;Elev", "letters were lost"),
        ("Class average;7,5", "heading"),
        ("#REF!;Elev", "formula"),
        ("Ida Ek, Per Ek, Liv Ek;Elev", "more than one name"),
        ("Ek;Ida;Elev", "more cells"),
        (";Elev", "no name"),
    ],
)
def test_a_row_that_is_no_pupil_is_reported_with_its_line(row, reason):
    roster = read(f"Navn;Rolle\nÅse Bæk;Elev\n{row}\nBo Lund;Elev\n")
    assert [entry.name for entry in roster.entries] == BOTH
    assert [(row.line, reason in row.reason) for row in roster.skipped] == [(3, True)]


@pytest.mark.parametrize("private", ["030415-1234", "0304151234", "20150403-1234", "a@example.org"])
def test_an_id_column_of_national_ids_or_addresses_is_left_out(private):
    content = f"Id;Navn\n{private};Åse Bæk\n"
    assert pupils(content) == [("Åse Bæk", "", "")]
    assert "id column was left out" in read(content).notes[0]


def test_a_year_and_a_letter_make_a_class_but_a_reading_group_is_none():
    assert pupils("Namn;Årskurs;Klass\nBo Lund;5;B\n") == [("Bo Lund", "5B", "")]
    assert pupils("Navn;Gruppe\nBo Lund;Blå\n") == [("Bo Lund", "", "")]
    assert pupils("Navn;Hold\nBo Lund;5.b\n") == [("Bo Lund", "5.b", "")]


def test_a_sheet_for_each_class_names_the_classes():
    sheets = {"Info": [["Read me"]], "5A": [["Navn"], ["Åse Bæk"]], "5B": [["Navn"], ["Bo Lund"]]}
    data = xlsx(**sheets, Lærere=[["Navn"], ["Karen Holm"]])
    assert pupils(data) == [("Åse Bæk", "5A", ""), ("Bo Lund", "5B", "")]
    assert read(data).notes == [f"The sheet “{name}” was not read." for name in ("Info", "Lærere")]


def test_a_class_merged_down_a_column_holds_for_each_of_its_pupils():
    rows = ["Klasse", "Navn"], ["5A", "Åse Bæk"], [None, "Bo Lund"]
    data = xlsx(*rows, edit=lambda sheet: sheet.merge_cells("A2:A3"))
    assert pupils(data) == [("Åse Bæk", "5A", ""), ("Bo Lund", "5A", "")]


@pytest.mark.parametrize(
    ("content", "found"),
    [
        ("Vorname;Nachname\nÅse;Bæk\n", "“Vorname”, “Nachname”"),
        ("Åse,Bæk\nBo,Lund\n", "“Åse”, “Bæk”"),
        ("Navn;Navn\nÅse Bæk;A Parent\n", "“Navn”, “Navn”"),
        ("Elev;Åse;Bæk\nElev;Bo;Lund\n", "“Elev”, “Åse”, “Bæk”"),
        ("0071;Åse Bæk\n0072;Bo Lund\n", "“0071”, “Åse Bæk”"),
        ("E-post\na@example.org\n", "“E-post”"),
    ],
)
def test_unclear_columns_are_asked_about_rather_than_guessed(content, found):
    with pytest.raises(UnclearColumns, match=found):
        read(content)


@pytest.mark.parametrize("headers", TEMPLATE_HEADERS.values())
def test_each_template_reads_back(headers):
    assert pupils(xlsx(headers, ["Bo", "Lund", "5A", "7"])) == [("Bo Lund", "5A", "7")]


def test_a_schools_name_in_an_address_makes_no_heading():
    assert names("Åse Bæk <a@skole.example>\nBo Lund <b@norrskolan.example>") == BOTH


@pytest.mark.parametrize(
    "line",
    ["Navn på elev", "Student full name", "Matematik 5.A", "Piger", "Klasslärare Eva Berg"],
)
def test_headings_and_teachers_do_not_become_pupils(line):
    assert names(f"{line}\nÅse Bæk\nBo Lund") == BOTH


@pytest.mark.parametrize("ids", [("101141234", "202141235"), ("17", "0101141234")])
def test_cpr_numbers_are_dropped_without_their_zero_and_among_other_ids(ids):
    assert pupils("Navn;Id\nÅse Bæk;{}\nBo Lund;{}".format(*ids)) == [(n, "", "") for n in BOTH]


def test_two_full_names_on_a_line_are_questioned():
    (note,) = read("Åse Bæk, Bo Lund\nCy Holm").notes
    assert "Is it two?" in note
