"""From the tenth round's summary to the map, the mascot and the leaderboard."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.models import Progress
from tests.browser.helpers import axe_violations, open_game
from tests.browser.playing import at_step, clear_board, go_on, match
from tests.browser.test_look import OVERFLOW, SMALL_TARGETS
from tests.factories import PupilFactory
from tests.game.reports.minds import plays


@pytest.mark.parametrize(("language", "width", "height"), [("da", 360, 740), ("sv", 1024, 700)])
def test_a_game_ends_and_a_thing_is_picked(new_page, classroom, language, width, height):
    classroom.own_language, classroom.highest_difficulty = language, 3
    classroom.save()
    pupil = plays(PupilFactory(classroom=classroom), 9, days_ago=0.01)
    now = timezone.now()
    Progress.objects.update(
        game=pupil.games.get(), playing_since=now - timedelta(minutes=9), last_active=now
    )
    page = new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")

    def check(name):
        page.wait_for_load_state()
        assert axe_violations(page) == [], name
        assert page.evaluate(OVERFLOW)[0] == 0, name
        assert page.evaluate(SMALL_TARGETS) == [], name

    open_game(page, pupil)
    go_on(page)
    match(page, correct=False)
    clear_board(page)
    check("result")
    go_on(page)
    go_on(page)
    at_step(page, "feedback")
    check("summary")
    go, stop = page.locator(".go-or-stop button").all()
    expect(stop).to_be_in_viewport(ratio=1)
    assert go.bounding_box()["width"] == pytest.approx(stop.bounding_box()["width"], abs=1)
    stop.click()
    page.locator(".summary [href='/topics/']").click()
    check("map")
    page.locator("a.gift").click()
    page.locator("[href='?thing=crown']").click()
    check("trying on")
    page.locator("button.gift").click()
    expect(page.locator("[value=crown]")).to_have_attribute("aria-pressed", "true")
    check("picked")
    page.goto("/leaderboard/?list=effort")
    check("effort")
    crown = page.locator(".me use[href$='#crown']")
    page.wait_for_load_state("networkidle")
    assert crown.evaluate("drawing => drawing.getBBox().width") > 20
