from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from classrooms.models import Classroom, Pupil, Teaching
from classrooms.pupils import remove_pupil
from classrooms.rosters.applying import apply_roster
from classrooms.rosters.planning import plan_roster
from classrooms.rosters.reading import read_roster
from classrooms.tables.table import FileError
from tests.factories import ClassroomFactory, PupilFactory
from tests.files import EXPECTED, run_import, sample, samples_in

HEADER = "Id;Class;Name\n"
# The hard samples, with the lines of the rows in them that are read but are no pupils.
TOLD = {"rosters/canvas-gradebook.csv": [3, 6], "rosters/second-title-line.txt": [1, 2, 3]}


@pytest.fixture
def run(school, tmp_path):
    return lambda content, *flags: run_import("import_roster", tmp_path, content, *flags)


def stored(school):
    pupils = school.pupils.active().values_list("external_id", "classroom__name", "name")
    return sorted(";".join(row) for row in pupils)


def plan(rows, school, **options):
    return plan_roster(read_roster(f"{HEADER}{rows}\n".encode()), school=school, **options)


@pytest.mark.parametrize("name", [name for name in samples_in("rosters") if name not in TOLD])
def test_each_sample_gives_its_pupils_and_changes_nothing_the_second_time(name, run, school):
    expected = EXPECTED[name]
    result = run(sample(name), "--class", "5A", "--json")
    assert [pupil["name"] for pupil in result["pupils"]] == expected["names"]
    assert len(result["skipped"]) == expected.get("skipped", 0) or expected.get("or_told")
    assert result["doubtful"] == []
    for key, plural in (("class", "classes"), ("id", "ids")):
        if plural in expected:
            assert [pupil[key] for pupil in result["pupils"]] == expected[plural]
    before = list(school.pupils.order_by("pk").values())
    assert [pupil["name"] for pupil in before] == expected["names"]
    assert run(sample(name), "--class", "5A", "--json") == result
    assert list(school.pupils.order_by("pk").values()) == before


@pytest.mark.parametrize("name", TOLD)
def test_in_a_hard_sample_whatever_is_no_pupil_is_doubtful(name, run):
    result = run(sample(name), "--class", "5A", "--json")
    assert [row["line"] for row in result["doubtful"]] == TOLD[name]
    sure = [entry.name for entry in read_roster(sample(name)).entries if not entry.doubt]
    assert sure == EXPECTED[name]["names"]
    assert len(result["pupils"]) == len(sure) + len(TOLD[name])


def test_the_command_imports_a_doubtful_row_and_says_so(run, school):
    assert "Doubtful line 2, “Room 14”: The name holds" in run("Bo Lund\nRoom 14", "--class", "5A")
    assert stored(school) == [";5A;Bo Lund", ";5A;Room 14"]


def test_a_class_after_the_name_counts_when_no_other_is_given(run, school):
    run("Bo Lund, 7a 01 (7a)\nIda Ek, 7b 01 (7b)")
    assert stored(school) == [";7a;Bo Lund", ";7b;Ida Ek"]


def test_only_this_schools_rows_are_taken_from_a_file_of_several(run, school):
    result = run(f"School;Class;Name\n{school.name};5A;Bo Lund\nNorth;5A;Ida Ek", "--json")
    assert result["skipped"] == [{"line": 3, "reason": "The row is for another school, “North”."}]
    assert stored(school) == [";5A;Bo Lund"]
    with pytest.raises(CommandError, match=r"several schools \(North, South\)"):
        run("School;Class;Name\nSouth;5A;Bo Lund\nNorth;5A;Ida Ek")


@pytest.mark.parametrize(
    ("before", "row", "after"),
    [
        (";5A;Bo Lund", ";5A;Bo Emil Lund", ";5A;Bo Emil Lund"),
        (";5A;Bo", "7;5A;Bo Lund", "7;5A;Bo Lund"),
        (";5A;Linnea Oberg", ";5A;Linnéa Öberg", ";5A;Linnéa Öberg"),
        (";5A;Sofie Jensen", ";5A;Sophie Jensen", ";5A;Sophie Jensen"),
        (";5A;Bo Lund", ";6A;Bo Lund", ";6A;Bo Lund"),
        ("0071;5A;Bo Lund", "71;6A;Bo Emil Lund", "0071;6A;Bo Emil Lund"),
    ],
)
def test_a_near_match_is_doubtful_and_can_be_linked(run, school, before, row, after):
    run(HEADER + before)
    pupil = Pupil.objects.get()
    (added,) = plan(row, school).added
    assert f"may be {pupil.name} in 5A" in added.doubt
    apply_roster(plan(row, school, linked=[added.entry.key], remove_missing=True))
    assert (stored(school), Pupil.objects.get().code) == ([after], pupil.code)


