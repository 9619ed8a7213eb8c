from datetime import date

import pytest
from django.utils import translation
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from classrooms.tables.decoding import WrongEncoding, with_encoding
from classrooms.tables.reading import read_tables
from classrooms.tables.table import BadRow, DateCell, FileError, Unreadable, trusted
from tests.files import archive, parts_of, xlsx

SHEET = "xl/worksheets/sheet1.xml"


def cells(data):
    return [row.cells for row in read_tables(data, lambda cells: 0)[0].rows]


def with_sheet(change):
    parts = parts_of(xlsx(["a"]))
    return archive(parts | {SHEET: change(parts[SHEET])})


def with_merged(area):
    merged = f'</sheetData><mergeCells><mergeCell ref="{area}"/></mergeCells>'.encode()
    return with_sheet(lambda xml: xml.replace(b"</sheetData>", merged))


NORDIC = [["Søren Kjær", "Åse Bæk"], ["Björn Åkesson", "Märta Lindén"]]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("names", NORDIC)
def test_nordic_letters_survive_the_usual_encodings(encoding, names):
    assert cells("\n".join(names).encode(encoding)) == [[name] for name in names]


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
@pytest.mark.parametrize("names", NORDIC)
def test_a_rare_encoding_is_refused_until_it_is_named(encoding, names):
    data = "\n".join(names).encode(encoding)
    with pytest.raises(WrongEncoding, match="garbled letters"):
        cells(data)
    assert cells(with_encoding(data, encoding)) == [[name] for name in names]


@pytest.mark.parametrize(
    "text", ["Miloš Šimek", "It’s ¾ of “one” – or ½", "Björn N‘Diaye", "Søs Møller", "Øjvind"]
)
def test_windows_text_is_not_taken_for_another_encoding(text):
    assert cells(text.encode("cp1252")) == [[text]]


def test_the_only_letter_that_tells_the_encoding_may_come_last():
    assert cells(("Bo Lund " * 10 + "\n").encode() * 9000 + b"S\xf8s")[-1] == ["Søs"]


def test_utf8_that_was_saved_again_as_windows_text_is_not_trusted():
    ((cell,),) = cells("Søren Kjær".encode().decode("cp1252").encode())
    with pytest.raises(BadRow, match="letters were lost"):
        trusted(cell)


def test_a_row_knows_its_line_after_empty_lines_and_a_cell_of_two_lines():
    (table,) = read_tables(b'sep=;\na;"b\n\nc"\n\n;\nd;e\n', lambda cells: 0)
    assert [(row.line, row.cells) for row in table.rows] == [(2, ["a", "b\n\nc"]), (7, ["d", "e"])]


def test_quotation_marks_typed_by_hand_stay_in_the_text():
    assert cells(b'"Reduce" means?;"a;b" ;5" nail\n') == [['"Reduce" means?', "a;b", '5" nail']]


def test_an_id_guarded_as_a_formula_keeps_its_zeros():
    assert cells(b'a;="0071"\n') == [["a", "0071"]]


def test_a_table_copied_from_a_chat_is_read():
    assert cells(b"```\n| a | b |\n|---|:-:|\n| c | d |\n```\n") == [
        ["", "a", "b", ""],
        ["", "c", "d", ""],
    ]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (6.0, "General", "6"),
        (0.1 + 0.2, "General", "0.3"),
        (1 / 3, "General", "0.333333333"),
        (0.75, "# ?/?", "3/4"),
        (3.4, r"#\ ?/?", "3 2/5"),
        (3.4, "?/?", "17/5"),
        (0.5, "# ?/8", "4/8"),
        (0.5, "# ??/100", "50/100"),
        (5 / 12, "# ??/??", "5/12"),
        (2, "# ?/?", "2"),
        (-1.5, "# ?/?", "-1 1/2"),
        (0.125, "0.0%", "12.5%"),
        (0.125, "0.00", "0.13"),
        (71, "0000", "0071"),
        (1234.5, "#,##0.00", "1,234.50"),
        (5, '0 "dm"', "5 dm"),
        (-5, "0;[Red](0)", "(5)"),
        (0.75, "[<1]?/?;0.0", "3/4"),
        (2.5, "[<1]?/?;0.0", "2.5"),
        (-2.5, "[>=1]0.00;0.0", "-2.5"),
        (-2.5, "[Red][<0](0.0);0", "(2.5)"),
        (50, "[>=100]0;[>=10]0.0;0.00", "50.0"),
        (5, "[>=100]0;[>=10]0.0;0.00", "5.00"),
        (5, "[>=100]0;[>=10]0.0", "5"),
        (1, '[=1]"one whole";0%', "one whole"),
        (71, "[<=9999]0000;000-0000", "0071"),
        (0, '0.0;-0.0;"none"', "none"),
        (-3, "0.0;@", "-3.0"),
        (7, "@", "7"),
        (304151234, "000000-0000", "030415-1234"),
    ],
)
def test_a_number_reads_as_it_is_displayed(value, code, shown):
    assert cells(xlsx([(value, code)])) == [[shown]]


