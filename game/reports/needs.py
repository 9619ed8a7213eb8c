"""Who needs the teacher, for what, and the next thing to do about it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cached_property
from statistics import median
from typing import Any, NamedTuple, Protocol

from django.db import models
from django.db.models import Count, Max, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from classrooms.models import Classroom, Pupil
from game.checks.models import CheckAnswer
from game.playing.models import Move
from game.playing.turns import progress_of
from game.reports.evidence import RECENT, ClassEvidence, Evidence, Source, Try, evidence_of
from game.reports.figures import Accuracy
from game.reports.findings import Finding, findings_for, habits_of, recent_first_tries
from game.reports.rounds import GUESSED_ROUNDS, Guessing, guessing_of, latest_round
from game.reports.work import MOVE_COLUMNS, played
from game.topics import topics
from game.topics.diagnosis import Mistake
from game.topics.topic import Topic

AWAY_AFTER, A_DAY = timedelta(minutes=10), timedelta(days=1)
# A pupil is behind in a check with at most a quarter right, and at most half of the class's median.
BEHIND_AT, FEWEST_ANSWERS = 0.25, 8
# A mistake alone lists a pupil who has made it so many times.
HITS_TO_LIST = 3


class Reason(models.IntegerChoices):
    """Why a pupil is listed, the most urgent first."""

    PRACTICE_FAILED = 1, gettext_lazy("Practice didn't help")
    WEAK = 2, gettext_lazy("Needs help")
    STUCK = 3, pgettext_lazy("a pupil", "Stuck")
    GUESSING = 4, gettext_lazy("Guesses")
    BEHIND_IN_CHECK = 5, gettext_lazy("Behind in the check")
    NEVER_PLAYED = 6, gettext_lazy("Has never played")
    MISTAKE = 7, gettext_lazy("Repeats a mistake")
    OVERDUE = 8, gettext_lazy("Assignment not done")


class Task(NamedTuple):
    """One pupil's assignment, as far as it bears on what they need."""

    pupil_id: int
    name: str
    url: str
    topic: str
    # The key of the mistake that it practises, if it does.
    mistake: str
    # Whether it was given to this pupil in particular.
    is_extra: bool
    done_on: date | None
    is_owed: bool
    due_on: date | None


class TaskSource(Protocol):
    def __call__(self, classroom: Classroom, since: date) -> Iterable[Task]:
        """The tasks of the class's open assignments that were given or due since the day."""


# Listed in `game/apps.py`.
TASK_SOURCES: list[TaskSource] = []


@dataclass
class Need:
    """One reason for which a pupil needs the teacher."""

    pupil: Pupil
    reason: Reason
    text: str = ""
    topic: Topic[Any] | None = None
    mistake: Mistake | None = None
    # The share that was right, by which needs for the same reason are sorted.
    share: float = 0
    sources: list[Source] = field(default_factory=list)
    example: Try | None = None
    # The assignment that is overdue, or that the pupil already has for this.
    task: Task | None = None
    # The pupil's less urgent needs.
    others: list["Need"] = field(default_factory=list)

    @property
    def pupils(self) -> list[Pupil]:
        return [self.pupil]

    @property
    def heading(self) -> str:
        """The topic that the text's figures are from, if they are from one."""
        return str(self.topic.name) if self.topic and self.reason != Reason.BEHIND_IN_CHECK else ""

    @property
    def also(self) -> list[str]:
        """The less urgent needs, each by its topic or else its reason."""
        names = (other.topic.name if other.topic else other.reason.label for other in self.others)
        own = str(self.topic.name) if self.topic else ""
        return [name for name in dict.fromkeys(map(str, names)) if name != own]

    @property
    def action(self) -> str:
        """The next thing to do: "card", "assignment", "practise", "support" or "report"."""
        if self.reason == Reason.NEVER_PLAYED:
            return "card"
        # What has been given gets its chance first.
        if self.task:
            return "assignment"
        if self.reason in (Reason.MISTAKE, Reason.BEHIND_IN_CHECK):
            return "practise"
        # More of the same helps only where there is a mistake to aim at, or no play so far.
        is_new = self.mistake or (self.sources and Source.PLAY not in self.sources)
        if self.reason == Reason.WEAK and is_new:
            return "practise"
        return "report" if self.pupil.support else "support"


