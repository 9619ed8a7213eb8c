"""A network cut in the middle of a round, and one round on two devices."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from classrooms.models import SignIn
from game.models import Move, Progress, Round
from tests.browser.helpers import sign_in_pupil
from tests.browser.playing import after, at_step, card, go_on, match, seen
from tests.browser.tasks import open_item, start
from tests.browser.test_game import LOST, at_board, pairs_of
from tests.factories import PupilFactory


@pytest.fixture
def page(new_page):
    return new_page(expected_errors=LOST, reduced_motion="reduce")


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(datetime.now(UTC), tick=False)
    return time_machine


def tap(page, left, right):
    card(page, "left", left).click()
    card(page, "right", right).click()


def moves(field):
    return list(Move.objects.order_by("turn").values_list(field, flat=True))


def test_matches_wait_behind_the_solution_to_a_second_miss(page, pupil):
    (first, _), *others = pairs_of(at_board(page, pupil))
    after(page, lambda: tap(page, first, others[0][1]))
    page.context.set_offline(True)
    for pair in [(first, others[1][1]), *others]:
        tap(page, *pair)
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("Your other answers come next.")).to_be_visible(timeout=10000)
    go_on(page)
    expect(page.locator("[data-step=result]")).to_be_visible(timeout=15000)
    assert moves("correct") == [False, False, True, True, True]


def test_a_miss_in_a_cut_shows_its_hint_and_keeps_its_mark(page, pupil):
    (first, _), second, *_ = pairs_of(at_board(page, pupil))
    page.context.set_offline(True)
    tap(page, first, second[1])
    tap(page, *second)
    page.context.set_offline(False)
    expect(page.locator(".hint")).to_be_visible(timeout=10000)
    assert moves("correct") == [False]
    expect(card(page, "left", second[0])).to_be_disabled(timeout=10000)
    expect(page.locator(f'.missed [value="{first}"]')).to_have_count(1)


@pytest.mark.parametrize(
    ("way_out", "path"), [(".finish button", "history"), ("nav a >> nth=1", "topics")]
)
def test_leaving_waits_for_the_network_and_the_waiting_match(page, pupil, way_out, path):
    pair = pairs_of(at_board(page, pupil))[0]
    page.context.set_offline(True)
    tap(page, *pair)
    page.locator(way_out).dblclick()
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    page.wait_for_url(f"**/{path}/**")
    assert moves("correct") == [True]
    assert bool(Progress.objects.get().playing_since) == (path == "topics")


def passing(page, clock, seconds):
    """Lets time pass for both the browser and the server."""
    clock.shift(seconds)
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + seconds)


def test_a_cut_changes_neither_the_moves_times_nor_the_rounds(page, pupil, clock):
    page.clock.set_fixed_time(1_000_000)
    pairs = pairs_of(at_board(page, pupil))
    page.context.set_offline(True)
    for pair in pairs:
        passing(page, clock, 6)
        tap(page, *pair)
    passing(page, clock, 400)
    page.context.set_offline(False)
    expect(page.locator("[data-step=result]")).to_be_visible(timeout=15000)
    assert moves("seconds") == [6] * 4
    assert (Round.objects.get().seconds, Round.objects.get().effort) == (24, 4)


def test_no_slip_or_reload_stops_the_clock(page, pupil, clock, monkeypatch):
    page.clock.set_fixed_time(1_000_000)
    start(page, pupil, monkeypatch, "entry")
    passing(page, clock, 20)
    page.reload()
    passing(page, clock, 10)
    page.keyboard.press("Enter")
    expect(page.locator(".advice")).to_contain_text("Type a")
    passing(page, clock, 5)
    page.fill("[name=whole]", str(open_item(pupil).answer))
    after(page, page.locator(".check").click)
    assert moves("seconds") == [35]


@pytest.mark.parametrize("scripts", [True, False])
def test_the_device_that_is_behind_says_that_its_move_did_not_count(page, new_page, pupil, scripts):
    at_board(page, pupil)
    behind = new_page(java_script_enabled=scripts)
    sign_in_pupil(behind, pupil.code)
    pair = pairs_of(behind)[1]
    match(page)
    after(behind, lambda: tap(behind, *pair))
    expect(behind.locator(".dropped")).to_contain_text("didn't count")
    assert "That's a match!" not in seen(behind).words
    after(behind, lambda: tap(behind, *pair))
    expect(behind.locator(".dropped")).to_be_hidden()
    at_step(behind, "board")
    assert moves("correct") == [True, True]


def test_signing_out_in_a_cut_clears_the_screen_and_still_sends_the_moves(page, pupil):
    (first, _), *others = pairs_of(at_board(page, pupil))
    page.context.set_offline(True)
    for pair in [(first, others[0][1]), (first, others[1][1]), *others[:2]]:
        tap(page, *pair)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading")).to_have_text("You are signed out")
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#stage")).to_be_hidden()
    assert "Åse" not in page.content()
    # While the moves still wait, the next child can't open the pupil's pages.
    page.route("**/play/", lambda route: route.abort())
    page.context.set_offline(False)
    assert page.request.get("/history/", max_redirects=0).headers["location"] == "/"
    assert moves("correct") == []
    page.unroute("**/play/")
    expect(page.locator("[name=code]")).to_be_visible(timeout=20000)
    assert moves("correct") == [False, False, True, True]
    assert not SignIn.objects.exists()


def test_moves_that_wait_are_never_booked_to_the_next_pupil(page, pupil):
    pair = pairs_of(at_board(page, pupil))[0]
    page.route("**/play/", lambda route: route.abort())
    tap(page, *pair)
    page.get_by_role("button", name="Sign out").click()
    sign_in_pupil(page.context.new_page(), PupilFactory(classroom=pupil.classroom, name="Bo").code)
    page.unroute("**/play/")
    expect(page.locator("header")).to_contain_text("Bo", timeout=20000)
    assert moves("correct") == []
