"""Playing by mouse, keyboard and touch, without JavaScript, and on a bad network."""

import pytest
from playwright.sync_api import expect

from game.models import Move, Round
from leaderboard.models import Standing
from questions import spoken
from tests.browser.helpers import open_game, sign_in_pupil
from tests.browser.playing import after, at_step, card, clear_board, go_on, match, seen
from tests.factories import PupilFactory

LOST = ["net::ERR_", "htmx:sendError", "htmx:afterRequest"]


def at_board(page, pupil):
    open_game(page, pupil)
    go_on(page)
    return page


def pairs_of(page):
    board = seen(page)
    answers = {right.value: right.id for right in board.rights}
    return [(left.id, answers[left.value]) for left in board.lefts]


@pytest.mark.parametrize(
    ("how", "options"),
    [
        pytest.param("click", {}, marks=pytest.mark.everyday),
        ("tap", {"has_touch": True}),
        ("click", {"java_script_enabled": False}),
    ],
    ids=["mouse", "touch", "no-javascript"],
)
def test_a_round_is_played_onto_the_leaderboard(new_page, pupil, how, options):
    page = new_page(reduced_motion="reduce", **options)
    sign_in_pupil(page, pupil.code)
    go_on(page)
    match(page, correct=False, how=how)
    expect(page.locator(".hint")).to_contain_text("Take a look!")
    clear_board(page, how)
    at_step(page, "result")
    go_on(page, how)
    expect(page.locator("dialog:modal")).to_have_count(0 if "java_script_enabled" in options else 1)
    go_on(page, how)
    at_step(page, "feedback")
    go_on(page, how)
    at_step(page, "board")
    page.get_by_role("link", name="Leaderboard").click()
    assert Round.objects.get().base_points == 40
    expect(page.locator(".me b")).to_have_text(str(Standing.objects.get().score))


def test_a_round_is_played_by_keyboard_alone_and_announced(page, pupil):
    def focused():
        return page.evaluate("document.activeElement.value")

    def press(key):
        return lambda: page.keyboard.press(key)

    sign_in_pupil(page, pupil.code)
    expect(page.locator("#step button")).to_be_focused()
    after(page, press("Enter"))
    for left, right in pairs_of(page):
        assert focused() == left
        page.keyboard.press("Enter")
        for _ in range(6):
            if focused() != right:
                page.keyboard.press("ArrowDown")
        after(page, press("Enter"))
        expect(page.locator("#announcer")).to_contain_text("to go" if seen(page).lefts else "+40")
    assert Move.objects.count() == 4
    after(page, press("Enter"))
    expect(page.locator("[name=choice]").first).to_be_focused()
    page.keyboard.press("ArrowDown")
    after(page, press("Enter"))
    expect(page.locator("#announcer")).to_contain_text("Right answer:")
    after(page, press("Enter"))
    at_step(page, "board")


def test_cards_are_named_for_a_screen_reader(page, pupil):
    value = seen(at_board(page, pupil)).rights[0].value
    expect(
        page.get_by_role("button", name=spoken.fraction(*value.as_integer_ratio()), exact=True)
    ).to_have_count(1)


def test_enter_on_a_left_card_plays_nothing_without_javascript(new_page, pupil):
    page = at_board(new_page(java_script_enabled=False), pupil)
    page.locator("[name=left]").first.check()
    with page.expect_navigation():
        page.keyboard.press("Enter")
    match(page)
    assert Move.objects.count() == 1


def test_no_tap_is_lost_with_300_ms_of_latency(page, pupil):
    at_board(page, pupil)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    for left, right in pairs_of(page):
        card(page, "left", left).click(force=True)
        card(page, "right", right).click(force=True)
    at_step(page, "result")
    assert list(Move.objects.values_list("correct", flat=True)) == [True] * 4


def test_a_selection_survives_the_answer_to_the_move_before(page, pupil):
    (first, answer), (second, _), *_ = pairs_of(at_board(page, pupil))
    held = []
    page.route("**/play/", lambda route: held.append(route))
    for side, card_id in [("left", first), ("right", answer), ("left", second)]:
        card(page, side, card_id).click()
    expect(card(page, "left", second)).to_be_checked()
    after(page, held[0].continue_)
    expect(card(page, "left", second)).to_be_checked()


