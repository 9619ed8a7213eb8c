from random import Random

from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from classrooms.models import Staff
from config.operations.demo.assignments import PRACTISED
from config.operations.demo.schools import CAST, SAMPLES, add_school
from game.playing import steps
from game.topics import topics
from tests.browser.helpers import axe_violations, sign_in_staff
from tests.factories import PASSWORD, PupilFactory
from tests.game.reports.minds import plays

ENGLISH = SAMPLES[-1]


def test_the_demos_report_names_the_pupils_who_hold_a_mistake(page):
    # One commit instead of thousands.
    with transaction.atomic():
        classroom = add_school(ENGLISH, password=PASSWORD)
    names = [f"{name} {ENGLISH.surname}" for name in ENGLISH.first_names.split()]
    holders = {}
    for name, mind in zip(names, CAST, strict=False):
        if mind.mistake:
            holders.setdefault(mind.mistake, []).append(name)
    sign_in_staff(page, Staff.objects.get(username="teacher-en"))
    page.goto(f"/admin/classrooms/classroom/{classroom.pk}/")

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
