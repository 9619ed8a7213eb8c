"""Putting a pupil at any kind of task, and answering it by touch, by keyboard or by plain form."""

from random import Random

from django.utils import timezone
from playwright.sync_api import expect

from game.maths.problems import Boxes
from game.models import Progress
from game.playing import steps
from game.tasks import Choice, Entry, Placing, Shading
from game.topics import topics
from tests.browser.helpers import open_game
from tests.browser.playing import after, at_step

# A topic that has each kind of task.
KINDS = {"entry": "add", "line": "line", "order": "compare", "shade": "parts", "choice": "estimate"}


def start(page, pupil, monkeypatch, task, topic=None):
    """Signs in, passes the introduction, and stops at the round's first item."""
    topic = topics()[topic or KINDS[task]]
    monkeypatch.setattr(type(topic), "tasks", lambda self, difficulty: [task])
    steps.choose_topic(pupil=pupil, topic=topic.key, now=timezone.now(), rng=Random(0))
    open_game(page, pupil)
    at_step(page, "intro")
    page.locator("#step button").click()
    at_step(page, task)
    return page


def open_item(pupil):
    attempt = Progress.objects.get(pupil=pupil).attempt
    return attempt.deal.items[attempt.open[0]]


def wrong_responses(item):
    rng = Random(0)
    guesses = dict.fromkeys(item.guess(rng) for _ in range(40))
    return [guess for guess in guesses if not item.is_right(guess)]


def boxes(item, number):
    if item.problem.boxes is not Boxes.FRACTION:
        return {"number": str(number).rstrip("%")}
    top, bottom = number.part or ("", "")
    whole = number.whole if number.whole or not number.part else ""
    return {"whole": str(whole), "numerator": str(top), "denominator": str(bottom)}


def steps_to(item, number):
    return int(number.value * (item.steps if isinstance(item, Placing) else item.parts))


def by_form(page, item, response):
    """As without JavaScript."""
    if isinstance(item, Entry):
        for name, text in boxes(item, response).items():
            page.fill(f"[name={name}]", text)
    elif isinstance(item, Placing):
        page.locator("[name=place]").nth(steps_to(item, response)).check()
    elif isinstance(item, Choice):
        page.locator("[name=option]").nth(item.options.index(response)).check()
    elif isinstance(item, Shading):
        for index, part in enumerate(page.locator("[name=part]").all()):
            if part.is_checked() != (index < steps_to(item, response)):
                part.press("Space")
    else:
        for index, number in enumerate(item.numbers):
            page.select_option(f"[name=rank{index}]", label=str(response.index(number) + 1))
    submit(page, page.locator(".check").click)


def by_touch(page, item, response):
    if isinstance(item, Entry):
        for name, text in boxes(item, response).items():
            page.locator(f"[name={name}]").tap()
            for key in ["erase", *text]:
                page.locator(f'[data-pad="{key}"], [data-pad="{key.replace(".", ",")}"]').tap()
    elif isinstance(item, Placing):
        page.locator("[name=place]").nth(steps_to(item, response)).tap()
    elif isinstance(item, Choice):
        page.locator(".choices label").nth(item.options.index(response)).tap()
    elif isinstance(item, Shading):
        for index, part in enumerate(page.locator(".shape label").all()):
            if part.locator("input").is_checked() != (index < steps_to(item, response)):
                page.touchscreen.tap(*part.evaluate(MIDDLE))
    else:
        page.locator("[data-clear]").tap()
        for number in response:
            page.locator("[data-number]").nth(item.numbers.index(number)).tap()
    submit(page, page.locator(".check").tap)


# Of a sector's outline, the mean of its points lies inside it.
MIDDLE = """label => {
    const path = label.querySelector("path"), {x, y, width, height} = label.getBoundingClientRect();
    if (!path) return [x + width / 2, y + height / 2];
    const points = [...Array(20).keys()].map((n) =>
        path.getPointAtLength(n * path.getTotalLength() / 20).matrixTransform(path.getScreenCTM()));
    return ["x", "y"].map((axis) => points.reduce((sum, point) => sum + point[axis] / 20, 0));
}"""


def by_keyboard(page, item, response):
    """From where the page puts the focus at a new item."""
    keys = page.keyboard
    if isinstance(item, Entry):
        keys.type(str(response))
        if item.problem.boxes is Boxes.FRACTION and not response.part:
            keys.press("Enter")  # Past the denominator.
    elif isinstance(item, Placing):
        for key in ["Space", *["ArrowRight"] * steps_to(item, response)]:
            keys.press(key)
    elif isinstance(item, Choice):
        for key in ["Space", *["ArrowRight"] * item.options.index(response)]:
            keys.press(key)
    elif isinstance(item, Shading):
        for key in ["Space", *["Tab", "Space"] * (steps_to(item, response) - 1)]:
            keys.press(key)
    else:
        at = 0
        for index in map(item.numbers.index, response):
            for key in [*["Tab"] * (index - at), *["Shift+Tab"] * (at - index), "Enter"]:
                keys.press(key)
            at = index
        for _ in item.numbers[at:]:
            keys.press("Tab")
    submit(page, lambda: keys.press("Enter"))


def submit(page, press):
    expect(page.locator(".waiting")).to_have_count(0, timeout=12000)
    after(page, press)
