"""A site that the second release made and sample pupils played on, upgraded to this code.

`released/1.0-second` holds its backup, a pg_dump of it, and in `said.json.gz` what that release
then did: its exports and reports, and each page as every pupil played on to the round's end, at a
set clock. Never remake these files. There is a pupil after a miss in each kind of task of each
topic, and one at each other step. Others are in an assignment, practice, a check or a challenge.
"""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from config.data_folder import KEY_FILES
from tests.config import releases
from tests.config.helpers import every_row
from tests.factories import PASSWORD
from tests.markup import values_of
from tests.player import PupilClient
from tests.servers import Site

FOLDER = Path(__file__).parent / "released" / "1.0-second"
SAID = json.loads(gzip.decompress((FOLDER / "said.json.gz").read_bytes()))
TASK_STEPS = {"board", "entry", "line", "order", "shade"}

pytestmark = pytest.mark.server


def visitor(site):
    """A client whose `clock` is at the moment of the backup."""
    clock = {"X-Now": str(SAID["now"])}
    client = PupilClient.over_http(site.url, headers=clock)
    client.clock = clock
    return client


def contents_of(site):
    """The keys and every row, except the log's notes of a restore."""
    rows = every_row(site)
    log = [row for row in rows.pop("classrooms.AuditEntry") if '"command": "restore"' not in row]
    return rows, log, [(site.folder / name).read_text() for name in KEY_FILES.values()]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """The running site, with what it held and told the staff before anyone played on."""
    with Site(tmp_path_factory.mktemp("upgraded") / "site") as site:
        releases.install_as_it_was_left(site, FOLDER)
        site.skip_first_start().call("prepare_site")
        site.contents = contents_of(site)
        site.url = site.serve_with_clock(workers=1).url
        staff = visitor(site)
        staff.open("/admin/login/")
        staff.post("/admin/login/", username="head", password=PASSWORD, next="/admin/")
        site.exports = {
            pupil_id: json.loads(staff.send(f"/admin/classrooms/pupil/{pupil_id}/data.json", None))
            for pupil_id in SAID["exports"]
        }
        site.told = {path: staff.send(path, None) for path in SAID["sheets"] | SAID["staff_pages"]}
        yield site
        site.call("check_scores")


def test_its_backup_restores_to_the_very_same_site(upgraded, new_site):
    """So whatever holds below for its database holds for its backup too."""
    restored = new_site("site").skip_migrating()
    restored.call("restore", FOLDER / "backup.zip")
    restored.call("prepare_database")
    assert contents_of(restored) == upgraded.contents


@pytest.mark.parametrize("situation", SAID["pupils"])
def test_a_pupil_plays_on_through_the_same_pages(upgraded, situation):
    pupil, player = SAID["pupils"][situation], visitor(upgraded)
    player.sign_in(pupil["code"])
    player.open(pupil["path"])
    for turn in pupil["turns"]:
        if "send" in turn:
            player.clock["X-Now"] = str(SAID["now"] + turn["at"])
            player.post(pupil["path"], **releases.with_cards(player.page.text, turn["send"]))
        shown = releases.shown_on(player.page.text)
        assert releases.as_much_as(turn["shows"], shown) == turn["shows"], turn.get("send")
    # From here on, chance decides what is asked.
    player.open()
    steps = (player.go_on().step for _ in range(5))
    assert any(step in TASK_STEPS for step in steps)


def test_the_reports_have_the_same_figures_under_the_same_headings(upgraded):
    for path, sheet in SAID["sheets"].items():
        old = releases.rows_of(sheet)
        assert releases.as_in(old, releases.rows_of(upgraded.told[path])) == old, path


def test_worksheets_misses_assignments_the_check_and_the_challenge_show_the_same(upgraded):
    for path, then in SAID["staff_pages"].items():
        if not path.endswith("/report/"):
            assert releases.as_much_as(then, releases.shown_on(upgraded.told[path])) == then, path


def reports(upgraded, of):
    """The numbers on each report of a "pupil" or a "classroom", before and after the upgrade."""
    paths = [path for path in SAID["staff_pages"] if re.search(rf"/{of}/\d+/report/$", path)]
    assert paths
    for path in paths:
        yield (
            SAID["staff_pages"][path]["numbers"],
            releases.shown_on(upgraded.told[path])["numbers"],
        )


def test_a_pupils_report_has_lost_no_number(upgraded):
    for then, now in reports(upgraded, "pupil"):
        # The buttons for 12 months and 30 days part the summary from the period's figures.
        (old_summary, old_rest), (summary, rest) = (one.split(" 12 30 ", 1) for one in (then, now))
        assert f" {old_rest} " in f" {rest} "
        numbers = old_summary.split()
        name_and_day, (difficulty, _of_ten, rounds, *others, _again) = numbers[:4], numbers[4:]
        shown = iter(summary.split())
        assert all(number in shown for number in [*name_and_day, rounds, *others]), (then, now)
        # The difficulty has moved to the table of topics, which has it once a round is finished.
        assert rounds == "0" or difficulty in shown


def test_the_classs_report_has_lost_no_number_though_a_column_has_moved(upgraded):
    for then, now in reports(upgraded, "classroom"):
        assert not Counter(then.split()) - Counter(now.split())
        for share, right, total in re.findall(r"(\d+) % (\d+) (\d+)", then):
            assert int(right) > int(total) or f" {share} % {right} {total} " in now


def test_a_pupils_export_says_what_it_said(upgraded):
    for pupil_id, old in SAID["exports"].items():
        then, now = releases.still_stored(old, upgraded.exports[pupil_id])
        assert now == then


def test_the_mascot_wears_what_it_wore(upgraded):
    player = visitor(upgraded)
    player.sign_in(SAID["pupils"]["with a mascot"]["code"])
    for thing in SAID["worn"]:
        assert values_of(player.open(f"/mascot/?thing={thing}").text, "take_off") == [thing]
