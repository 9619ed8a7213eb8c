"""A whole lesson: the projector, the teacher and three pupils, each in a browser of their own."""

from playwright.sync_api import expect

from game.models import ClassAnswer, Move
from tests.browser.helpers import axe_violations, open_game, sign_in_staff
from tests.browser.playing import at_step
from tests.factories import PupilFactory

CUT = ["ERR_INTERNET_DISCONNECTED", "htmx:"]
SLOW = 15_000


def answer(page, text):
    expect(page.locator("#step[action='/lesson/'] [data-first]")).to_be_focused(timeout=SLOW)
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_a_lesson_across_a_reload_and_a_network_cut(new_page, teacher, classroom):
    own, projector = new_page(), new_page(CUT, viewport={"width": 1280, "height": 720})
    for page, address in [(own, "ask"), (projector, "projector")]:
        sign_in_staff(page, teacher)
        page.goto(f"/admin/classrooms/classroom/{classroom.pk}/{address}/")
    anna, bo, cille = pupils = [new_page(CUT) for _ in range(3)]
    for page, name in zip(pupils, ["Anna", "Bo", "Cille"], strict=True):
        open_game(page, PupilFactory(classroom=classroom, name=name))
    anna.click("#step button")
    at_step(anna, "board")
    bo.goto("/history/")

    own.fill("[name=problem]", "1/2 + 1/3")
    own.keyboard.press("Enter")
    expect(projector.locator(".count b")).to_have_text("0", timeout=SLOW)
    answer(anna, "5/6")
    bo.wait_for_url("**/lesson/")
    bo.reload()
    answer(bo, "2/5")
    cille.wait_for_url("**/lesson/")
    cille.context.set_offline(True)
    answer(cille, "2/5")
    expect(cille.locator("#offline")).to_be_visible()
    expect(projector.locator(".count b")).to_have_text("2", timeout=SLOW)
    cille.context.set_offline(False)
    expect(projector.locator(".count b")).to_have_text("3", timeout=SLOW)

    projector.keyboard.press("PageDown")
    expect(projector.locator(".answers li")).to_have_count(2)
    expect(anna.locator(".right-answer")).to_be_visible(timeout=SLOW)
    expect(own.locator(".who table")).to_contain_text("Bo, Cille", timeout=SLOW)
    projector.reload()
    expect(projector.locator("body")).not_to_contain_text("Cille")
    for page in [projector, own, bo]:
        assert axe_violations(page) == []

    projector.context.set_offline(True)
    own.click("[data-next]")
    expect(projector.locator("#offline")).to_be_visible(timeout=SLOW)
    projector.context.set_offline(False)
    expect(projector.locator(".steps li")).to_have_count(1, timeout=SLOW)

    own.get_by_text("Practise this").click()
    expect(own.locator(".messagelist")).to_contain_text("Bo, Cille")
    own.dblclick("[name=twin]")
    answer(bo, "1/2")
    expect(projector.locator(".count b")).to_have_text("1", timeout=SLOW)
    own.click("[name=end]")
    bo.wait_for_url("**/history/")
    anna.wait_for_url("**/play/")
    at_step(anna, "board")
    assert (ClassAnswer.objects.count(), Move.objects.count()) == (4, 0)


def test_an_introduction_goes_step_by_step_in_full_screen(page, teacher, classroom):
    sign_in_staff(page, teacher)
    page.goto(f"/admin/classrooms/classroom/{classroom.pk}/show/")
    page.click("#full-screen")
    page.click("[value=add]")
    expect(page.locator("[data-next]")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".steps li")).to_have_count(1)
    assert page.evaluate("Boolean(document.fullscreenElement)")
    assert axe_violations(page) == []
    page.reload()
    expect(page.locator(".steps li")).to_have_count(1)
