import json
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, ClassVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django_scopes import ScopedManager

from classrooms.models import Pupil
from game import rules
from game.playing.models.history import Game
from game.playing.notes import RoundNotes
from game.rules import rewards
from game.tasks import TASKS, storage
from game.topics import FIRST

GAME_IDLE_LIMIT = timedelta(minutes=30)
# How long a pupil's page takes to get back to the round after the class was asked a problem.
WAY_BACK = timedelta(seconds=2)

# Every turn runs these two, and the ORM takes longer to build them than the database to run them.
READ = "SELECT * FROM game_progress WHERE pupil_id = %s"
WRITE = """
    UPDATE game_progress SET
        turn = %(turn)s, step = %(step)s, topic = %(topic)s, assignment_id = %(assignment_id)s,
        reviewing = %(reviewing)s, rounds_played = %(rounds_played)s,
        lead_over_luck = %(lead_over_luck)s, attempt_data = %(attempt_data)s,
        notes_data = %(notes_data)s, playing_since = %(playing_since)s,
        last_active = %(last_active)s, game_id = %(game_id)s
    WHERE pupil_id = %(pupil_id)s AND turn = %(over_turn)s
"""


class Step(models.TextChoices):
    START = "start"
    INTRO = "intro"
    BOARD = "board"
    ENTRY = "entry"
    LINE = "line"
    ORDER = "order"
    SHADE = "shade"
    CHOICE = "choice"
    SOLUTION = "solution"
    RESULT = "result"
    QUESTION = "question"
    FEEDBACK = "feedback"


class Progress(models.Model):
    """Where a pupil is in the game, on whatever device. `game.playing` does all the writing."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="progress")
    # Rises with every change, and a form counts only for the turn that it was made for.
    turn = models.PositiveIntegerField(default=0)
    step = models.CharField(max_length=8, choices=Step, default=Step.START)
    # The topic of the next round. An unfinished round may be of another.
    topic = models.CharField(max_length=20, default=FIRST)
    # The assignment that the next round is for. No foreign key, as it may go at any moment.
    assignment_id = models.BigIntegerField(null=True)
    # Whether the next round is a review, and not of `topic`.
    reviewing = models.BooleanField(default=False)
    # Finished rounds, of all topics and all time.
    rounds_played = models.PositiveIntegerField(default=0)
    # See `rewards.lead_after`.
    lead_over_luck = models.FloatField(default=rewards.FIRST_LEAD)
    # The latest round, from `storage.dump_attempt`.
    attempt_data = models.JSONField(default=list)
    # From `RoundNotes.dump`.
    notes_data = models.JSONField(default=dict)

    # The sitting: when it began, if one is open, and its game once it has points.
    playing_since = models.DateTimeField(null=True)
    last_active = models.DateTimeField(null=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")

    objects: ClassVar[models.Manager["Progress"]] = ScopedManager(school="pupil__school")

    class Meta:
        verbose_name_plural = "progress"

    def __str__(self) -> str:
        return f"progress of pupil {self.pupil_id}"

    @classmethod
    def read(cls, pupil_id: int) -> "Progress | None":
        with connection.cursor() as cursor:
            cursor.execute(READ, [pupil_id])
            if not (row := cursor.fetchone()):
                return None
            stored = {
                column[0]: value for column, value in zip(cursor.description, row, strict=True)
            }
        # The drivers give JSON as text, and SQLite's knows neither booleans nor time zones.
        stored["reviewing"] = bool(stored["reviewing"])
        for name in ("attempt_data", "notes_data"):
            stored[name] = json.loads(stored[name])
        for name in ("playing_since", "last_active"):
            stored[name] = stored[name] and stored[name].replace(tzinfo=UTC)
        names = [field.attname for field in cls._meta.concrete_fields]
        return cls.from_db(DEFAULT_DB_ALIAS, names, [stored[name] for name in names])

    def write(self, *, over_turn: int) -> bool:
        """Stores the row if it is still at that turn, and returns whether it was."""
        # The fields ask it many things, and `connection` looks it up each time.
        database = connections[DEFAULT_DB_ALIAS]
        with database.cursor() as cursor:
            values = {
                field.attname: field.get_db_prep_save(getattr(self, field.attname), database)
                for field in self._meta.concrete_fields
            }
            cursor.execute(WRITE, values | {"over_turn": over_turn})
            return cursor.rowcount == 1

    @property
    def token(self) -> str:
        """A value that ties a form to this pupil and turn."""
        return f"{self.turn}-{self.pupil.mark}"

    @cached_property
    def attempt(self) -> rules.Attempt[Any]:
        return storage.load_attempt(self.attempt_data)

    def timed_attempt(self, now: datetime) -> rules.Attempt[Any]:
        """The attempt, without the time for which the teacher has had the class's attention."""
        since, until = self.pupil.classroom.paused_at, self.pupil.classroom.paused_until
        if not (since and until):
            return self.attempt
        return rules.held(self.attempt, since.timestamp(), min(now, until + WAY_BACK).timestamp())

    @cached_property
    def notes(self) -> RoundNotes:
        return RoundNotes.load(self.notes_data)

    @property
    def in_round(self) -> bool:
        return self.step in TASKS or (self.step == Step.SOLUTION and not self.attempt.done)

    def in_game(self, now: datetime) -> bool:
        if self.playing_since is None or self.last_active is None:
            return False
        return now - self.last_active < GAME_IDLE_LIMIT

    def at_start(self, now: datetime) -> bool:
        """Whether to show the start step, as also when a game ended after a round's question."""
        return self.step == Step.START or (self.step == Step.FEEDBACK and not self.in_game(now))
