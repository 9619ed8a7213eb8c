"""Typing, placing, ordering and shading, in each way that a pupil can."""

import pytest
from playwright.sync_api import expect

from game.maths.numbers import Number
from game.models import Move, Progress
from tests.browser.helpers import axe_violations, open_game
from tests.browser.playing import after, at_step, card, go_on, seen
from tests.browser.tasks import (
    KINDS,
    by_form,
    by_keyboard,
    by_touch,
    open_item,
    start,
    steps_to,
    submit,
    wrong_responses,
)
from tests.browser.test_look import OVERFLOW, SCREENS, resize
from tests.factories import PupilFactory
from tests.rounds import dealt_entry, put_at

PHONE = {"width": 360, "height": 740}
WAYS = {
    "touch": (by_touch, {"has_touch": True, "viewport": PHONE}),
    "keyboard": (by_keyboard, {}),
    "plain form": (by_form, {"java_script_enabled": False}),
}
PLACES = "all => all.map((one) => JSON.stringify(one.getBoundingClientRect()))"
every_kind = pytest.mark.parametrize("task", KINDS)


@pytest.fixture
def pupil(classroom):
    return PupilFactory(classroom=classroom, lowest_difficulty=6)


def verdicts():
    return list(Move.objects.order_by("turn").values_list("correct", flat=True))


@every_kind
@pytest.mark.parametrize("way", WAYS)
def test_a_round_is_played_to_its_result(new_page, pupil, monkeypatch, task, way):
    answer, options = WAYS[way]
    page = start(new_page(reduced_motion="reduce", **options), pupil, monkeypatch, task)
    while seen(page).step == task:
        item = open_item(pupil)
        answer(page, item, item.answer)
    at_step(page, "result")
    assert len(verdicts()) >= 3
    assert all(verdicts())


@every_kind
def test_item_hint_and_solution_are_accessible_and_fit(new_page, pupil, monkeypatch, task):
    page = start(new_page(reduced_motion="reduce", has_touch=True), pupil, monkeypatch, task)

    def check():
        assert axe_violations(page) == []
        resize(page, **PHONE)
        assert page.evaluate(OVERFLOW)[0] == 0
        for size in reversed(SCREENS):
            resize(page, *size)
            assert page.evaluate(OVERFLOW) == [0, 0], size
        return page.locator(".key, .check").evaluate_all(PLACES)

    item = open_item(pupil)
    first, second, *_ = wrong_responses(item)
    before = check()
    by_touch(page, item, first)
    expect(page.locator("#announcer")).to_contain_text("Take a look!")
    assert check() == before
    by_touch(page, item, second)
    at_step(page, "solution")
    check()
    go_on(page)
    at_step(page, task)
    assert verdicts() == [False, False]


def test_a_miss_leaves_the_parts_as_they_were_coloured(page, pupil, monkeypatch):
    start(page, pupil, monkeypatch, "shade")
    parts = page.locator("[name=part]")
    last = [parts.count() - 1, parts.count() - 2][: 1 + (open_item(pupil).answer.numerator == 1)]
    for index in last:
        parts.nth(index).press("Space")
    submit(page, page.locator(".check").click)
    assert {index for index, part in enumerate(parts.all()) if part.is_checked()} == set(last)


def test_a_second_try_is_judged_without_the_first(page, pupil):
    put_at(pupil, "divide", *[dealt_entry("divide", 1, lambda item: item.answer == Number(6))] * 2)
    open_game(page, pupil)
    page.keyboard.type("9 1/7")
    after(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".first-try")).to_contain_text("First try: 917")
    page.keyboard.type("9 1/7\n")
    expect(page.locator("[name=whole]")).to_have_value("")
    by_keyboard(page, open_item(pupil), Number(6))
    assert verdicts() == [False, True]


def test_the_pad_and_the_keyboard_go_in_reading_order(page, pupil, monkeypatch):
    start(page, pupil, monkeypatch, "entry")
    for keys, filled in [
        ("1↓1↓2", ["1", "1", "2"]),
        ("3↓4", ["", "3", "4"]),
        ("6↓↓", ["6", "", ""]),
        ("6 / 7", ["", "6", "7"]),
        ("2 3 / 4", ["2", "3", "4"]),
    ]:
        for on_pad in {False, "↓" in keys}:
            page.reload()
            for key in keys:
                if on_pad:
                    page.locator(f'[data-pad="{key.replace("↓", "next")}"]').click()
                else:
                    page.keyboard.press(key.replace("↓", "ArrowDown"))
            assert [box.input_value() for box in page.locator(".boxes input").all()] == filled


