"""Every pupil's page, at every size and in both themes."""

import pytest
from playwright.sync_api import expect

from classrooms.models import Ranking
from game.models import Progress
from tests.browser.helpers import axe_violations, open_game, sign_in_pupil
from tests.browser.playing import after, at_step, card, clear_board, go_on, match, seen
from tests.factories import PupilFactory

SCREENS = [(1366, 650), (768, 1024), (1024, 700)]
OVERFLOW = """() => [document.documentElement.scrollWidth - innerWidth,
                     document.documentElement.scrollHeight - innerHeight]"""
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input")]
    .filter(({offsetWidth: width, offsetHeight: height}) => width && Math.min(width, height) < 44)
    .map((target) => target.outerHTML)"""
BOXES = "cards => cards.map((card) => [card.offsetLeft, card.offsetTop, card.offsetHeight])"


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def every_page(page, pupil):
    """Takes the browser through them all, and stops at each."""
    page.goto("/")
    yield "sign in"
    page.fill("[name=code]", "wrong")
    page.press("[name=code]", "Enter")
    page.locator("#problem").wait_for()
    yield "wrong code"
    sign_in_pupil(page, pupil.code)
    yield "first start"
    go_on(page)
    match(page)
    yield "board"
    match(page, correct=False)
    yield "hint"
    match(page, correct=False)
    yield "solution"
    go_on(page)
    clear_board(page)
    for step in ("result", "question"):
        yield step
        go_on(page)
    yield "feedback"
    with page.expect_navigation():
        page.locator(".finish button").click()
    yield "history"
    for path in ("/play/", "/leaderboard/", "/glossary/", "/nowhere/"):
        page.goto(path)
        yield path


@pytest.mark.parametrize(("language", "support"), [("da", False), ("sv", True)])
def test_every_page_is_accessible_and_fits_a_phone(new_page, classroom, language, support):
    classroom.own_language, classroom.ranking = language, Ranking.WHOLE_CLASS
    classroom.save()
    name = "Anne-Sophie Vestergaard-Christoffersen Sample"
    pupil = PupilFactory(classroom=classroom, name=name, lowest_difficulty=10, support=support)
    page = new_page(expected_errors=["404"], reduced_motion="reduce", locale=language)
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    for step in every_page(page, pupil):
        assert axe_violations(page) == [], step
        resize(page, 360, 740)
        assert page.evaluate(OVERFLOW)[0] == 0, step
        assert page.evaluate(SMALL_TARGETS) == [], step
        resize(page, *SCREENS[0])
    assert len(hosts) == 1


@pytest.mark.parametrize("language", ["da", "sv", "en"])
def test_the_largest_board_fits_with_its_hint_and_no_card_moves(new_page, classroom, language):
    classroom.own_language = language
    classroom.save()
    page = new_page(reduced_motion="reduce")
    open_game(page, PupilFactory(classroom=classroom, lowest_difficulty=10))
    go_on(page)
    assert (len(seen(page).lefts), len(seen(page).rights)) == (7, 9)

    def layouts():
        for size in SCREENS:
            resize(page, *size)
            assert page.evaluate(OVERFLOW) == [0, 0], size
            yield page.locator(".card").evaluate_all(BOXES)

    before = list(layouts())
    pairs = [pair for pair in Progress.objects.get().attempt.deal.items if pair.decoys]
    pair = max(pairs, key=lambda pair: max(pair.answer.value, pair.decoys[0].number.value))
    decoy = pair.decoys[0]
    card(page, "left", pair.id).click()
    after(page, card(page, "right", decoy.id).click)
    assert list(layouts()) == before


@pytest.mark.parametrize("difficulty", [1, 10])
def test_on_a_phone_the_hint_covers_no_card_and_the_results_button_is_in_view(
    new_page, classroom, difficulty
):
    page = new_page(reduced_motion="reduce", viewport={"width": 360, "height": 640})
    open_game(page, PupilFactory(classroom=classroom, lowest_difficulty=difficulty))
    go_on(page)
    pair = next(pair for pair in Progress.objects.get().attempt.deal.items if pair.decoys)
    card(page, "left", pair.id).click()
    after(page, card(page, "right", pair.decoys[0].id).click)
    lowest = max(
        box["y"] + box["height"] for box in (c.bounding_box() for c in page.locator(".card").all())
    )
    assert lowest <= page.locator(".hint").bounding_box()["y"]
    clear_board(page)
    at_step(page, "result")
    expect(page.locator("#step button").first).to_be_in_viewport(ratio=1)


def test_a_line_joins_its_two_cards_at_any_size(new_page, pupil):
    page = new_page(reduced_motion="reduce")
    open_game(page, pupil)
    go_on(page)
    match(page)
    ends = """path => [0, path.getTotalLength()].map((along) => {
        const {x, y} = path.getPointAtLength(along).matrixTransform(path.getScreenCTM());
        return [x, y];
    }).flat()"""
    for size in [*SCREENS, (360, 740)]:
        resize(page, *size)
        left, right = (joined.bounding_box() for joined in page.locator(".card.matched").all())
        edges = [left["x"] + left["width"], left["y"] + left["height"] / 2]
        edges += [right["x"], right["y"] + right["height"] / 2]
        assert page.locator(".lines path").evaluate(ends) == pytest.approx(edges, abs=1.5)
