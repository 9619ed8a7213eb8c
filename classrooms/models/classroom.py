from typing import TYPE_CHECKING, ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_scopes import ScopedManager

from classrooms.models.school import Language, Role, School, Staff
from classrooms.names import clean_name, name_key

if TYPE_CHECKING:
    from classrooms.models.pupil import PupilQuerySet

DIFFICULTIES = [(difficulty, str(difficulty)) for difficulty in range(1, 11)]


class Named(models.Model):
    """A name, and the key that makes it unique whatever its case and spacing."""

    name = models.CharField(_("name"), max_length=100)
    # Text, since case folding can lengthen a name.
    name_key = models.TextField(editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def set_name(self, name: str) -> None:
        self.name, self.name_key = clean_name(name), name_key(name)


class Ranking(models.TextChoices):
    TOP_FIVE = "top_five", _("The top five, and their own row")
    WHOLE_CLASS = "whole_class", _("The whole class")
    NONE = "none", _("No ranking")


class ClassroomQuerySet(models.QuerySet["Classroom"]):
    def current(self) -> Self:
        return self.filter(archived_at=None)

    def visible_to(self, user: Staff) -> Self:
        """The one rule for which classes, and so which pupils, an account may see."""
        kept = self.filter(being_erased=False)
        if user.is_superuser:
            return kept
        if user.school is None:
            return self.none()
        in_school = kept.filter(school=user.school)
        if user.role == Role.SCHOOL_ADMIN:
            return in_school
        running = Q(until=None) | Q(until__gte=user.school.today())
        return in_school.filter(
            pk__in=Teaching._base_manager.filter(running, staff=user).values("classroom")
        )

    def run_by(self, user: Staff) -> Self:
        """The classes that the account may see, without those where it is only a substitute.

        Whatever could outlast a substitute's last day, such as choosing teachers or moving
        pupils, goes by this.
        """
        visible = self.visible_to(user)
        if user.runs_school:
            return visible
        return visible.filter(
            pk__in=Teaching._base_manager.filter(staff=user, until=None).values("classroom")
        )


ClassroomManager = models.Manager.from_queryset(ClassroomQuerySet)


class Classroom(Named):
    school = models.ForeignKey(
        School, models.CASCADE, related_name="classrooms", verbose_name=_("school")
    )
    own_language = models.CharField(_("language"), max_length=2, choices=Language, blank=True)
    lowest_difficulty = models.PositiveSmallIntegerField(
        _("lowest difficulty"), choices=DIFFICULTIES, default=1
    )
    highest_difficulty = models.PositiveSmallIntegerField(
        _("highest difficulty"), choices=DIFFICULTIES, default=10
    )
    # By a topic's key, the `[lowest, highest]` that hold there. None leaves one as it is above.
    topic_bounds = models.JSONField(default=dict, db_default={}, editable=False)
    hide_times = models.BooleanField(_("hide times"), default=False)
    ranking = models.CharField(
        _("pupils see"), max_length=12, choices=Ranking, default=Ranking.TOP_FIVE
    )
    use_aliases = models.BooleanField(_("show aliases instead of names"), default=False)
    hide_levels = models.BooleanField(_("hide levels"), default=False)
    hide_mascots = models.BooleanField(
        _("switch off the pupils' own mascots"),
        default=False,
        db_default=False,
        help_text=_("Pupils see no things to earn or wear. What they have is kept."),
    )
    # In correct matches. None follows the size of the class, and 0 is no goal.
    weekly_goal = models.PositiveIntegerField(_("weekly goal"), null=True, blank=True)
    # Of its latest class challenge, repeated here so that a move needs no query to know of one.
    challenge_ends_at = models.DateTimeField(null=True, editable=False)
    # The latest stretch in which the teacher asked the class, and its rounds' clocks stood still.
    paused_at = models.DateTimeField(null=True, editable=False)
    paused_until = models.DateTimeField(null=True, editable=False)
    # Until then the teacher is asking, or may at any moment, so the pupils' pages listen closely.
    called_until = models.DateTimeField(null=True, editable=False, db_index=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # When it was last renamed for a new school year.
    new_year_at = models.DateTimeField(null=True, editable=False)
    archived_at = models.DateTimeField(_("archived"), null=True, editable=False)
    # Nobody sees the class any more, and a job is deleting its rows.
    being_erased = models.BooleanField(default=False, db_default=False, editable=False)
    # The class's id in the last file that gave it one.
    external_id = models.TextField(default="", db_default="", editable=False)
    # A sync has listed the class, so a later one may archive it.
    synced = models.BooleanField(default=False, db_default=False, editable=False)

    objects: ClassVar[ClassroomManager] = ScopedManager(ClassroomManager, school="school")
    pupils: "PupilQuerySet"

    class Meta:
        verbose_name = _("class")
        verbose_name_plural = _("classes")
        constraints = [
            models.UniqueConstraint(
                name="one_current_class_per_name",
                fields=["school", "name_key"],
                condition=Q(archived_at=None),
            ),
            models.CheckConstraint(
                name="class_difficulty_in_order",
                condition=Q(
                    lowest_difficulty__gte=1,
                    highest_difficulty__gte=F("lowest_difficulty"),
                    highest_difficulty__lte=10,
                ),
                violation_error_message=_("The lowest difficulty can't be above the highest."),
            ),
        ]

    def name_and_school(self) -> str:
        return f"{self.name} ({self.school})"

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None and timezone.now() < self.paused_until

    @property
    def language(self) -> str:
        return self.own_language or self.school.language


class Teaching(models.Model):
    """A teacher of a class. A substitute has a last day."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="teachings")
    staff = models.ForeignKey(
        Staff, models.CASCADE, related_name="teachings", verbose_name=_("teacher")
    )
    until = models.DateField(_("last day"), null=True, blank=True)
    # A sync gave the class, so a later one may take it away.
    synced = models.BooleanField(default=False, db_default=False, editable=False)

    objects: ClassVar[models.Manager["Teaching"]] = ScopedManager(school="classroom__school")

    class Meta:
        verbose_name = _("teacher")
        verbose_name_plural = _("teachers")
        constraints = [
            models.UniqueConstraint(name="teaches_a_class_once", fields=["staff", "classroom"])
        ]

    def __str__(self) -> str:
        return str(self.staff)
