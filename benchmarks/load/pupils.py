"""What simulated pupils do. They know only what the page shows, and wait out every pause."""

import re
import time
from functools import cache
from random import Random

from benchmarks.load.browsers import Browser, Failed, Script

MISS_SHARE = 0.2
ROUNDS_PER_LEADERBOARD = 4
ROUNDS_PER_SIGN_IN = 20
# How long a pupil who plays at a pace looks at a result, a question or a list.
GLANCE = 0.5

_STEP = re.compile(r'<form id="step"[^>]*data-step="(\w+)"(?:[^>]*data-wait="(\d+)")?')
_HIDDEN = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')
_CARD = re.compile(r'name="(left|right)" value="(\w+)"([^>]*)><math aria-label="([^"]+)"')


@cache
def _value(label: str) -> float:
    """Of a label such as "3", "6/8" or "3 2/5". Equal fractions divide to the same float."""
    whole, _, fraction = label.rpartition(" ")
    top, _, bottom = fraction.partition("/")
    return (int(whole or 0) * int(bottom or 1) + int(top)) / int(bottom or 1)


class Pupil:
    def __init__(self, port: int, code: str, seed: int) -> None:
        self.browser, self.code, self.rng = Browser(port), code, Random(seed)
        self.step, self.page, self.paused_until = "", "", 0.0
        self.hidden: dict[str, str] = {}

    def _look_at(self, page: str) -> None:
        if not (form := _STEP.search(page)):
            raise Failed("The page has no step.")
        self.step, self.page, self.hidden = form[1], page, dict(_HIDDEN.findall(page))
        self.paused_until = time.monotonic() + int(form[2] or 0)

    def open_form(self) -> Script:
        self.hidden = dict(_HIDDEN.findall((yield from self.browser.fetch("sign-in", "/"))))

    def send_code(self) -> Script:
        """Ends when the game is on the screen."""
        form = {**self.hidden, "code": self.code}
        yield from self.browser.fetch("sign-in", "/", form, expect=302)
        self._look_at((yield from self.browser.fetch("sign-in", "/play/")))

    def sign_in(self) -> Script:
        yield from self.open_form()
        yield from self.send_code()

    def sign_out(self) -> Script:
        yield from self.browser.fetch("sign-in", "/sign-out/", self.hidden, expect=302)

    def leaderboard(self, fragment: bool) -> Script:
        page = yield from self.browser.fetch("leaderboard", "/leaderboard/", fragment=fragment)
        if 'class="me"' not in page:
            raise Failed("The leaderboard lacks the pupil's row.")

    def go_on(self) -> Script:
        """Sends the step's form as the page's script does, and checks that it counted."""
        kind, form = "other step", dict(self.hidden)
        if self.step == "board":
            kind, form = "move", form | self._pick()
        elif self.step == "question":
            kind, form["choice"] = "answer", str(self.rng.randrange(3))
        self._look_at((yield from self.browser.fetch(kind, "/play/", form, fragment=True)))
        before, after = (int(sent["turn"].partition("-")[0]) for sent in (form, self.hidden))
        if after != before + 1:
            raise Failed(f"{kind}: not counted")

    def _pick(self) -> dict[str, str]:
        cards: dict[str, dict[float, str]] = {"left": {}, "right": {}}
        for side, card_id, rest, label in _CARD.findall(self.page):
            if "disabled" not in rest:
                cards[side][_value(label)] = card_id
        value, left = next(iter(cards["left"].items()))
        right = cards["right"].pop(value)
        if self.rng.random() < MISS_SHARE:
            right = self.rng.choice(list(cards["right"].values()))
        return {"left": left, "right": right}

    def spread_out(self) -> Script:
        """Signs in and plays a few steps, so that a crowd doesn't end its rounds in step."""
        yield from self.sign_in()
        for _ in range(self.rng.randrange(10)):
            if self.paused_until <= time.monotonic():
                yield from self.go_on()

    def play(self, pace: float = 0.0) -> Script:
        """Without end: a move every `pace` seconds, with everything else in between."""
        glance = min(pace, GLANCE)
        next_move = time.monotonic() + pace * self.rng.random()
        rounds = self.rng.randrange(ROUNDS_PER_SIGN_IN)
        yield next_move
        while True:
            if self.step == "board":
                yield max(next_move, self.paused_until)
                next_move += pace
            else:
                yield max(time.monotonic() + glance, self.paused_until)
            yield from self.go_on()
            if self.step != "feedback":
                continue
            rounds += 1
            if rounds % ROUNDS_PER_LEADERBOARD == 0:
                yield from self.leaderboard(fragment=False)
                yield time.monotonic() + glance
                yield from self.leaderboard(fragment=True)
                self._look_at((yield from self.browser.fetch("other step", "/play/")))
            if rounds % ROUNDS_PER_SIGN_IN == 0:
                yield from self.sign_out()
                yield from self.sign_in()

    def ask_floor(self, port: int, times: int) -> Script:
        """The floor takes the pupil's sign-in, and a form of a move's size."""
        browser = Browser(port)
        browser.cookies = self.browser.cookies
        form = {**self.hidden, "left": "0" * 8, "right": "0" * 8}
        for _ in range(times):
            yield from browser.fetch("floor", "/floor/", form, fragment=True)
