"""What a teacher has asked of a class, and how far each pupil has come."""

from datetime import date
from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_scopes import ScopedManager

from classrooms.models import Classroom, Pupil, Staff
from classrooms.models.classroom import Named
from game.assignments.kinds import KINDS, Kind, OfTopic
from game.rules import Medal
from game.topics import topics
from game.topics.diagnosis import Mistake

MOST_ROUNDS = 30
UNTIL_MEDAL = {
    Medal.BRONZE.value: _("Until bronze"),
    Medal.SILVER.value: _("Until silver"),
    Medal.GOLD.value: _("Until gold"),
}


def amount_in_words(rounds: int | None, medal: int | None = None) -> str:
    if rounds is None:
        return str(UNTIL_MEDAL[medal or Medal.BRONZE])
    return ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}


class GroupQuerySet(models.QuerySet["PupilGroup"]):
    def visible_to(self, user: Staff) -> Self:
        return self.filter(classroom__in=Classroom.objects.visible_to(user))


GroupManager = models.Manager.from_queryset(GroupQuerySet)


class PupilGroup(Named):
    """Some of a class's pupils. Only teachers see it."""

    classroom = models.ForeignKey(
        Classroom, models.CASCADE, related_name="groups", db_index=False, verbose_name=_("class")
    )

    objects: ClassVar[GroupManager] = ScopedManager(GroupManager, school="classroom__school")

    class Meta:
        verbose_name = _("group")
        verbose_name_plural = _("groups")
        constraints = [
            models.UniqueConstraint(name="one_group_per_name", fields=["classroom", "name_key"])
        ]


class GroupMember(models.Model):
    group = models.ForeignKey(PupilGroup, models.CASCADE, related_name="members", db_index=False)
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="memberships")

    objects: ClassVar[models.Manager["GroupMember"]] = ScopedManager(school="pupil__school")

    class Meta:
        constraints = [models.UniqueConstraint(name="in_a_group_once", fields=["group", "pupil"])]

    def __str__(self) -> str:
        return f"pupil {self.pupil_id} in group {self.group_id}"


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def visible_to(self, user: Staff) -> Self:
        return self.filter(classroom__in=Classroom.objects.visible_to(user))

    def open_on(self, day: date) -> Self:
        """The assignments that can be played on the day. Late work counts, so overdue ones stay."""
        return self.filter(closed=False).exclude(starts_on__gt=day)


AssignmentManager = models.Manager.from_queryset(AssignmentQuerySet)