def test_hidden_rows_are_read_with_a_note_and_hidden_sheets_are_not():
    def hide(sheet):
        sheet.row_dimensions[2].hidden = True
        sheet.parent["Old"].sheet_state = "hidden"

    (table,) = read_tables(xlsx(New=[["a"], ["b"]], Old=[["c"]], edit=hide), lambda cells: 0)
    assert [row.cells for row in table.rows] == [["a"], ["b"]]
    assert table.notes == ["The sheet “New” has hidden rows. They were read too."]


def test_a_cell_that_is_formatted_in_the_sheets_far_corner_does_no_harm():
    def stray(sheet):
        sheet["XFD1048576"].number_format = "0.0"

    assert cells(xlsx(["a", 0], edit=stray)) == [["a", "0"]]


def test_a_formula_reads_as_its_result_which_may_be_empty():
    row = b'<c r="B1" t="str"><f>""</f><v></v></c><c r="C1"><f>1+1</f><v>2</v></c></row>'
    assert cells(with_sheet(lambda xml: xml.replace(b"</row>", row))) == [["a", "", "2"]]


def test_excels_control_characters_are_no_text():
    assert cells(xlsx(["a_x000D_\nb_x0002_"])) == [["a\nb"]]


def test_a_danish_school_gets_the_decimal_comma():
    with translation.override("da"):
        assert cells(xlsx([0.5, (0.125, "0.0%")])) == [["0,5", "12,5%"]]


def test_dates_are_marked_unless_the_cell_is_text():
    (row,) = cells(xlsx([(date(2026, 2, 1), "d-mmm"), "1-Feb", ("1-Feb", "@"), "1/2"]))
    assert [isinstance(cell, DateCell) for cell in row] == [True, True, False, False]


def test_a_formula_without_a_result_is_marked():
    assert [type(cell) for cell in cells(xlsx(["=1+1", "#REF!"]))[0]] == [Unreadable, Unreadable]


def test_raised_digits_keep_their_meaning():
    raised = TextBlock(InlineFont(vertAlign="superscript"), "3")
    row = [CellRichText("2", raised), CellRichText("2", raised, "/4")]
    assert cells(xlsx(row)) == [["2³", "2 3/4"]]


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: b"", "empty"),
        (lambda: b" \r\n;;\n", "empty"),
        (lambda: xlsx([]), "empty"),
        (lambda: bytes(range(256)), "neither a text file"),
        (lambda: b"a" * 99 + b"\nb\x00c\n", "Line 2 holds a control character"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls\)"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: archive({"content.xml": ""}), r"\.ods"),
        (lambda: archive({"word/document.xml": ""}), "Word"),
        (lambda: archive({"a.txt": ""}), "not an ordinary Excel workbook"),
        (lambda: b"<html><table>", "web page"),
        (lambda: b'<?xml version="1.0"?>\n<quiz>', "as GIFT"),
        (lambda: "Åse\nSø".encode()[:-1], "Line 2 is cut off"),
        (lambda: "Åse Bæk\n".encode() + "Søren".encode("cp1252"), "garbled"),
        (lambda: "Åse\nSø".encode("utf-16")[:-1], "cut off"),
        (lambda: b'a;b\nc;"d\ne;f\n', "line 2 is never closed"),
        (lambda: b"a;b;c\nd;e;f\ng;h", "cut off in line 3"),
        (lambda: xlsx(["a"])[:-200], "damaged"),
        (lambda: with_sheet(lambda xml: xml[:-30]), "damaged"),
        (lambda: with_sheet(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "damaged"),
        (lambda: with_sheet(lambda xml: xml + b" " * 50 * 2**20), "too large once unpacked"),
        (lambda: with_sheet(lambda xml: xml + b"<c/>" * 600_000), "too many filled"),
        (lambda: with_merged("A1:XFD1048576"), "merged cells"),
        (lambda: b"a" * (5 * 2**20 + 1), "5 MB"),
        (lambda: b"a\n" * 20_001, "20,000"),
    ],
)
def test_a_bad_file_is_refused_with_what_to_do(make, advice):
    with pytest.raises(FileError, match=advice):
        cells(make())


def test_empty_rows_do_not_count_towards_the_limit():
    assert len(cells(b"a\n;\n" * 20_000)) == 20_000