@pytest.mark.parametrize("row", [";5A;Ida Lund", ";5A;Bo Holm", "8;5A;Bo Emil Lund", ";6A;Bo Ek"])
def test_a_sibling_or_a_pupil_with_another_id_is_no_near_match(run, school, row):
    run(HEADER + "7;5A;Bo Lund")
    assert plan(row, school).doubtful == []


def test_a_colleagues_pupil_is_never_offered(school, teacher, classroom):
    PupilFactory(classroom=ClassroomFactory(school=school), name="Bo Lund", external_id="007")
    assert plan("7;5A;Bo Lund", school, staff=teacher).doubtful == []


def test_linking_removes_nobody_whom_the_preview_did_not_show(run, school):
    run(HEADER + ";5A;Bo Lund\n;5A;Ida Ek")
    (added,) = plan(";6A;Bo Lund", school, remove_missing=True).added
    assert plan(";6A;Bo Lund", school, remove_missing=True, linked=[added.entry.key]).removed == []


def test_the_leavers_are_removed_when_every_class_moves_up(run, school):
    run(HEADER + "1;5A;Bo\n2;5A;Ida\n3;6A;Per\n4;6A;Liv\n5;7A;Eva\n6;3C;Ole")
    run(HEADER + "1;6A;Bo\n3;7A;Per", "--remove-missing")
    assert stored(school) == ["1;6A;Bo", "3;7A;Per", "6;3C;Ole"]


def test_one_pupil_who_skips_a_year_does_not_empty_their_old_class(run, school):
    run(HEADER + "1;5A;Bo\n2;5A;Ida\n3;6A;Per")
    run(HEADER + "1;6A;Bo\n3;6A;Per", "--remove-missing")
    assert stored(school) == ["1;6A;Bo", "2;5A;Ida", "3;6A;Per"]


def test_an_imported_pupil_can_sign_in(run, client):
    run("Bo Lund", "--class", "5A")
    assert client.post("/", {"code": Pupil.objects.get().code}).url == "/play/"


def test_a_dry_run_changes_nothing(run):
    assert "Added: Bo Lund (5A)" in run("Bo Lund", "--class", "5A", "--dry-run")
    assert not Classroom.objects.exists()


def test_a_known_id_renames_and_moves_its_pupil_who_keeps_the_card(run, classroom):
    pupil = PupilFactory(classroom=classroom, name="Bo Lund", external_id="7")
    assert "Bo Lund (5A) → Bo Ek Lund (6A)" in run(HEADER + "7;6A;Bo Ek Lund")
    moved = Pupil.objects.get()
    assert (moved.pk, moved.code, moved.name_key) == (pupil.pk, pupil.code, "bo ek lund")
    assert moved.classroom.name == "6A"


def test_another_schools_id_is_a_new_pupil(run, school):
    other = PupilFactory(name="Ida Ek", external_id="7")
    run(HEADER + "7;5A;Bo Lund")
    assert stored(school) == ["7;5A;Bo Lund"]
    assert stored(other.school) == [f"7;{other.classroom};Ida Ek"]


def test_two_pupils_can_swap_ids(run, school):
    run(HEADER + "1;5A;Bo\n2;5A;Ida")
    cards = dict(school.pupils.values_list("name", "code_seed"))
    rows = "1;5A;Ida\n2;5A;Bo"
    apply_roster(
        plan(rows, school, is_same={r.entry.key: True for r in plan(rows, school).waiting})
    )
    assert stored(school) == ["1;5A;Ida", "2;5A;Bo"]
    assert dict(school.pupils.values_list("name", "code_seed")) == cards


def test_a_namesake_keeps_the_number_whatever_the_order_of_rows(run, school):
    run(HEADER + "1;5A;Bo Lund\n2;5A;Bo Lund")
    assert "Unchanged: 2" in run(HEADER + "2;5A;Bo Lund\n1;5A;Bo Lund")
    assert stored(school) == ["1;5A;Bo Lund", "2;5A;Bo Lund (2)"]


def test_a_pupil_typed_by_hand_gets_the_id_and_5_a_is_5a(run, school, pupil):
    run(HEADER + "7;5.a;Åse Sample")
    assert stored(school) == ["7;5A;Åse Sample"]


def test_an_id_that_excel_has_stripped_of_its_zeros_is_the_same_pupil(run, school):
    run(HEADER + "0071;5A;Bo Lund")
    run(HEADER + "71;6A;Bo Lund")
    assert stored(school) == ["0071;6A;Bo Lund"]


def test_a_repeated_id_is_reported(run):
    result = run(HEADER + "7;5A;Bo\n7;5B;Ida", "--json")
    assert result["skipped"] == [{"line": 3, "reason": "The same id is on line 2."}]


