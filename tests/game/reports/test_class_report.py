import csv
from datetime import date
from io import BytesIO
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from classrooms.models import Pupil
from game.playing import steps
from game.reports.class_report import class_report
from game.reports.periods import Period
from tests.factories import PupilFactory

from .minds import plays


def report_of(classroom, period=Period.MONTH):
    return class_report(classroom, period)


def named(classroom):
    return [
        (finding.mistake.name, [case.pupil.name for case in finding.cases])
        for finding in report_of(classroom).findings
    ]


def test_pupils_are_named_under_their_mistake_the_commonest_first(classroom, add):
    plays(add("Bo"), 7, mistake="subtracts")
    plays(add("Ada"), 7, mistake="subtracts")
    plays(add("Cy", lowest_difficulty=4), 8, mistake="drops_whole")
    plays(add("Di"), 7)

    assert named(classroom) == [
        ("Subtracts the same number from both", ["Ada", "Bo"]),
        ("Drops the whole part", ["Cy"]),
    ]


def test_a_flag_shows_its_evidence_and_the_pupils_own_latest_cards(classroom, pupil, read):
    plays(pupil, 10, mistake="subtracts")

    [case] = report_of(classroom).findings[0].cases

    latest = pupil.moves.filter(mistake="subtracts").latest("turn")
    first, second = case.examples
    assert [str(first.work.item.numbers[0])] == latest.item_data["numbers"]
    assert str(first.work.response) == latest.response
    assert first != second
    assert "Åse Sample Made it 8 of 8 times" in read("class_report", classroom)
    assert "Subtracts the same number from both" in read("class_page", classroom)


def test_a_flag_needs_evidence_and_clears_when_the_pupil_stops(classroom, pupil):
    plays(pupil, 3, mistake="one_side")
    assert named(classroom) == []
    plays(pupil, 5, mistake="one_side")
    assert len(named(classroom)) == 1
    plays(pupil, 5)
    assert named(classroom) == []


def test_the_flag_of_a_pupil_who_misses_a_lot_comes_with_a_warning(classroom, add, read):
    steady = plays(add("Ada"), 7, mistake="one_side")
    shaky = plays(plays(add("Bo"), 7, mistake="one_side", misses=3, days_ago=1), 1, misses=3)
    every_time = plays(add("Cy"), 7, mistake="one_side", misses=3)
    warning = "Misses a lot, so this may be a coincidence."
    assert warning not in read("pupil_report", every_time)

    assert read("class_report", classroom).count(warning) == 1
    assert [warning in read("pupil_report", pupil) for pupil in (steady, shaky)] == [False, True]


def test_support_is_one_click_away(classroom, pupil, teacher, client_for):
    client, url = client_for(teacher), reverse("admin:pupil_support", args=[pupil.pk])

    report, own = "/admin/", reverse("admin:pupil_report", args=[pupil.pk])
    for wanted, reached in (report, report), ("//elsewhere.example/", own), ("index", own):
        assert client.post(url, {"next": wanted}).url == reached
    assert plays(Pupil.objects.get(), 1).rounds.get().item_count == 3
    client.post(url, {"support": "off"})
    assert not Pupil.objects.get().support


@pytest.mark.parametrize(
    ("period", "rounds"), [("today", 1), ("week", 2), ("month", 4), ("year", 6), ("all", 7)]
)
def test_a_period_covers_its_days(classroom, pupil, period, rounds):
    for days_ago in (75, 74, 30, 29, 3, 2, 0):
        plays(pupil, 1, days_ago=days_ago, knows=False)

    report = report_of(classroom, Period(period))

    assert report.total.rounds == rounds
    assert sum(question.misses for question in report.questions) == rounds


def test_the_school_year_starts_in_august():
    assert Period.YEAR.days(date(2027, 7, 31))[0] == date(2026, 8, 1)


def test_the_report_says_who_has_not_played(classroom, add, read):
    plays(add("Ada"), 1)
    plays(add("Bo"), 1, days_ago=40)
    add("Cy")
    steps.take_turn(pupil=add("Di"), reply=None, now=timezone.now(), rng=Random(1))

    words = read("class_report", classroom, period="nonsense")

    assert "30 days Bo No finished round. Last played Sept. 4, 2026 Cy Has never played" in words
    assert "Di No finished round. Last played Oct. 14, 2026" in words


def test_the_most_missed_question_comes_first(classroom, add):
    ada = plays(add("Ada"), 4, knows=False)
    plays(add("Bo"), 4)

    first, *others = report_of(classroom).questions

    # A missed question returns three rounds later.
    assert first.text == ada.answers.get(round_number=1).question_text
    assert [(q.misses, q.pupils) for q in (first, *others)] == [(2, 1), (1, 1), (1, 1)]


def test_other_classes_removed_pupils_and_trial_pupils_count_nowhere(classroom, add, teacher, read):
    plays(add("Ada"), 1)
    for hidden in (
        PupilFactory(classroom__school=classroom.school, name="Marker One"),
        add("Marker Two", removed_at=timezone.now()),
        add("Marker Three", tried_by=teacher),
    ):
        plays(hidden, 7, mistake="one_side", knows=False)

    report = report_of(classroom)

    assert (report.total.rounds, report.findings, report.questions) == (1, [], [])
    assert "Marker" not in read("class_report", classroom) + read("class_live", classroom)


def test_an_empty_or_idle_class_is_told_what_to_do(classroom, add, read):
    assert "This class has no pupils yet" in read("class_report", classroom)
    add("Ada")
    assert "Nobody has played yet Hand out the cards" in read("class_report", classroom)


@pytest.mark.parametrize("page", ["class_report", "class_live", "class_projector"])
@pytest.mark.any_database
def test_the_number_of_queries_is_fixed(classroom, add, read, page):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            read(page, classroom)
        return len(captured)

    plays(add("Ada"), 7, mistake="one_side", knows=False)
    with_one = queries()
    plays(add("Bo"), 7, mistake="subtracts", misses=3, days_ago=1)
    add("Cy")

    assert queries() == with_one <= 23


def test_the_report_exports_to_xlsx_and_csv(classroom, add, teacher, client_for):
    plays(add("=1+1"), 1, misses=1, seconds=5)
    add("Åse")
    client, url = client_for(teacher), reverse("admin:class_report", args=[classroom.pk])

    sheet = load_workbook(BytesIO(client.get(url, {"format": "xlsx"}).content)).active
    text = client.get(url, {"format": "csv"}).content.decode("utf-8-sig")

    header, *rows = sheet.values
    rows = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert rows["=1+1"]["Reducing by 2 to 5: per cent right"] == 75
    assert (rows["Åse"]["Rounds"], rows["Åse"]["Seconds per pair"]) == (0, None)
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    in_csv = {row["Pupil"]: row for row in csv.DictReader(text.splitlines(), delimiter=";")}
    assert in_csv["'=1+1"]["Seconds per pair"] == "6,3"
    assert client.get(url, {"format": "pdf"}).status_code == 404
