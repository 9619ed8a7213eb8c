"""A site that release 1.0 made and sample pupils played on, upgraded to this code.

`released/1.0-played` holds its backup, a pg_dump of it, and what 1.0 itself said about it. Never
remake these files. The site has a pupil at each step, a board with a miss and a support board,
flagged mistakes, corrections, a set level, a removed pupil, an archived class and a Danish school.
One built-in question is edited and one is switched off, and 6B has three hand-picked questions.
"""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

from classrooms.models import Pupil, School
from game.models import Move, Rating
from game.tasks.storage import load_item
from questions.bank import built_in
from questions.choosing import ask
from questions.models import Memory, Question
from tests.config.releases import as_in, install_as_it_was_left, rows_of, still_stored
from tests.factories import PASSWORD
from tests.player import PupilClient
from tests.servers import Site

pytestmark = pytest.mark.server

SAID = Path(__file__).parent / "released" / "1.0-played"
PUPILS = json.loads((SAID / "pupils.json").read_text())
HAND_PICKED = {
    "What is 9/3?",
    "What do we call the number above the line?",
    "What is the numerator of 3/4?",
}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The running site, with what its exports and reports said before anyone played on."""
    with Site(tmp_path_factory.mktemp("upgraded") / "site") as site:
        install_as_it_was_left(site, SAID)
        site.url = site.skip_first_start().serve(workers=1).url
        site.staff = PupilClient.over_http(site.url)
        site.staff.open("/admin/login/")
        site.staff.post("/admin/login/", username="head", password=PASSWORD, next="/admin/")
        site.exports = {name: export_of(site, name) for name in ["Åse Sample", "Bo Sample"]}
        site.sheets = {file: site.staff.send(path, None) for file, path in SHEETS.items()}
        yield site


SHEETS = {
    "class-report.csv": "/admin/classrooms/classroom/1/report/?period=all&format=csv",
    "pupil-report.csv": f"/admin/classrooms/pupil/{PUPILS['Cleo Sample']['id']}/report/"
    "?period=all&format=csv",
    "results.csv": "/admin/classrooms/classroom/1/results.csv",
}


def export_of(site, name, class_name="5A"):
    arguments = ["--school", "sample", "--class", class_name, "--pupil", name]
    return json.loads(site.call("export_pupil", *arguments))


def signed_in(site, name):
    player = PupilClient.over_http(site.url)
    player.sign_in(PUPILS[name]["code"])
    return player


@pytest.mark.parametrize(("name", "file"), [("Åse Sample", "ase"), ("Bo Sample", "bo")])
def test_a_pupils_export_says_what_it_said(upgraded, name, file):
    old = json.loads(gzip.decompress((SAID / f"export-{file}.json.gz").read_bytes()))
    new = upgraded.exports[name]
    then, now = still_stored(old, new)
    assert now == then
    # Then, all play was reducing, and what is now its rating was part of the progress.
    (progress,), (rating,) = old["records"]["game.progress"], new["records"]["game.rating"]
    for column in "difficulty_score", "peak_score", "baseline", "target", "streak", "memory_data":
        assert rating[column] == progress[column], column


@pytest.mark.parametrize("file", SHEETS)
def test_a_report_has_the_same_figures_under_the_same_headings(upgraded, file):
    old = rows_of((SAID / file).read_text())
    assert as_in(old, rows_of(upgraded.sheets[file])) == old


@pytest.mark.parametrize("name", PUPILS)
def test_each_pupil_plays_on_from_where_they_stood(upgraded, name):
    stood, player = PUPILS[name], signed_in(upgraded, name)
    page = player.page
    # No step: the pupil was removed, or the class archived, and the card still opens nothing.
    assert page.step == stood["step"]
    if "cards" in stood:
        shown = [[str(card.value), card.closed] for card in page.lefts + page.rights]
        assert shown == stood["cards"]
    if page.step == "question":
        assert stood["question"].partition(" 3/4")[0] in page.words
    if page.step:
        player.play_to("feedback")
        player.play_to("board")


def test_a_class_keeps_its_hand_picked_questions_in_the_schools_wording(upgraded):
    player = signed_in(upgraded, "Lea Sample")
    for _round in range(6):
        player.play_to("feedback")
    answers = export_of(upgraded, "Lea Sample", "6B")["records"]["game.answer"]
    assert {answer["question_text"] for answer in answers} == HAND_PICKED


def test_the_schools_questions_are_as_it_left_them(upgraded):
    sheet = upgraded.staff.send("/admin/classrooms/school/1/questions.csv", None)
    assert "What is half of 8?" in sheet
    assert "What do we call the number above the line?" in sheet
    assert "What is the top number of a fraction called?" not in sheet


def test_a_question_that_was_switched_off_stays_off(upgraded):
    with upgraded.opened():
        pupil = Pupil.objects.get(name="Åse Sample")
        # Without a history, she can be asked any easy question.
        Memory.objects.filter(pupil=pupil).delete()
        asked = {ask(pupil=pupil, tier=1, round_number=1, rng=Random(n)).text for n in range(300)}
    assert "What do we call the number above the line?" in asked
    assert "What is the bottom number of a fraction called?" not in asked


def test_the_scores_still_add_up(upgraded):
    upgraded.call("check_scores")


def test_its_backup_restores_to_the_same_data(upgraded, new_site):
    site = new_site("site").skip_first_start()
    site.call("restore", SAID / "backup.zip")
    restored = export_of(site, "Bo Sample")
    # Each site has logged its own export.
    but_the_log = {"classrooms.auditentry": None}
    assert (
        restored["records"] | but_the_log == upgraded.exports["Bo Sample"]["records"] | but_the_log
    )


def test_each_school_has_the_whole_bank_and_only_its_edits_are_marked(upgraded):
    with upgraded.opened():
        copies = Question.objects.filter(key__in=built_in())
        assert copies.count() == School.objects.count() * len(built_in())
        assert [row.key for row in copies if row.entry != built_in()[row.key]] == ["en-top-name"]
        assert [row.key for row in copies.exclude(source="built_in")] == ["en-top-name"]


def test_moves_and_medals_are_those_of_reducing(upgraded):
    with upgraded.opened():
        for move in Move.objects.filter(topic="reduce"):
            item = load_item(move.item_data)
            assert item.answer.equals(item.numbers[0])
            assert item.answer.in_lowest_terms
        medals = set()
        for rating in Rating.objects.filter(topic="reduce"):
            good = [r for r in rating.pupil.rounds.all() if r.first_try / r.item_count >= 0.8]
            best = max((r.difficulty for r in good), default=0)
            days = {r.ended_at.date() for r in good if r.difficulty >= 9}
            assert rating.medal == (best >= 3) + (best >= 6) + (len(days) > 1)
            medals.add(rating.medal)
    assert medals >= {0, 1}
