from random import Random

from django.utils import timezone
from playwright.sync_api import expect

from game.playing import steps
from tests.browser.helpers import axe_violations, sign_in_staff
from tests.factories import PupilFactory
from tests.game.reports.minds import plays


def test_the_live_and_projector_pages_refresh_themselves(page, teacher, classroom, pupil):
    sign_in_staff(page, teacher)
    page.clock.install()
    page.goto(f"/admin/classrooms/classroom/{classroom.pk}/live/")
    expect(page.locator("#live")).to_contain_text("Nobody is playing right now")
    page.get_by_role("link", name=pupil.name).focus()

    steps.take_turn(pupil=pupil, reply=None, now=timezone.now(), rng=Random(1))
    page.clock.run_for(5000)

    expect(page.locator("#playing").get_by_role("link", name=pupil.name)).to_be_focused()
    assert axe_violations(page) == []

    page.get_by_role("link", name="Show on the projector").click()
    expect(page.locator("#live")).to_contain_text("0 of 60 right")
    # The text comes before the script that sets the timer.
    page.wait_for_load_state()
    type(classroom).objects.update(weekly_goal=500)
    page.clock.run_for(5000)

    expect(page.locator("#live")).to_contain_text("0 of 500 right")
    assert axe_violations(page) == []


def test_the_live_page_says_when_it_is_cut_off_and_leaves_when_signed_out(
    new_page, teacher, classroom, pupil
):
    page = new_page(expected_errors=["ERR_INTERNET_DISCONNECTED"])
    sign_in_staff(page, teacher)
    page.clock.install()
    page.goto(f"/admin/classrooms/classroom/{classroom.pk}/live/")

    page.context.set_offline(True)
    page.clock.run_for(5000)
    expect(page.get_by_text("No connection.")).to_be_visible()

    page.context.set_offline(False)
    page.context.clear_cookies()
    page.clock.run_for(5000)
    expect(page.locator("#login-form")).to_be_visible()


def test_the_live_page_updates_under_a_resting_pointer(page, teacher, classroom, pupil):
    steps.take_turn(pupil=plays(pupil, 5, misses=3), reply=None, now=timezone.now(), rng=Random(1))
    sign_in_staff(page, teacher)
    page.clock.install()
    page.goto(f"/admin/classrooms/classroom/{classroom.pk}/live/")
    page.get_by_role("button", name="Switch on support").hover()

    PupilFactory(classroom=classroom, name="Newcomer")
    page.clock.run_for(5000)

    expect(page.locator("#away")).to_contain_text("Newcomer")
    page.get_by_role("button", name="Switch on support").click()
    expect(page.locator("#attention")).to_contain_text("Plays with pictures")
