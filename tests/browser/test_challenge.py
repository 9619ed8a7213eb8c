from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from classrooms.models import Classroom
from game.models import Challenge
from tests.browser.helpers import axe_violations, open_game, sign_in_staff
from tests.browser.playing import at_step, go_on, match
from tests.browser.test_look import BOXES
from tests.factories import PupilFactory


def test_a_class_plays_a_challenge(new_page, teacher, classroom, pupil):
    projector, playing, waiting = (new_page(reduced_motion="reduce") for _ in range(3))
    sign_in_staff(projector, teacher)
    projector.goto(f"/admin/classrooms/classroom/{classroom.pk}/projector/")
    open_game(playing, pupil)
    go_on(playing)
    cards = playing.locator(".card").evaluate_all(BOXES)
    waiting.clock.install()
    open_game(waiting, PupilFactory(classroom=classroom))
    waiting.goto("/topics/")

    projector.get_by_label("Class challenge").select_option("reduce")
    projector.get_by_role("button", name="Start five minutes").dblclick()
    expect(projector.locator("#live")).to_contain_text("16 more")

    match(playing)
    expect(playing.locator("#challenge")).to_contain_text("Your right answers fill the picture.")
    assert playing.locator(".card").evaluate_all(BOXES) == cards
    waiting.clock.run_for(11000)
    expect(waiting.get_by_role("button", name="Join in")).to_be_visible()
    assert axe_violations(waiting) == axe_violations(playing) == []
    waiting.set_viewport_size({"width": 360, "height": 640})
    waiting.get_by_role("button", name="Sign out").click(trial=True, timeout=5000)
    waiting.get_by_role("button", name="Join in").click()
    at_step(waiting, "board")
    match(waiting)
    expect(projector.locator(".count")).to_have_text("2", timeout=10000)
    assert axe_violations(projector) == []

    playing.get_by_role("button", name="Close").click()
    playing.reload()
    expect(playing.locator("#challenge")).to_be_hidden()

    Challenge.objects.update(ends_at=timezone.now())
    Classroom.objects.update(challenge_ends_at=F("challenge_ends_at") - timedelta(minutes=5))
    expect(projector.locator("#live")).to_contain_text("A new class record!", timeout=10000)
    assert axe_violations(projector) == []
    playing.reload()
    expect(playing.locator("#challenge")).to_contain_text("2 right answers together")