@pytest.mark.parametrize("lost", ["request", "response"])
def test_a_move_across_a_dropped_connection_counts_once(new_page, pupil, lost):
    page = at_board(new_page(expected_errors=LOST), pupil)

    def drop(route):
        if lost == "response":
            route.fetch()
        route.abort("internetdisconnected")

    page.route("**/play/", drop)
    left, right = pairs_of(page)[0]
    card(page, "left", left).click()
    card(page, "right", right).click()
    expect(page.locator("#offline")).to_be_visible()
    page.unroute_all(behavior="wait")
    expect(card(page, "left", left)).to_be_disabled(timeout=10000)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator(".bubble")).to_contain_text("That's a match!")
    assert Move.objects.count() == 1


def test_a_pause_takes_no_move_and_ends_by_itself(page, pupil):
    at_board(page, pupil)
    for correct in (False, True, False):
        match(page, correct)
    card(page, "right", seen(page).pair()["right"]).click(force=True)
    match(page)
    assert (
        list(Move.objects.values_list("correct", flat=True).order_by("turn")) == [False, True] * 2
    )


def test_a_sign_in_that_ends_in_mid_round_leads_to_a_whole_sign_in_page(page, pupil):
    left, right = pairs_of(at_board(page, pupil))[0]
    pupil.sign_ins.all().delete()
    card(page, "left", left).click()
    card(page, "right", right).click()
    expect(page.locator("[name=code]")).to_be_visible()
    expect(page.locator("#stage")).to_have_count(0)
    sign_in_pupil(page, pupil.code)
    assert pairs_of(page)[0] == (left, right)


def test_a_card_leaves_no_code_in_the_history_and_back_shows_no_name(page, pupil):
    page.goto(f"/#code={pupil.code}")
    page.wait_for_url("**/play/")
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    assert [entry["url"] for entry in history["entries"] if "code" in entry["url"]] == []
    page.get_by_role("link", name="My games").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("[name=code]")).to_be_visible()
    page.go_back()
    expect(page.locator("[name=code]")).to_be_visible()
    assert "Åse" not in page.content()


def test_escape_frees_the_header_but_the_question_stays(page, pupil):
    clear_board(at_board(page, pupil))
    go_on(page)
    page.keyboard.press("Escape")
    expect(page.locator("dialog:not(:modal) legend")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("[name=code]")).to_be_visible()


def test_the_leaderboard_refreshes_itself_only_while_visible(page, pupil):
    page.clock.install()
    sign_in_pupil(page, pupil.code)
    page.goto("/leaderboard/")
    Standing.objects.create(pupil=pupil, score=77)
    requests = []
    page.on("request", lambda request: "leaderboard/?" in request.url and requests.append(request))
    hide = (
        "hidden => Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"
    )
    page.evaluate(f"({hide})(true), null")
    page.clock.run_for(35000)
    assert requests == []
    page.evaluate(f"({hide})(false), null")
    page.clock.run_for(10000)
    expect(page.locator(".me b")).to_have_text("77")


def test_an_old_tab_takes_the_name_of_whoever_signed_in_last(page, pupil, classroom):
    left, right = pairs_of(at_board(page, pupil))[0]
    # Hides the change from site.js, so that the move reaches the server.
    page.evaluate("void Object.defineProperty(document, 'cookie', {value: document.cookie})")
    sign_in_pupil(page.context.new_page(), PupilFactory(classroom=classroom, name="Bo").code)
    card(page, "left", left).click()
    card(page, "right", right).click()
    expect(page.locator("header .who b")).to_have_text("Bo")
    assert not Move.objects.exists()


def test_the_question_dialog_has_the_pupils_name_and_sign_out(page, pupil):
    clear_board(at_board(page, pupil))
    go_on(page)
    expect(page.locator("dialog .who b")).to_have_text(pupil.name)
    page.locator("dialog").get_by_role("button", name="Sign out").click()
    expect(page.locator("[name=code]")).to_be_visible()


def test_the_second_half_of_a_double_click_does_not_skip_the_feedback(new_page, pupil):
    page = at_board(new_page(reduced_motion="reduce"), pupil)
    clear_board(page)
    go_on(page)
    go_on(page)
    page.locator("#step button").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(300)
    page.reload()
    at_step(page, "feedback")