def test_a_forgotten_denominator_is_typed_next(page, pupil):
    item = dealt_entry("add", 1, lambda item: item.answer.part)
    put_at(pupil, "add", item, item)
    open_game(page, pupil)
    page.keyboard.type(str(item.answer.numerator))
    page.locator(".check").click()
    expect(page.locator(".advice")).to_contain_text("below the line")
    after(page, lambda: page.keyboard.type(f"{item.answer.denominator}\n"))
    assert verdicts() == [True]


def test_after_a_miss_the_numbers_are_ordered_afresh(new_page, pupil, monkeypatch):
    page = start(new_page(has_touch=True), pupil, monkeypatch, "order")
    by_touch(page, open_item(pupil), open_item(pupil).answer[::-1])
    expect(page.locator(".first-try")).to_be_visible()
    expect(page.locator(".slot math")).to_have_count(0)


def test_an_empty_answer_is_met_with_advice_and_the_item_stays(page, pupil, monkeypatch):
    start(page, pupil, monkeypatch, "entry")
    page.keyboard.press("Enter")
    expect(page.locator(".advice")).to_contain_text("Type a whole number")
    item = open_item(pupil)
    by_keyboard(page, item, item.answer)
    assert verdicts() == [True]


@pytest.mark.parametrize(
    ("task", "topic"),
    [
        ("entry", "amount"),
        ("entry", "line"),
        ("line", "line"),
        ("order", "decimals"),
        ("shade", "parts"),
    ],
)
def test_a_small_phone_shows_problem_button_and_hint(new_page, classroom, monkeypatch, task, topic):
    pupil = PupilFactory(classroom=classroom, support=True)
    page = new_page(has_touch=True, reduced_motion="reduce", viewport={"width": 360, "height": 640})
    start(page, pupil, monkeypatch, task, topic)
    first, second, *_ = wrong_responses(open_item(pupil))
    by_touch(page, open_item(pupil), first)
    for part in ".problem", ".check", ".hint":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    by_touch(page, open_item(pupil), second)
    working, button = (page.locator(part).bounding_box() for part in (".working", "#step"))
    assert working["y"] + working["height"] <= button["y"]


def test_the_helping_bar_ends_at_the_numbers_place(page, classroom, monkeypatch):
    pupil = PupilFactory(classroom=classroom, support=True)
    start(page, pupil, monkeypatch, "line")
    item = open_item(pupil)
    place = page.locator("[name=place]").nth(steps_to(item, item.answer)).bounding_box()
    bar = page.locator(".line .filled").last.bounding_box()
    assert bar["x"] + bar["width"] == pytest.approx(place["x"] + place["width"] / 2, abs=2)


@pytest.mark.parametrize(("topic", "difficulty"), [("parts", 1), ("parts", 5), ("percent", 1)])
def test_a_hint_with_pictures_covers_no_card(new_page, classroom, monkeypatch, topic, difficulty):
    pupil = PupilFactory(classroom=classroom, lowest_difficulty=difficulty)
    page = start(new_page(reduced_motion="reduce"), pupil, monkeypatch, "board", topic)
    pair = next(pair for pair in Progress.objects.get().attempt.deal.items if pair.decoys)
    card(page, "left", pair.id).click()
    after(page, card(page, "right", pair.decoys[0].id).click)
    for size in SCREENS:
        resize(page, *size)
        hint, room = (page.locator(part).bounding_box() for part in (".hint", ".coach"))
        assert hint["y"] >= room["y"] - 10, size
        assert page.evaluate(OVERFLOW) == [0, 0], size


def test_five_decimals_are_ordered_on_a_phone(new_page, classroom, monkeypatch):
    pupil = PupilFactory(classroom=classroom, lowest_difficulty=10)
    page = start(new_page(has_touch=True, viewport=PHONE), pupil, monkeypatch, "order", "decimals")
    item = open_item(pupil)
    by_touch(page, item, item.answer[::-1])
    spill = "boxes => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).length"
    assert page.locator(".slot, .card").evaluate_all(spill) == 0
    assert page.evaluate(OVERFLOW)[0] == 0
