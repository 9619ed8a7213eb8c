from contextlib import suppress

import pytest
from hypothesis import given, settings

from classrooms.rosters.reading import read_roster
from classrooms.rosters.vocabulary import TEMPLATE_HEADERS
from classrooms.tables.columns import UnclearColumns
from classrooms.tables.table import FileError
from tests.files import EXPECTED, any_file, resaved_list, resaved_table, sample, samples_in, xlsx

BOTH = ["Åse Bæk", "Bo Lund"]


def read(content):
    return read_roster(content.encode() if isinstance(content, str) else content)


def pupils(content):
    return [(row.name, row.class_name, row.external_id) for row in read(content).entries]


def names(content):
    return [entry.name for entry in read(content).entries]


def doubts(content):
    return {entry.name: entry.doubt for entry in read(content).entries if entry.doubt}


@pytest.mark.parametrize("name", [n for n in samples_in("rosters") if "or_told" not in EXPECTED[n]])
@pytest.mark.exhaustive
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
        ("Class 5B;", "heading"),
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


@pytest.mark.parametrize("private", ["030415-1234", "0304151234", "20150403-1234"])
def test_an_id_column_of_national_ids_is_left_out(private):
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
        ("Wer;Klasse\nÅse Bæk;5B\nBo Lund;5B\n", "“Wer”, “Klasse”"),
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
    ["Navn på elev", "Student full name", "Matematik 5.A", "Efterår 2026", "Klasslärare Eva Berg"],
)
def test_headings_and_teachers_do_not_become_pupils(line):
    assert names(f"{line}\nÅse Bæk\nBo Lund") == BOTH


@pytest.mark.parametrize("ids", [("101141234", "202141235"), ("17", "0101141234")])
def test_cpr_numbers_are_dropped_without_their_zero_and_among_other_ids(ids):
    assert pupils("Navn;Id\nÅse Bæk;{}\nBo Lund;{}".format(*ids)) == [(n, "", "") for n in BOTH]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Åse Bæk, 7a 01 (7a)\nBo Lund, 7a 02 (7a)", BOTH),
        ("Navn\nBæk, Åse, 7a 01\nLund, Bo, 7a 02", BOTH),
        ("Åse Bæk\t7a 01 (7a)\nBo Lund\t7a 02 (7a)", BOTH),
        ("Åse Bæk;7a;01\nBo Lund;7a;02", BOTH),
        ("Åse Bæk (7a)\nBo Lund (7b)", BOTH),
        ("Elever: Åse Bæk\nBo Lund", BOTH),
        ("Hold:\t7a\nElever:\tÅse Bæk\n\tBo Lund", BOTH),
        ("Student Forename,Student Surname\nÅse,Bæk\nBo,Lund", BOTH),
        ("Legal Forename,Preferred Forename,Legal Surname\nAnn,Åse,Bæk\nBo,,Lund", BOTH),
        ("Namn;Tilltalsnamn\nAnn Åse Bæk;Åse\nLund, Karl Bo;Bo", BOTH),
        ("Tilltalsnamn;Efternamn\nÅse;Bæk\nBo;Lund", BOTH),
        ("Name\tSex\nLund, Bo Jr.\tM\nEk III, Per\tM", ["Bo Lund Jr.", "Per Ek III"]),
        ("First;Last;Suffix\nBo;Lund;Jr.\nÅse;Bæk;", ["Bo Lund Jr.", "Åse Bæk"]),
    ],
)
def test_a_name_is_read_as_it_is_said_and_without_doubt(content, expected):
    assert (names(content), doubts(content)) == (expected, {})


@pytest.mark.parametrize(
    "content",
    [
        "Åse\nBo\nEmma K\nEmma L.\nIda\nAnne-Sofie",
        "Åse Bæk\nJan van der Berg\nSara N‘Diaye\nNguyễn Thị Hà\nBo Lund (2)\nمحمد علي",
        "Klasse 5.B\n\nIda Ek\nÅse Bæk\nBo Lund",
        "Klasse 5.B\nBo Lund\nIda Ek\nÅse Bæk",
        "Klasse 5.B\n1. Ida Ek\n2. Åse Bæk\n3. Bo Lund",
        "Ida Ek\nÅse Bæk\nLiv Ek\n\nBo Lund\nPer Ek\nAl Ho\n\nCy Ba\nJo Li\nMo Ek",
        "ÅSE BÆK\nBO LUND\nIDA EK",
        "Åse Bæk\n\nBo Lund\n\nIda Ek\n\nPer Ek",
        "Bæk, Åse\nEkvall Brant, Karl Melker\nLund, Bo",
        "Navn;Telefon\nÅse Bæk;1\nBo Lund;2\nIda Ek;3\nPer Ek;",
        "Navn;Kontakt\nÅse Bæk;Eva Bæk\nBo Lund;Per Lund\nIda Ek;Liv Ek",
        "Fornavn;Køn\nÅse;Pige\nBo;Dreng\nIda;Pige\nPer;Dreng\nLiv;Pige",
        "Name;Role;Status\nÅse Bæk;Student;Active\nBo Lund;/Pupils/Blue;\nIda Ek;Elev;Aktiv",
        "Name,Contact\nBo Ek,Mother\nAl Ek,Guardian",
        "Navn;Alder\nBo Ek;10\nAl Ek;9\nCy Ek;10",
        "Nr;Navn;Alder\n1;Bo Ek;12\n2;Al Ek;11\n3;Cy Ek;11",
        "Klass;Namn;Kön\n5B;Åse Ek;Flicka\n5B;Ida Ek;Flicka\n5B;Bo Ek;Pojke",
        "Class;Name;Mentor\n5A;Åse Ek;Karen Holm\n5A;Ida Ek;Karen Holm\n5B;Bo Ek;Eva Berg",
    ],
)
def test_a_clean_list_has_no_doubtful_rows(content):
    assert (doubts(content), read(content).skipped) == ({}, [])


