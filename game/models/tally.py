from typing import ClassVar

from django.db import models
from django_scopes import ScopedManager

from classrooms.models import Pupil


class Tally(models.Model):
    """The sums of one pupil's play on one day, so that no report has to add up moves.

    `game.reports.tallying` does all the writing. Tallies outlive the moves that they count.
    """

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="tallies", db_index=False)
    # In the school's time zone.
    day = models.DateField()
    rounds = models.PositiveIntegerField(default=0)
    guessed_rounds = models.PositiveIntegerField(default=0)
    matches = models.PositiveIntegerField(default=0)
    difficulty_sum = models.PositiveIntegerField(default=0)
    # Of the rounds that were neither guessed nor left.
    timed_pairs = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    # For each skill, first tries and how many were right. A guessed round's cards don't count.
    small_tries = models.PositiveIntegerField(default=0)
    small_right = models.PositiveIntegerField(default=0)
    large_tries = models.PositiveIntegerField(default=0)
    large_right = models.PositiveIntegerField(default=0)
    whole_tries = models.PositiveIntegerField(default=0)
    whole_right = models.PositiveIntegerField(default=0)
    mixed_tries = models.PositiveIntegerField(default=0)
    mixed_right = models.PositiveIntegerField(default=0)
    terms_tries = models.PositiveIntegerField(default=0)
    terms_right = models.PositiveIntegerField(default=0)

    objects: ClassVar[models.Manager["Tally"]] = ScopedManager(school="pupil__school")

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(name="one_tally_a_day", fields=["pupil", "day"])]

    def __str__(self) -> str:
        return f"tally of pupil {self.pupil_id} on {self.day}"
