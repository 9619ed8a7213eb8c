"""What simulated pupils do. They send the pages' own forms, and wait out every pause."""

import re
import time
from collections.abc import Callable
from random import Random
from typing import Any

from benchmarks.load.browsers import Browser, Failed, Script
from game.tasks import TASKS
from tests.answers import answer_fields

MISS_SHARE = 0.2
ROUNDS_PER_LEADERBOARD = 4
ROUNDS_PER_MAP = 5
ROUNDS_PER_SIGN_IN = 20
# How long a pupil who plays at a pace looks at a result, a question or a list.
GLANCE = 0.5
# The pages begin to listen for the teacher at different times, as in a real school.
LISTENS_WITHIN = 5

_STEP = re.compile(r'<form id="step"[^>]*data-step="(\w+)"(?:[^>]*data-wait="(\d+)")?')
_HIDDEN = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')
_PULSE = re.compile(r'data-pulse="(.+?)" data-state="(.*?)"')
_NEXT_PULSE = re.compile(rb"Next-Pulse: (\d+)")
_TOPIC = re.compile(r'name="topic" value="(\w+)"')


class Pupil:
    """`attempt` reads the pupil's round from the database, since no page gives answers away."""

    def __init__(self, port: int, code: str, attempt: Callable[[], Any], seed: int) -> None:
        self.browser, self.code, self.rng = Browser(port), code, Random(seed)
        self.attempt = attempt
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
        yield from self.browser.fetch("sign-in", "/", form, expect=(302,))
        self._look_at((yield from self.browser.fetch("sign-in", "/play/")))

    def sign_in(self) -> Script:
        yield from self.open_form()
        yield from self.send_code()

    def sign_out(self) -> Script:
        yield from self.browser.fetch("sign-in", "/sign-out/", self.hidden, expect=(302,))

    def leaderboard(self, fragment: bool) -> Script:
        page = yield from self.browser.fetch("leaderboard", "/leaderboard/", fragment=fragment)
        if 'class="me"' not in page:
            raise Failed("The leaderboard lacks the pupil's row.")

    def go_on(self) -> Script:
        """Sends the step's form as the page's script does, and checks that it counted."""
        kind, form = "other step", dict(self.hidden)
        if self.step in TASKS:
            kind, form = (
                "move",
                form | answer_fields(self.attempt(), self.rng.random() > MISS_SHARE),
            )
        elif self.step == "question":
            kind, form["choice"] = "answer", str(self.rng.randrange(3))
        self._look_at((yield from self.browser.fetch(kind, "/play/", form, fragment=True)))
        before, after = (int(sent["turn"].partition("-")[0]) for sent in (form, self.hidden))
        if after != before + 1:
            raise Failed(f"{kind}: not counted")

    def pick_on_the_map(self) -> Script:
        page = yield from self.browser.fetch("map", "/topics/")
        form = {**self.hidden, "topic": self.rng.choice(_TOPIC.findall(page))}
        yield from self.browser.fetch("map", "/topics/", form, expect=(302,))
        self._look_at((yield from self.browser.fetch("other step", "/play/")))

    def join_challenge(self) -> Script:
        page = yield from self.browser.fetch("invitation", "/challenge/invitation/")
        form = dict(_HIDDEN.findall(page))
        yield from self.browser.fetch("invitation", "/challenge/join/", form, expect=(302,))
        self._look_at((yield from self.browser.fetch("other step", "/play/")))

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
            if self.step in TASKS:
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
            elif rounds % ROUNDS_PER_MAP == 0:
                yield from self.pick_on_the_map()

    def listen(self) -> Script:
        """Without end, as every open page does. It answers what the teacher asks, at a guess."""
        yield time.monotonic() + LISTENS_WITHIN * self.rng.random()
        [(pulse, state)] = _PULSE.findall((yield from self.browser.fetch("lesson", "/play/")))
        while True:
            heard = yield from self.browser.fetch("pulse", pulse)
            every_ms = int(_NEXT_PULSE.findall(self.browser.head)[0])
            if heard != state:
                state = heard
                yield from self.answer_the_teacher()
            yield time.monotonic() + every_ms / 1000

    def answer_the_teacher(self) -> Script:
        page = yield from self.browser.fetch("lesson", "/lesson/")
        if _STEP.search(page):
            guess = {"numerator": self.rng.randint(1, 3), "denominator": self.rng.randint(5, 6)}
            form = dict(_HIDDEN.findall(page)) | guess
            yield from self.browser.fetch("lesson", "/lesson/", form, fragment=True)
            yield from self.browser.fetch("lesson", "/lesson/")

    def ask_floor(self, port: int, times: int) -> Script:
        """The floor takes the pupil's sign-in, and a form of a move's size."""
        browser = Browser(port)
        browser.cookies = self.browser.cookies
        form = {**self.hidden, "left": "0" * 8, "right": "0" * 8}
        for _ in range(times):
            yield from browser.fetch("floor", "/floor/", form, fragment=True)