FOUR = "Åse Bæk\nIda Ek\nPer Holm\nBo Lund"
TABLE = "Navn;Nr;Point;Rolle\nÅse Bæk;1;5;Elev\nBo Lund;2;7;Elev\nIda Ek;3;4;Elev\n"


@pytest.mark.parametrize(
    ("content", "name", "reason"),
    [
        (f"Lokale C14\n{FOUR}", "Lokale C14", "digits or a colon"),
        (f"{FOUR}\nBlad 1 av 2\n{FOUR}", "Blad 1 av 2", "digits or a colon"),
        (f"{FOUR}\n© Sample Systems", "© Sample Systems", "holds a sign"),
        (f"S¿ren Ek\n{FOUR}", "S¿ren Ek", "holds a sign"),
        (f"Lärkviksgymnasiet\n{FOUR}", "Lärkviksgymnasiet", "doesn't look like"),
        (f"{FOUR}\nMed venlig hilsen", "Med venlig hilsen", "doesn't look like"),
        (f"STRICTLY CONFIDENTIAL\n{FOUR}", "STRICTLY CONFIDENTIAL", "doesn't look like"),
        ("Blue Group\nBo\nIda\nÅse", "Blue Group", "doesn't look like"),
        ("Autumn Term\nBæk, Åse\nLund, Bo", "Autumn Term", "doesn't look like"),
        ("1. Åse Bæk\n2. Bo Lund\nKaren Holm", "Karen Holm", "doesn't look like"),
        ("Karen Holm\n1. Åse Bæk\n2. Bo Lund", "Karen Holm", "doesn't look like"),
        (f"Autumn Term\n\n{FOUR}", "Autumn Term", "stands apart"),
        (f"{FOUR}\n\nKaren Holm", "Karen Holm", "stands apart"),
        (f"{TABLE}Highest Mark;;7;", "Highest Mark", "lacks cells"),
        (f"{TABLE}Karen Holm;4;1;Frivillig", "Karen Holm", "“Frivillig” is not a role"),
        (f"{TABLE}Per Ek;4;1;Tidligere elev", "Per Ek", "is not a role or status"),
        ("Navn;Indskrivning\nBo Ek;Aktiv\nAl Ek;Fraflyttet", "Al Ek", "“Indskrivning” isn't used"),
        ("Name,Tie\nBo Ek,Student\nAl Ek,Guardian", "Al Ek", "“Tie” isn't used"),
        ("Åse Bæk, Bo Lund\nCy Holm", "Bo Lund Åse Bæk", "Is it two?"),
        ("Anna, Bo", "Bo Anna", "Is it two?"),
        (f"Hillside Primary\nClass 5B\n{FOUR}", "Hillside Primary", "above"),
        ("Hillside Primary\nAl Ek\nBo Ho\nCy Li\nEva Ba\nIda Ek", "Hillside Primary", "the titles"),
        ("Piger\nÅse Bæk\nIda Ek\nLiv Holm", "Piger", "doesn't look like"),
        ("Navn;Point\nÅse Bæk;6\nBo Ek;9\nClass average;7,5", "Class average", "an average"),
        ("Navn;A\nÅse;6\nBo;9\nIda;7\nTotal;22", "Total", "a maximum"),
        ("Name;A;B\nOut Of;10;20\nBo Ek;11;8\nAl Ek;9;17", "Out Of", "a maximum"),
        ("Name;A;B\nOut Of;12;8\nBo Ek;7;8\nAl Ek;9;3", "Out Of", "a maximum"),
        ("Name;A\nOut Of;20\nBo Ek;7\nAl Ek;9", "Out Of", "a maximum"),
        ("Name;A\nOut Of;24\nBo Ek;7\nAl Ek;9", "Out Of", "a maximum"),
        ("Name;A;B\nOut Of;10;20\nBo Ek;10;8\nAl Ek;9;20", "Out Of", "a maximum"),
        ("Name;A;B\nBo Ek;9;3\nAl Ek;6;2\nOut Of;12;8", "Out Of", "a maximum"),
        ("Name;A;B\nBo Ek;9;3\nAl Ek;6;8\nCy Ek;6;4\nThe Mean;7;5", "The Mean", "an average"),
    ],
)
def test_a_row_unlike_a_pupils_is_read_and_doubted(content, name, reason):
    found = doubts(content)
    assert list(found) == [name]
    assert reason in found[name]


