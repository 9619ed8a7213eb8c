"""A teacher's problem sets, and what pupils answered to them."""

from typing import ClassVar, Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django_scopes import ScopedManager

from classrooms.models import Pupil, Role, School, Staff
from classrooms.models.classroom import Named
from game.assignments.models import Assignment


class SetQuerySet(models.QuerySet["ProblemSet"]):
    def changeable_by(self, user: Staff) -> Self:
        """Their own, and for a school admin those whose teacher has left."""
        if user.is_superuser:
            return self
        own = Q(teacher=user)
        if user.role == Role.SCHOOL_ADMIN:
            own |= Q(teacher=None) | Q(teacher__is_active=False)
        return self.filter(own, school=user.school_id or 0)

    def visible_to(self, user: Staff) -> Self:
        return self.changeable_by(user) | self.filter(school=user.school_id or 0, shared=True)


SetManager = models.Manager.from_queryset(SetQuerySet)


class ProblemSet(Named):
    """It belongs to a teacher and to no class, and so outlasts the school year."""

    school = models.ForeignKey(School, models.CASCADE, related_name="problem_sets")
    teacher = models.ForeignKey(
        Staff, models.SET_NULL, null=True, related_name="problem_sets", verbose_name=_("teacher")
    )
    # As typed. `lines.read_set` reads it.
    text = models.TextField(_("problems"))
    shared = models.BooleanField(_("shared with the school"), default=False)

    objects: ClassVar[SetManager] = ScopedManager(SetManager, school="school")

    class Meta:
        verbose_name = _("problem set")
        verbose_name_plural = _("problem sets")


class SetAnswer(models.Model):
    """What a pupil wrote for one problem of a set that was given to them."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="set_answers")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="set_answers", db_index=False)
    # The problem's place in the set, from 0.
    number = models.PositiveSmallIntegerField()
    # The problem as the pupil had it, which may be a twin: `storage.dump_item`.
    item_data = models.JSONField()
    # From `write_response`. The second is empty unless the first was a miss.
    first_try = models.TextField()
    second_try = models.TextField(blank=True)
    # Any steps that the pupil showed, from `dump_lines`.
    working = models.JSONField(null=True)
    right_at_once = models.BooleanField()
    solved = models.BooleanField()
    # The keys of the topic that it counts for, and of any mistake that explains the first try.
    topic = models.CharField(max_length=20, blank=True)
    mistake = models.CharField(max_length=40, blank=True)
    answered_at = models.DateTimeField()

    objects: ClassVar[models.Manager["SetAnswer"]] = ScopedManager(school="pupil__school")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="set_answer_counts_once", fields=["pupil", "assignment", "number"]
            )
        ]

    def __str__(self) -> str:
        return f"answer {self.number} of pupil {self.pupil_id} in assignment {self.assignment_id}"
