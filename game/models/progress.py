from datetime import datetime, timedelta
from functools import cached_property
from typing import ClassVar

from django.db import models
from django_scopes import ScopedManager

from classrooms.models import Pupil
from game import rules
from game.models.history import Game

GAME_IDLE_LIMIT = timedelta(minutes=30)


class Step(models.TextChoices):
    START = "start"
    BOARD = "board"
    SOLUTION = "solution"
    RESULT = "result"
    QUESTION = "question"
    FEEDBACK = "feedback"


class Progress(models.Model):
    """Where a pupil is in the game, on whatever device. `game.play` does all the writing."""

    pupil = models.OneToOneField(Pupil, models.CASCADE, primary_key=True, related_name="progress")
    # Rises with every change, and a form counts only for the turn that it was made for.
    turn = models.PositiveIntegerField(default=0)
    step = models.CharField(max_length=8, choices=Step, default=Step.START)
    rounds_played = models.PositiveIntegerField(default=0)
    # The latest round, from `rules.dump_attempt`.
    attempt_data = models.JSONField(default=list)
    # What the steps after the round show: its result, then the question and its answer.
    panel = models.JSONField(default=dict)

    difficulty_score = models.FloatField(default=1.0)
    peak_score = models.FloatField(default=1.0)
    # Both in seconds, and 0 before the first round.
    baseline = models.FloatField(default=0.0)
    target = models.FloatField(default=0.0)
    streak = models.PositiveIntegerField(default=0)
    support = models.BooleanField(default=False)
    memory_data = models.JSONField(default=list)

    # The sitting: when it began, if one is open, and its game once it has points.
    playing_since = models.DateTimeField(null=True)
    last_active = models.DateTimeField(null=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")

    objects: ClassVar[models.Manager["Progress"]] = ScopedManager(school="pupil__school")

    class Meta:
        verbose_name_plural = "progress"

    def __str__(self) -> str:
        return f"progress of pupil {self.pupil_id}"

    @property
    def token(self) -> str:
        """Ties a form to this pupil and turn."""
        return f"{self.turn}-{self.pupil.mark}"

    @cached_property
    def attempt(self) -> rules.Attempt:
        return rules.load_attempt(self.attempt_data)

    @property
    def learner(self) -> rules.Learner:
        if not self.baseline:
            return rules.Learner()
        return rules.Learner(
            score=self.difficulty_score,
            baseline=self.baseline,
            target=self.target,
            streak=self.streak,
            support=self.support,
            memory=rules.load_memory(self.memory_data),
        )

    @property
    def in_round(self) -> bool:
        return self.step in (Step.BOARD, Step.SOLUTION) and not self.attempt.done

    def in_game(self, now: datetime) -> bool:
        if self.playing_since is None or self.last_active is None:
            return False
        return now - self.last_active < GAME_IDLE_LIMIT