def needs_in(
    classroom: Classroom,
    pupils: Sequence[Pupil],
    evidence: ClassEvidence | None = None,
    findings: list[Finding] | None = None,
) -> list[Need]:
    """Each pupil's most urgent need, the most urgent first, in a fixed number of queries.

    `pupils` are the whole class, as from `pupils_of`. The rest is read unless it is given.
    """
    evidence = evidence or evidence_of(pupils)
    if findings is None:
        findings = findings_for(pupils, evidence, with_examples=False)
    review, needs = _Review(classroom, pupils, evidence, findings, timezone.now()), []
    for pupil in pupils:
        if own := sorted(review.needs_of(pupil), key=_urgency):
            own[0].others = own[1:]
            needs.append(own[0])
    _add_examples(needs, evidence)
    return sorted(needs, key=_urgency)


def _urgency(need: Need) -> tuple[int, float]:
    return need.reason, need.share


def in_words(evidence: Evidence) -> str:
    right, tries = evidence.accuracy.right, evidence.accuracy.tries
    text = ngettext(
        "%(right)d of the last %(tries)d right.", "%(right)d of the last %(tries)d right.", tries
    )
    return text % {"right": right, "tries": tries}


class _Review:
    """All that is known of a class, by pupil id."""

    def __init__(
        self,
        classroom: Classroom,
        pupils: Sequence[Pupil],
        evidence: ClassEvidence,
        findings: list[Finding],
        now: datetime,
    ) -> None:
        self.pupils, self.evidence, self.now = pupils, evidence, now
        self.today = classroom.school.today(now)
        self.guessing: dict[int, Guessing] = guessing_of(pupils, since=now - RECENT)
        self.tasks: dict[int, list[Task]] = defaultdict(list)
        for source in TASK_SOURCES:
            for task in source(classroom, self.today - RECENT):
                self.tasks[task.pupil_id].append(task)
        self.habits = habits_of(findings)

    def needs_of(self, pupil: Pupil) -> Iterator[Need]:
        in_topics = [need for topic in topics().values() if (need := self._in_topic(pupil, topic))]
        yield from in_topics
        progress = progress_of(pupil)
        if progress.playing_since and self.now - (progress.last_active or self.now) < AWAY_AFTER:
            latest = latest_round(progress.step, progress.topic, progress.attempt_data)
            if latest.stuck:
                yield Need(pupil, Reason.STUCK, latest.stuck, topics().get(latest.topic))
        guessed, rounds = self.guessing[pupil.pk]
        if guessed >= GUESSED_ROUNDS:
            text = ngettext(
                "Fast and mostly wrong in %(guessed)s of the last %(rounds)s round.",
                "Fast and mostly wrong in %(guessed)s of the last %(rounds)s rounds.",
                rounds,
            )
            yield Need(pupil, Reason.GUESSING, text % {"guessed": guessed, "rounds": rounds})
        if behind := self._behind_in_check(pupil):
            yield behind
        is_trying = progress.last_active and self.now - progress.last_active < A_DAY
        if not (progress.rounds_played or is_trying) and self._has_begun:
            yield Need(pupil, Reason.NEVER_PLAYED)
        yield from self._overdue(pupil)

    def _in_topic(self, pupil: Pupil, topic: Topic[Any]) -> Need | None:
        if not (evidence := self.evidence[pupil.pk].get(topic.key)):
            return None
        habits = [(f.mistake, case) for f, case in self.habits[pupil.pk] if f.topic is topic]
        if not (evidence.needs_help or (habits and habits[0][1].hits >= HITS_TO_LIST)):
            return None
        need = Need(pupil, Reason.WEAK, in_words(evidence), topic, sources=evidence.sources)
        # The added tries put 3 of 20 before 0 of 4.
        need.share = (evidence.accuracy.right + 6) / (evidence.accuracy.tries + 8)
        if habits:
            need.mistake, case = habits[0]
            if not evidence.needs_help:
                text = ngettext("%(count)d time lately.", "%(count)d times lately.", case.hits)
                need.reason, need.text = Reason.MISTAKE, text % {"count": case.hits}
        extra = [t for t in self.tasks[pupil.pk] if t.is_extra and t.topic == topic.key]
        need.task = next((task for task in extra if task.is_owed), None)
        practised = {task.mistake for task in extra if task.done_on}
        still_made = [mistake for mistake, _case in habits if mistake.key in practised]
        if not need.task and (still_made or (practised and evidence.needs_help)):
            need.reason, need.mistake = Reason.PRACTICE_FAILED, next(iter(still_made), need.mistake)
        return need

    @cached_property
    def _has_begun(self) -> bool:
        """Whether so many have played, or so long ago, that not having played stands out."""
        times = [at for pupil in self.pupils if (at := progress_of(pupil).last_active)]
        before_today = any(self.now - at > A_DAY for at in times)
        return before_today or 2 * len(times) >= len(self.pupils)

    @cached_property
    def _checks(self) -> dict[int, tuple[datetime, Accuracy]]:
        """When each pupil last took a check, and their score as the check's own page has it."""
        answers = CheckAnswer.objects.filter(pupil__in=[pupil.pk for pupil in self.pupils])
        parts = answers.values_list("pupil", "unit_check", "part").annotate(
            at=Max("answered_at"), right=Count("pk", filter=Q(correct=True)), tries=Count("pk")
        )
        recent = parts.filter(at__gte=self.now - RECENT, tries__gte=FEWEST_ANSWERS).order_by("at")
        return {pk: (at, Accuracy(right, tries)) for pk, _check, _part, at, right, tries in recent}

    def _behind_in_check(self, pupil: Pupil) -> Need | None:
        """A check has too few problems in each topic to judge by, so this goes by all of them.

        It holds until the pupil has done enough since to be judged by topic.
        """
        if pupil.pk not in self._checks:
            return None
        shares = {pk: score.right / score.tries for pk, (_at, score) in self._checks.items()}
        (at, score), usual = self._checks[pupil.pk], median(shares.values())
        tries = [one for own in self.evidence[pupil.pk].values() for one in own.tries]
        if sum(one.at > at for one in tries) >= FEWEST_ANSWERS:
            return None
        missed = {one.topic for one in tries if not one.right}
        if not (usual and missed) or shares[pupil.pk] > min(BEHIND_AT, usual / 2):
            return None
        topic = next(topic for key, topic in topics().items() if key in missed)
        text = _("%(right)d of %(tries)d right in the check. Begin with “%(topic)s”.")
        text %= {"right": score.right, "tries": score.tries, "topic": topic.name}
        task = next((t for t in self.tasks[pupil.pk] if t.is_owed and t.topic == topic.key), None)
        return Need(pupil, Reason.BEHIND_IN_CHECK, text, topic, share=shares[pupil.pk], task=task)

    def _overdue(self, pupil: Pupil) -> Iterator[Need]:
        late = [
            t for t in self.tasks[pupil.pk] if t.is_owed and (t.due_on or date.max) < self.today
        ]
        if late:
            last = max(late, key=lambda task: task.due_on or date.min)
            if len(late) == 1:
                text = _("%(name)s was due on %(day)s.")
            else:
                text = _("%(count)d assignments are overdue, the last since %(day)s.")
            day = date_format(last.due_on or self.today, "MONTH_DAY_FORMAT")
            text %= {"name": last.name, "count": len(late), "day": day}
            yield Need(pupil, Reason.OVERDUE, text, share=-len(late), task=last)


def _add_examples(needs: list[Need], evidence: ClassEvidence) -> None:
    """Gives each need the pupil's latest wrong answer in its topic, with its mistake if it can."""
    misses = recent_first_tries(need.pupil.pk for need in needs).filter(correct=False)
    latest = misses.values("pupil", "topic", "mistake").annotate(last=Max("pk")).values("last")
    moves = [played(*row) for row in Move.objects.filter(pk__in=latest).values_list(*MOVE_COLUMNS)]
    for need in needs:
        if need.topic or need.reason == Reason.GUESSING:
            own = [one for one in moves if one.pupil_id == need.pupil.pk]
            own += [one for each in evidence[need.pupil.pk].values() for one in each.misses]
            own = [one for one in own if not need.topic or one.topic == need.topic.key]
            if need.mistake:
                own = [one for one in own if one.work and one.work.mistake is need.mistake]
            need.example = max(
                own, key=lambda one: (bool(one.work and one.work.answered), one.at), default=None
            )