@pytest.mark.parametrize(
    ("content", "expected", "reason"),
    [
        ("Åse\tBæk\nBo\tLund", BOTH, "There is no header"),
        ("Fornavn;Slægtsnavn\nÅse;Bæk\nBo;Lund", BOTH, "“Slægtsnavn” was taken for the last"),
        ("Fornavn;Apellido\nÅse;Bæk\nBo;Lund", ["Åse", "Bo"], "“Apellido” looks like names"),
    ],
)
def test_a_guess_about_the_columns_makes_every_row_doubtful(content, expected, reason):
    assert [name for name, doubt in doubts(content).items() if reason in doubt] == expected


def test_a_schools_name_between_two_titles_is_doubtful():
    found = doubts(f"Pupil list\nHillside Primary\nAutumn term\n{FOUR}")
    assert list(found) == ["Pupil list", "Hillside Primary", "Autumn term"]


@pytest.mark.parametrize("pupils", ["Åse Bæk\nIda Ek", "Per Holm\nÅse Bæk\nBo Lund\nIda Ek"])
@pytest.mark.parametrize(
    "titles",
    [
        "Hans Egede\n",
        "Hans Egede\n5.B\n",
        "Hans Egede\nElever 2026/27\n",
        "Klasse 5.B\nHans Egede",
        "Klasse 5.B\n\nHans Egede\n",
        "Klasseliste\nHans Egede",
        "Klasseliste\nHans Egede\n",
        "Whatever this is called\nHans Egede",
    ],
)
def test_a_school_named_after_a_person_is_doubtful_in_a_short_unsorted_list(titles, pupils):
    found = doubts(f"{titles}\n{pupils}")
    assert "Hans Egede" in found
    assert found.keys().isdisjoint(pupils.splitlines())


def test_each_label_at_the_ends_of_a_mark_book_is_doubtful():
    book = "Name;A;B\nSet On;1/9;8/9\nOut Of;10;20\nBo Ek;7;18\nAl Ek;9;3\nCy Ek;2;6\nIn All;18;27"
    assert list(doubts(book)) == ["Set On", "Out Of", "In All"]


@pytest.mark.parametrize(
    "content",
    [
        "Namn;Klass;Var\nAl Ek;5B;Ängsskolan\nBo Ek;5B;Bergaskolan\nCy Ek;5B;Ängsskolan",
        "Var;Klass;Namn\nNord;5B;Al Ek\n;5B;Bo Ek\nSyd;5B;Cy Ek",
        "Namn;Klass;Var\n" + "Al Ek;5B;Hans Egede\nBo Ek;5B;Lakeview\n" * 20,
    ],
)
def test_a_column_of_schools_is_noticed_wherever_it_stands(content):
    assert all("different schools" in entry.doubt for entry in read(content).entries)


@pytest.mark.parametrize(
    "rows",
    [
        "Hillside;5B;Åse Bæk\nHillside;5B;Bo Lund\nLakeview;5B;Ida Ek",
        "Nord;5B;Åse Bæk\nSyd;5B;Bo Lund\nNord;5B;Ida Ek\nSyd;5B;Per Ek",
        "N;5A;Åse Bæk\nN;5B;Bo Lund\nS;5A;Ida Ek\nS;5B;Per Ek",
        "Nordskolan;5B;Åse Bæk\nSydskolan;5B;Bo Lund\nNordskolan;5B;Ida Ek",
    ],
)
def test_classes_of_two_schools_under_an_unknown_header_are_doubtful(rows):
    found = doubts(f"Enhet;Klass;Namn\n{rows}")
    assert ["“Enhet”" in doubt for doubt in found.values()] == [True] * len(rows.splitlines())


def test_a_pupil_above_the_header_is_reported():
    roster = read("Ida Ek;5A\nNavn;Klasse\nÅse Bæk;5A")
    assert [(row.line, "above the header" in row.reason) for row in roster.skipped] == [(1, True)]


@pytest.mark.parametrize(
    "content",
    [
        "Name,enabledUser\nÅse Bæk,true\nIda Ek,false\nBo Lund,true",
        "Navn;Relation\nÅse Bæk;Elev\nEva Bæk;Mor\nBo Lund;Elev",
    ],
)
def test_other_columns_can_say_that_a_row_is_no_pupil(content):
    assert (names(content), [row.line for row in read(content).skipped]) == (BOTH, [3])