class Assignment(models.Model):
    """Work set for pupils: something to play, and a number of rounds or a medal.

    Its `kind` says what is played, and which of the fields after it are used. It gives no points
    itself.
    """

    classroom = models.ForeignKey(
        Classroom, models.CASCADE, related_name="assignments", verbose_name=_("class")
    )
    # A key of `kinds.KINDS`.
    kind_key = models.CharField(max_length=10, default=OfTopic.key)
    topic = models.CharField(_("topic"), max_length=20, blank=True)
    # The keys of the topic's skills that it keeps to. Empty for the whole topic.
    skills = models.JSONField(default=list, blank=True)
    # The key of the mistake that it practises.
    mistake = models.CharField(max_length=40, blank=True)
    # The keys of the topics that it reviews. Empty for those that each pupil has learnt.
    reviewed = models.JSONField(default=list, blank=True)
    # A copy of the teacher's problem set: see `game.sets.homework`.
    problem_set = models.JSONField(default=dict, blank=True)

    rounds = models.PositiveSmallIntegerField(null=True, blank=True)
    # A `rules.Medal`.
    medal = models.PositiveSmallIntegerField(null=True, blank=True)
    steps_required = models.BooleanField(
        _("pupils must show their steps"), default=False, db_default=False
    )
    # Otherwise it is for those whose `AssignmentWork` is `chosen`, who may be a group's members.
    whole_class = models.BooleanField(default=True)
    group = models.ForeignKey(
        PupilGroup, models.SET_NULL, null=True, blank=True, related_name="assignments"
    )
    starts_on = models.DateField(_("start date"), null=True, blank=True)
    due_on = models.DateField(_("due date"), null=True, blank=True)
    closed = models.BooleanField(_("closed"), default=False)
    # It is part of the class's plan, and so moves with it, and a new plan may replace it.
    planned = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[AssignmentManager] = ScopedManager(
        AssignmentManager, school="classroom__school"
    )

    class Meta:
        verbose_name = _("assignment")
        verbose_name_plural = _("assignments")
        constraints = [
            models.CheckConstraint(
                name="rounds_or_a_medal",
                condition=Q(rounds__isnull=False, rounds__gte=1, medal=None)
                | Q(rounds=None, medal__isnull=False, medal__range=(1, 3)),
            ),
            models.CheckConstraint(
                name="due_after_start",
                condition=Q(due_on__gte=F("starts_on")),
                violation_error_message=_("The due date can't be before the start date."),
            ),
        ]

    def __str__(self) -> str:
        return self.kind.name(self)

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_key]

    @property
    def details(self) -> str:
        return self.kind.details(self)

    @property
    def practised(self) -> Mistake | None:
        return topics()[self.topic].mistake(self.mistake) if self.mistake else None

    @property
    def audience(self) -> str:
        return str(_("The whole class") if self.whole_class else self.group or _("Chosen pupils"))

    @property
    def amount(self) -> str:
        return amount_in_words(self.rounds, self.medal)


class AssignmentWork(models.Model):
    """One pupil's sums for one assignment, which outlive the moves that they count.

    The row appears when the assignment is given to or adapted for the pupil in particular, or with
    their first round of it.
    """

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="work")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="assignment_work", db_index=False)
    chosen = models.BooleanField(default=False)
    excused = models.BooleanField(default=False, db_default=False)
    # What differs for this pupil. None leaves it as the assignment, or their setting, has it.
    own_rounds = models.PositiveSmallIntegerField(null=True)
    own_skills = models.JSONField(null=True)
    own_support = models.BooleanField(null=True)
    # The school day of each round that counted, so that any amount tells the day it was reached.
    round_days = models.JSONField(default=list)
    # The sums of each round played after it was done. They count if the amount is raised.
    spare_rounds = models.JSONField(default=list)
    guessed_rounds = models.PositiveIntegerField(default=0)
    # First tries in the rounds that counted, and how many were right.
    tries = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    # By a mistake's key, how many of those first tries made it. Where the assignment has no one
    # topic, the topic's key and a space come first.
    mistakes = models.JSONField(default=dict)
    # For the practised mistake: the chances in those rounds, and the evidence when it was given.
    chances = models.PositiveIntegerField(default=0)
    hits_before = models.PositiveSmallIntegerField(default=0)
    chances_before = models.PositiveSmallIntegerField(default=0)

    objects: ClassVar[models.Manager["AssignmentWork"]] = ScopedManager(school="pupil__school")

    class Meta:
        verbose_name_plural = "assignment work"
        constraints = [
            models.UniqueConstraint(name="one_work_an_assignment", fields=["pupil", "assignment"])
        ]

    def __str__(self) -> str:
        return f"work of pupil {self.pupil_id} on assignment {self.assignment_id}"


class Plan(models.Model):
    """The calendar of a class's unit. Its work is the class's `planned` assignments."""

    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="plan")
    first_monday = models.DateField()
    # The Monday of each week without lessons, as ISO dates.
    weeks_off = models.JSONField(default=list)
    first_check_on = models.DateField(null=True)
    second_check_on = models.DateField(null=True)

    objects: ClassVar[models.Manager["Plan"]] = ScopedManager(school="classroom__school")

    def __str__(self) -> str:
        return f"plan of class {self.classroom_id}"