def test_nobody_is_removed_unless_asked_and_then_only_from_the_files_classes(
    run, school, pupil, client_for
):
    client_for(pupil)
    run(HEADER + ";5A;Bo\n;5B;Ida")
    assert stored(school) == [";5A;Bo", ";5A;Åse Sample", ";5B;Ida"]
    assert "Removed: Åse Sample (5A)" in run(HEADER + ";5A;Bo", "--remove-missing")
    assert stored(school) == [";5A;Bo", ";5B;Ida"]
    assert not pupil.sign_ins.exists()


def test_nobody_is_removed_when_a_row_could_not_be_read(run, school, pupil):
    assert "Nobody is removed" in run(HEADER + ";5A;Bo\n;5A;\ufffdse Sample", "--remove-missing")
    assert stored(school) == [";5A;Bo", ";5A;Åse Sample"]


def test_a_removed_pupil_who_is_listed_is_restored(run, pupil):
    remove_pupil(pupil=pupil)
    run("Åse Sample", "--class", "5A")
    assert Pupil.objects.active().get() == pupil


def test_a_pupil_removed_too_long_ago_gives_up_the_id(run, classroom):
    long_ago = timezone.now() - timedelta(days=31)
    gone = PupilFactory(classroom=classroom, external_id="7", removed_at=long_ago)
    run(HEADER + "7;5A;Bo")
    assert Pupil.objects.active().get(external_id="7") != gone


def test_the_result_names_the_classes_without_a_teacher(run, classroom):
    assert run(HEADER + ";5A;Bo\n;5B;Ida").endswith("This class has no teacher: 5B\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [("Bo Lund", "names no class"), ("Name\n", "no pupils"), ("Wer;Wo\nBo;Ek\n", "“Wer”, “Wo”")],
)
def test_the_command_says_why_it_cannot_import(run, content, message):
    with pytest.raises(CommandError, match=message):
        run(content)


def test_the_command_takes_an_encoding(run, school):
    run("Søren Kjær".encode("mac-roman"), "--class", "5A", "--encoding", "mac-roman")
    assert stored(school) == [";5A;Søren Kjær"]
    with pytest.raises(CommandError, match="invalid encoding value"):
        run("Bo Lund", "--encoding", "rot13")


def test_a_missing_file_is_named(school, tmp_path):
    with pytest.raises(CommandError, match=r"Can't read .*absent"):
        call_command("import_roster", tmp_path / "absent", "--school", "sample")


def test_a_teacher_touches_no_pupil_of_a_colleague(school, classroom, teacher, colleague):
    theirs = ClassroomFactory(school=school, name="6B", teachers=[colleague])
    PupilFactory(classroom=theirs, name="Marker", external_id="7")
    mine = plan("7;5A;Bo\n;6B;Per\n;6.b;Ida\n;4C;Liv", school, staff=teacher, remove_missing=True)
    apply_roster(mine)
    assert [row.line for row in mine.skipped] == [2, 3, 4]
    assert "Marker" not in str(mine.skipped)
    assert stored(school) == ["7;6B;Marker", ";4C;Liv"]
    assert Teaching.objects.get(classroom__name="4C").staff == teacher


def test_a_substitute_cannot_move_a_pupil_away(school, classroom, colleague):
    Teaching.objects.create(classroom=classroom, staff=colleague, until=school.today())
    PupilFactory(classroom=classroom, name="Bo", external_id="7")
    attempt = plan("7;Mine;Bo", school, staff=colleague)
    assert (attempt.placements, attempt.new_classes, len(attempt.skipped)) == ([], [], 1)


def test_a_clash_while_writing_leaves_nothing_behind(school, classroom):
    planned = plan(";6A;Ida\n;5A;Bo", school)
    PupilFactory(classroom=classroom, name="Bo")
    with pytest.raises(FileError, match="Nothing was imported"):
        apply_roster(planned)
    assert (stored(school), school.classrooms.count()) == ([";5A;Bo"], 1)


def test_a_pupil_erased_meanwhile_is_not_brought_back(school, classroom):
    pupil = PupilFactory(classroom=classroom, name="Bo", external_id="7")
    planned = plan("7;5A;Bo Lund", school)
    pupil.delete()
    with pytest.raises(FileError, match="Nothing was imported"):
        apply_roster(planned)
    assert stored(school) == []


rows = st.tuples(
    st.sampled_from(["", "1", "2", "3"]),
    st.sampled_from(["5A", "5B"]),
    st.sampled_from(["Bo", "bo", "Bo (2)", "Ida"]),
).map(";".join)
files = st.tuples(st.lists(rows, min_size=1, max_size=5).map("\n".join), st.booleans())


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(files, min_size=1, max_size=3))
def test_after_any_imports_the_last_file_again_changes_nothing(school, imports):
    with transaction.atomic():
        for content, remove in imports:
            apply_roster(plan(content, school, remove_missing=remove))
            again = plan(content, school, remove_missing=remove)
            assert (again.added, again.changed, again.removed) == ([], [], [])
        transaction.set_rollback(True)
