"""The demo as `make demo` starts it: real gunicorn, and compressed static files."""

import re

import pytest
from playwright.sync_api import expect

from classrooms.models import Staff
from config.operations.demo.assignments import PRACTISED
from config.operations.demo.schools import CAST, SAMPLES
from game.topics import topics
from tests.browser.helpers import axe_violations, sign_in_pupil, sign_in_staff
from tests.browser.playing import clear_board, match
from tests.player import PupilClient
from tests.servers import PROGRAM, Site

pytestmark = pytest.mark.server
ENGLISH = SAMPLES[-1]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with Site(folder / "real", cluster_url="", XDG_CACHE_HOME=str(folder)) as site:
        yield site, site.serve(command=[*PROGRAM, "demo"], workers=None)


def code_of(server, name):
    return re.search(rf"Code (\S+) +{name}", server.log)[1]


def play_from_a_printed_code_within_the_transfer_budget(chromium, server):
    # Start would give him a review, and the budget is for a board.
    at_home = PupilClient.over_http(server.url)
    at_home.sign_in(code_of(server, "Noah"))
    assert at_home.post("/topics/", topic="reduce").step == "board"
    with chromium.new_context(base_url=server.url) as context:
        page, sizes = context.new_page(), []
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.on(
            "Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"])
        )
        sign_in_pupil(page, code_of(server, "Noah"))
        page.wait_for_load_state("networkidle")
        first_visit = sum(sizes)
        sizes.clear()
        for correct in (True, True, True, True, True, False):
            match(page, correct)
        clear_board(page)
        print(f"First visit {first_visit} bytes, largest move {max(sizes)} bytes")
        # A first visit may have one step more, the start.
        assert 20_000 < first_visit + max(sizes) <= 60_000
        assert 500 < max(sizes) <= 3_000
        total = page.locator(".tally .total dd").inner_text()
        page.goto("/leaderboard/")
        expect(page.locator(".me b")).to_have_text(total)


def find_who_holds_a_mistake_in_the_class_report(page, server):
    names = [f"{name} {ENGLISH.surname}" for name in ENGLISH.first_names.split()]
    holders = {}
    for name, mind in zip(names, CAST, strict=False):
        if mind.mistake:
            holders.setdefault(mind.mistake, []).append(name)
    password = re.search(r"Username teacher-en +password (\S+)", server.log)[1]
    sign_in_staff(page, Staff(username="teacher-en"), password)
    page.get_by_role("link", name=ENGLISH.class_name, exact=True).click()

    page.get_by_role("link", name="Class report").click()

    assert len(holders) == 3
    # The first of them has dropped this mistake in its practice.
    del holders[PRACTISED][0]
    for mistake, held_by in holders.items():
        finding = page.locator(".finding", has_text=str(topics()["reduce"].mistake(mistake).name))
        expect(finding.get_by_role("link")).to_have_text(sorted(held_by))
        expect(finding.locator(".miss")).to_have_count(2 * len(held_by))
    expect(page.locator("#absent a")).to_have_text([names[-1]])
    assert axe_violations(page) == []
    for width in (360, 1100):
        page.set_viewport_size({"width": width, "height": 900})
        spills = "cards => cards.some(card => card.scrollWidth > card.clientWidth)"
        assert not page.locator(".finding").evaluate_all(spills)

    page.locator("#attention").get_by_role("button", name="Leo").click()
    expect(page.locator("#attention li", has_text="Leo")).to_contain_text("Plays with pictures")

    page.locator(".finding a").first.click()
    expect(page.locator(".chart", has_text="Reducing: difficulty").locator("svg")).to_be_visible()
    page.get_by_text("The charts as a table").click()
    assert axe_violations(page) == []


def read_the_example_class(site):
    folder = site.folder.parent / "matspil" / "demo"
    arguments = ["highscores", "--school", "svensk", "--class", "Highscore"]
    menu = site.run(*arguments, stdin="1\n\nq\n", MATSPIL_DATA_DIR=str(folder)).stdout
    assert "Antal spelare: 4\nTotal poäng: 5800\nGenomsnittlig poäng: 1450" in menu


def start_again_with_the_same_sign_ins_and_no_real_data(site, server):
    server.stop()
    server.start()
    sign_ins = re.findall(r"Username teacher-da +password \S+", server.log)
    assert sign_ins == [sign_ins[0]] * 2
    assert server.log.count("Simulated pupils are playing") == 1
    assert not site.folder.exists()


def test_the_demo(chromium, new_page, demo):
    """One test, as each worker that had a part would spend a minute on building the demo."""
    site, server = demo
    find_who_holds_a_mistake_in_the_class_report(new_page(base_url=server.url), server)
    play_from_a_printed_code_within_the_transfer_budget(chromium, server)
    read_the_example_class(site)
    start_again_with_the_same_sign_ins_and_no_real_data(site, server)
