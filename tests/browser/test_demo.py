"""The demo as `make demo` starts it: real gunicorn, and compressed static files."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import sign_in_pupil
from tests.browser.playing import clear_board, match
from tests.player import PupilClient
from tests.servers import PROGRAM, Site

pytestmark = pytest.mark.server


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


def test_the_demo(chromium, demo):
    """One test, as each worker that had a part would spend a minute on building the demo."""
    site, server = demo
    play_from_a_printed_code_within_the_transfer_budget(chromium, server)
    read_the_example_class(site)
    start_again_with_the_same_sign_ins_and_no_real_data(site, server)
