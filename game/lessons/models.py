from functools import cached_property
from typing import Any, ClassVar

from django.db import models
from django_scopes import ScopedManager

from classrooms.models import Classroom, Pupil
from game.marking.written import WRITTEN
from game.tasks import storage
from game.topics.topic import Statement


class AskedProblem(models.Model):
    """A problem that a teacher has put to a class. `game.lessons.asking` does all the writing."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="asked_problems")
    # From `storage.dump_item`, with any words that the teacher wrote before it.
    item_data = models.JSONField()
    asked_at = models.DateTimeField()
    # When the pupils go back to the game. Each of the teacher's presses puts it off.
    ends_at = models.DateTimeField(db_index=True)
    # 0 while pupils answer, 1 for their answers, and then one more for each step of the solution.
    slide = models.PositiveSmallIntegerField(default=0)

    objects: ClassVar[models.Manager["AskedProblem"]] = ScopedManager(school="classroom__school")

    def __str__(self) -> str:
        return f"problem {self.pk} asked of class {self.classroom_id}"

    def answers_of_class(self) -> "models.QuerySet[ClassAnswer]":
        """Without those of pupils who have since been moved or removed."""
        return self.answers.filter(pupil__classroom=self.classroom_id, pupil__removed_at=None)

    @cached_property
    def item(self) -> Any:
        return storage.load_item(self.item_data)

    @property
    def prompt(self) -> Statement:
        return WRITTEN.prompt(self.item)

    @property
    def state(self) -> str:
        """A value that changes whenever the pupils' screens must."""
        return f"{self.pk}-{'shown' if self.slide else 'open'}"


class ClassAnswer(models.Model):
    """A pupil's answer to an asked problem. It gives no points, and is marked when it is shown."""

    asked = models.ForeignKey(AskedProblem, models.CASCADE, related_name="answers", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="class_answers")
    # From `write_response`. Empty for "I don't know".
    response = models.TextField(blank=True)
    answered_at = models.DateTimeField()

    objects: ClassVar[models.Manager["ClassAnswer"]] = ScopedManager(school="pupil__school")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_answer_when_asked", fields=["asked", "pupil"])
        ]

    def __str__(self) -> str:
        return f"answer of pupil {self.pupil_id} to problem {self.asked_id}"
