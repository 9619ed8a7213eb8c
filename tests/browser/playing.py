"""Playing the game in a browser, from what the page shows."""

from playwright.sync_api import expect

from tests.player import Page


def seen(page):
    return Page(page.content())


def at_step(page, step):
    expect(page.locator("#step")).to_have_attribute("data-step", step)


def card(page, side, card_id):
    return page.locator(f'[name={side}][value="{card_id}"]')


def after(page, action):
    """Does something that takes a turn, and waits for the server's answer."""
    turn = page.locator("[name=turn]")
    before = turn.input_value()
    action()
    expect(turn).not_to_have_value(before, timeout=15000)


def match(page, correct=True, how="click"):
    expect(page.locator("#step[data-wait]")).to_have_count(0, timeout=12000)
    pair = seen(page).pair(correct)
    getattr(card(page, "left", pair["left"]), how)()
    after(page, getattr(card(page, "right", pair["right"]), how))


def clear_board(page, how="click"):
    while seen(page).step == "board":
        match(page, how=how)


def go_on(page, how="click"):
    if seen(page).step == "question":
        getattr(page.locator("[name=choice]").first, how)()
    after(page, getattr(page.locator("#step button").first, how))
