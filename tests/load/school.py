"""A running school, the people at its browsers, and a look into its database."""

import json
import re
from contextlib import contextmanager, nullcontext
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from django.apps import apps
from django.db import transaction

from game.models import Assignment
from game.tasks import TASKS
from tests.answers import TOPIC_WITH, answer_fields, stored_attempt
from tests.clients import signed_in
from tests.factories import ClassroomFactory, PupilFactory, StaffFactory
from tests.player import PupilClient

# Preloading makes a restart quick. Each worker still opens its own database connection.
WORKERS = 3
PLAY_APPS = ("game", "leaderboard", "questions")


class Visitor(PupilClient):
    """Sends the game's forms as its script does, so that each answer is an acknowledgement."""

    def __init__(self, school, pupil_id=None):
        super().__init__(self._page)
        self.school, self.server, self.pupil_id = school, school.server, pupil_id
        self.cookies, self.headers = {}, {}

    def request(self, path, form=None, script=True):
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
            **({"HX-Request": "true"} if script else {}),
            **self.headers,
        }
        method, body = ("GET", None) if form is None else ("POST", urlencode(form, doseq=True))
        response = self.server.request(path, method, body, headers)
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(line).items()}
        return response

    def _page(self, path, form):
        response = self.request(path, form)
        if response.status == 302:
            response = self.request(response.headers["Location"])
        assert response.status == 200
        return response.text

    @property
    def turn(self):
        return int(self.page.hidden["turn"].partition("-")[0])

    @property
    def total(self):
        """As the result panel shows it."""
        return int(re.search(r"New total (\d+)", self.page.words)[1])

    @property
    def attempt(self):
        with self.school.reader() as database:
            return stored_attempt(database, self.pupil_id)

    def reply(self, correct=True):
        return answer_fields(self.attempt, correct)

    def go_on(self):
        return self.post(**self.reply()) if self.page.step in TASKS else super().go_on()

    def begin(self, task):
        """Plays until a round of that kind of task has just been dealt."""
        self.post("/topics/", topic=TOPIC_WITH[task])
        while self.page.step != task:
            self.go_on()
        return self

    def play_to_last_item(self):
        while self.page.step not in TASKS or len(self.attempt.open) > 1:
            self.go_on()


class School:
    def __init__(self, site, cluster):
        self.site, self.cluster = site, cluster
        self.on_sqlite = "DATABASE_URL" not in site.env
        site.call("prepare_site")
        with site.opened(), transaction.atomic():
            teacher = StaffFactory(school__time_zone="Europe/Copenhagen")
            room = ClassroomFactory(school=teacher.school, teachers=[teacher], ranking="none")
            self.class_id = room.pk
            self.cards = [(p.pk, p.code) for p in PupilFactory.create_batch(150, classroom=room)]
            for topic in TOPIC_WITH.values():
                Assignment.objects.create(classroom=room, topic=topic, rounds=1000)
            self._session = signed_in(teacher).cookies["sessionid"].value
        self.server = site.serve_with_clock(workers=WORKERS)
        self._kept = None if self.on_sqlite else site.connect()

    def reader(self):
        """A connection, for a `with`. PostgreSQL's is kept, as one takes longer than a move.

        SQLite's must not be, or a killed server's journal would never need recovering.
        """
        return nullcontext(self._kept) if self._kept else self.site.connect()

    @contextmanager
    def database_down(self):
        self._kept.close()
        self.cluster.stop()
        try:
            yield
        finally:
            self.cluster.start()
            self._kept = self.site.connect()

    def pupil(self, **headers):
        """One who has not played before, signed in."""
        pupil_id, code = self.cards.pop()
        visitor = Visitor(self, pupil_id)
        visitor.headers |= headers
        visitor.sign_in(code)
        return visitor

    def teacher(self):
        visitor = Visitor(self)
        visitor.cookies["sessionid"] = self._session
        return visitor

    def column(self, expression, table, pupil):
        with self.reader() as database:
            sql = f"SELECT {expression} FROM {table} WHERE pupil_id = {pupil.pupil_id}"
            return [value for (value,) in database.execute(sql)]

    def score(self, pupil):
        return sum(self.column("score", "leaderboard_standing", pupil))

    def assigned_rounds(self, pupil):
        """The class has an assignment, too long to finish, in each topic that tests play."""
        # Not those that an earlier test has given.
        work = (
            "game_assignmentwork JOIN game_assignment a ON a.id = assignment_id AND rounds = 1000"
        )
        days = self.column("CAST(round_days AS text)", work, pupil)
        return sum(len(json.loads(each)) for each in days)

    def start_challenge(self):
        """Returns a function that reads the projector's count."""
        with self.site.connect() as database:
            database.execute("DELETE FROM game_challenge")
        teacher, path = self.teacher(), f"/admin/classrooms/classroom/{self.class_id}"
        teacher.open(f"{path}/projector/")
        teacher.post(f"{path}/challenge/", topic=TOPIC_WITH["entry"])
        return lambda: int(re.search(r'"count">(\d+)', teacher.open(f"{path}/projector/").text)[1])

    def everything(self):
        tables = [m._meta.db_table for m in apps.get_models() if m._meta.app_label in PLAY_APPS]
        with self.reader() as database:
            return [sorted(map(repr, database.execute(f"SELECT * FROM {t}"))) for t in tables]

    @contextmanager
    def locked(self, table):
        """Writers wait and readers go on. SQLite has only the one lock, for every table."""
        lock = "BEGIN IMMEDIATE" if self.on_sqlite else f"BEGIN; LOCK {table} IN EXCLUSIVE MODE"
        with self.site.connect() as database:
            database.execute(lock)
            yield
            database.execute("ROLLBACK")
