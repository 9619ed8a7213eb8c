from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_scopes import ScopedManager

from classrooms.models.classroom import DIFFICULTIES, Classroom, Named
from classrooms.models.school import Language, School, Staff
from classrooms.sign_in import codes


class PupilQuerySet(models.QuerySet["Pupil"]):
    def active(self) -> Self:
        """The pupils that lists, counts and reports cover."""
        return self.filter(removed_at=None, tried_by=None)

    def visible_to(self, user: Staff) -> Self:
        return self.filter(classroom__in=Classroom.objects.visible_to(user), tried_by=None)


PupilManager = models.Manager.from_queryset(PupilQuerySet)


class Pupil(Named):
    # The class's school, repeated here so that a constraint can keep ids unique within it.
    school = models.ForeignKey(School, models.CASCADE, related_name="pupils", editable=False)
    classroom = models.ForeignKey(
        Classroom, models.CASCADE, related_name="pupils", verbose_name=_("class")
    )
    external_id = models.CharField(_("id in the school's system"), max_length=64, blank=True)
    # Digests of further ids that a sync has listed. See classrooms.ids.
    sign_in_ids = models.TextField(blank=True, default="", db_default="", editable=False)
    code_seed = models.CharField(max_length=32, editable=False)
    code_digest = models.CharField(max_length=64, unique=True, editable=False)
    lowest_difficulty = models.PositiveSmallIntegerField(
        _("lowest difficulty"), choices=DIFFICULTIES, null=True, blank=True
    )
    highest_difficulty = models.PositiveSmallIntegerField(
        _("highest difficulty"), choices=DIFFICULTIES, null=True, blank=True
    )
    # As the class's `topic_bounds`.
    topic_bounds = models.JSONField(default=dict, db_default={}, editable=False)
    own_language = models.CharField(
        _("language"), max_length=2, choices=Language, blank=True, default="", db_default=""
    )
    support = models.BooleanField(_("support"), default=False)
    hide_times = models.BooleanField(_("hide times"), default=False)
    off_leaderboard = models.BooleanField(_("leave off the leaderboard"), default=False)
    # The pupil's own choices. They are not kept in the browser, which the next pupil may use.
    large_text = models.BooleanField(default=False, db_default=False)
    less_motion = models.BooleanField(default=False, db_default=False)
    # Rises when the pupil's mascot changes, so that a server can keep it in between.
    mascot_version = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # See classrooms.aliases.
    alias = models.PositiveIntegerField(null=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # When the pupil came to this class from another.
    moved_at = models.DateTimeField(null=True, editable=False)
    removed_at = models.DateTimeField(_("removed"), null=True, editable=False)
    # When retention last removed the pupil. If they are restored, its count begins again there.
    removed_as_idle_at = models.DateTimeField(null=True, editable=False)
    # A sync has listed the pupil, so a later one may remove them.
    synced = models.BooleanField(default=False, db_default=False, editable=False)
    # Set on the trial pupil with which a teacher tries the game. It is no real pupil.
    tried_by = models.ForeignKey(
        Staff, models.CASCADE, null=True, editable=False, related_name="+", db_index=False
    )

    objects: ClassVar[PupilManager] = ScopedManager(PupilManager, school="school")

    class Meta:
        verbose_name = _("pupil")
        verbose_name_plural = _("pupils")
        constraints = [
            models.UniqueConstraint(
                name="one_pupil_per_name",
                fields=["classroom", "name_key"],
                condition=Q(removed_at=None, tried_by=None),
            ),
            models.UniqueConstraint(
                name="one_pupil_per_id",
                fields=["school", "external_id"],
                condition=~Q(external_id=""),
            ),
            models.CheckConstraint(
                name="pupil_difficulty_in_order",
                condition=Q(highest_difficulty__gte=F("lowest_difficulty")),
                violation_error_message=_("The lowest difficulty can't be above the highest."),
            ),
        ]

    @property
    def code(self) -> str:
        return codes.code_for(self.code_seed)

    @property
    def mark(self) -> str:
        """A short tag that says whose a page or a form is, and reveals nothing else about them."""
        return self.code_digest[:8]

    def set_new_code(self) -> None:
        self.code_seed = codes.new_seed()
        self.code_digest = codes.digest_of(self.code)

    @property
    def language(self) -> str:
        """The language of the pupil's game, questions and card: their own, or else the class's."""
        return self.own_language or self.classroom.language

    @property
    def difficulty_bounds(self) -> tuple[int, int]:
        """The lowest and highest difficulty, in topics that have no bounds of their own."""
        return self.bounds_in("")

    def bounds_in(self, topic: str) -> tuple[int, int]:
        """The lowest and highest difficulty in a topic.

        A topic's bounds override the general ones, and the pupil's own override the class's, even
        if they cross.
        """
        classroom = self.classroom
        lowest, highest = classroom.lowest_difficulty, classroom.highest_difficulty
        for low, high in (
            classroom.topic_bounds.get(topic, (None, None)),
            (self.lowest_difficulty, self.highest_difficulty),
            self.topic_bounds.get(topic, (None, None)),
        ):
            highest = high or max(highest, low or lowest)
            lowest = min(low or lowest, highest)
        return lowest, highest

    @property
    def sees_times(self) -> bool:
        return not (self.support or self.hide_times or self.classroom.hide_times)
