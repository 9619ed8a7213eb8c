"""Showing one's steps, by keyboard, by the pad and without JavaScript."""

import pytest
from playwright.sync_api import expect

from game.marking import read
from game.models import Move
from game.topics import topics
from tests.browser.helpers import axe_violations, open_game
from tests.rounds import put_at


@pytest.fixture
def at_a_sum(new_page, pupil):
    def begin(**options):
        sums = ["1/2 + 1/3", "2 1/4 - 2/3"]
        put_at(pupil, "add", *(next(iter(topics()["add"].items_for(read(s)))) for s in sums))
        page = new_page(**options)
        open_game(page, pupil)
        page.locator("[value=show]").click()
        expect(page.locator("[name=line]")).to_be_visible()
        return page

    return begin


@pytest.mark.parametrize("scripts", [True, False])
def test_steps_by_keyboard(at_a_sum, scripts):
    page = at_a_sum(java_script_enabled=scripts)
    for line, kind in [("3/6 + 2/6", "holds"), ("5/12", "wrong")]:
        expect(page.locator("[name=line]")).to_be_focused()
        page.keyboard.type(line)
        page.keyboard.press("Enter")
        expect(page.locator(f".own-steps .{kind}")).to_be_visible()
    expect(page.locator(".own-steps .holds")).to_be_visible()
    expect(page.locator(".hint")).to_be_visible()
    if scripts:
        expect(page.locator("#announcer")).to_contain_text("Take a look!")
        assert axe_violations(page) == []
    page.locator("[name=line]").press_sequentially("5/6")
    page.keyboard.press("Enter")
    expect(page.locator(".praise")).to_be_visible()
    assert Move.objects.count() == 2


@pytest.mark.parametrize(("width", "height"), [(768, 1024), (360, 640)])
def test_steps_by_the_pad(at_a_sum, width, height):
    page = at_a_sum(viewport={"width": width, "height": height}, has_touch=True)
    for key in "3/6+2/6":
        page.locator(f'[data-pad="{key}"]').tap()
    expect(page.locator(".preview mfrac")).to_have_count(2)
    page.locator(".check").tap()
    expect(page.locator("#announcer")).to_contain_text("That step holds.")
    page.locator("[value=next]").tap()
    expect(page.locator(".own-steps .given")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
