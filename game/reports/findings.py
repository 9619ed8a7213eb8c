"""The mistakes that pupils make now, each with its evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, QuerySet

from classrooms.models import Pupil
from game import rules
from game.playing.models import Move
from game.playing.ratings import ratings_of
from game.reports.evidence import ClassEvidence, Source, Try, evidence_of
from game.reports.work import MOVE_COLUMNS, played
from game.tasks import storage
from game.topics import topics
from game.topics.diagnosis import Mistake
from game.topics.topic import Topic

EXAMPLES = 2
# About a hundred rounds. Looking no further back keeps a year's report as quick as a week's.
EXAMPLE_TURNS = 1000

# A pupil's id, and the keys of a topic and of one of its mistakes.
Key = tuple[int, str, str]


@dataclass(slots=True)
class Case:
    """One pupil's mistake: flagged in play, or shown by recent `answers` outside it, or both."""

    pupil: Pupil
    flag: rules.Flag | None = None
    answers: list[Try] = field(default_factory=list)
    # The latest moves that show it, where they were asked for.
    moves: list[Try] = field(default_factory=list)
    # Whether the pupil misses so much in the topic that some misses fit a mistake by chance.
    misses_a_lot: bool = False

    @property
    def hits(self) -> int:
        return (self.flag.hits if self.flag else 0) + len(self.answers)

    @property
    def repeated(self) -> bool:
        return self.hits > 1

    @property
    def elsewhere(self) -> list[tuple[Source, int]]:
        """How often the mistake was made in checks and on paper."""
        return sorted(Counter(answer.source for answer in self.answers).items())

    @property
    def examples(self) -> list[Try]:
        return sorted(self.answers + self.moves, key=lambda one: one.at, reverse=True)[:EXAMPLES]


@dataclass(frozen=True, slots=True)
class Finding:
    topic: Topic[Any]
    mistake: Mistake
    cases: list[Case]

    @property
    def pupils(self) -> list[Pupil]:
        return [case.pupil for case in self.cases]

    @property
    def flagged(self) -> list[Case]:
        return [case for case in self.cases if case.flag]

    @property
    def answers(self) -> list[tuple[Try, list[Pupil]]]:
        """The other cases' answers, the commonest first, each with the pupils who gave it."""
        same: dict[str, tuple[Try, list[Pupil]]] = {}
        for case in self.cases:
            for answer in [] if case.flag else case.answers:
                same.setdefault(repr(answer.work), (answer, []))[1].append(case.pupil)
        return sorted(same.values(), key=lambda pair: -len(pair[1]))


Habits = list[tuple[Finding, Case]]


def flags_of(pupil: Pupil) -> list[tuple[Topic[Any], rules.Flag]]:
    """The mistakes flagged in play, with their topics. No query if `ratings` is prefetched."""
    return [
        (topics()[key], flag)
        for key, rating in ratings_of(pupil).items()
        for flag in rules.flags_in(storage.load_memory(rating.memory_data))
    ]


def findings_for(
    pupils: Sequence[Pupil], evidence: ClassEvidence | None = None, *, with_examples: bool = True
) -> list[Finding]:
    """A finding for each mistake that these pupils make now, the most widespread first."""
    evidence = evidence or evidence_of(pupils)
    cases = {
        (pupil.pk, topic.key, flag.mistake): Case(pupil, flag)
        for pupil in pupils
        for topic, flag in flags_of(pupil)
    }
    if with_examples:
        _add_moves(cases)
    misses = (one for own in evidence.values() for each in own.values() for one in each.misses)
    _add_answers(cases, misses, pupils)
    for (pupil_id, topic, _mistake), case in cases.items():
        own = evidence[pupil_id].get(topic)
        # Chance doesn't hit every time.
        may_be_chance = case.flag and case.flag.hits < case.flag.offers and not case.answers
        case.misses_a_lot = bool(may_be_chance and own and own.needs_help)
    return _findings(cases, pupils)


def findings_in(tries: Iterable[Try], pupils: Sequence[Pupil]) -> list[Finding]:
    """The mistakes in one check or paper test."""
    cases: dict[Key, Case] = {}
    _add_answers(cases, (one for one in tries if not one.right), pupils)
    return _findings(cases, pupils)


def habits_of(findings: Iterable[Finding]) -> dict[int, Habits]:
    """By pupil id, the mistakes that they have made more than once, the commonest first."""
    habits: dict[int, Habits] = defaultdict(list)
    cases = [(finding, case) for finding in findings for case in finding.cases if case.repeated]
    cases.sort(key=lambda pair: (-pair[1].hits, pair[0].topic.place, pair[0].mistake.key))
    for finding, case in cases:
        habits[case.pupil.pk].append((finding, case))
    return habits


def recent_first_tries(pupil_ids: Iterable[int]) -> QuerySet[Move]:
    recent = Move.objects.filter(turn__gt=F("pupil__progress__turn") - EXAMPLE_TURNS)
    return recent.filter(pupil__in=set(pupil_ids), first_try=True)


def _add_answers(cases: dict[Key, Case], misses: Iterable[Try], pupils: Sequence[Pupil]) -> None:
    by_id = {pupil.pk: pupil for pupil in pupils}
    for miss in misses:
        if miss.work and (mistake := miss.work.mistake):
            key = miss.pupil_id, miss.topic, mistake.key
            cases.setdefault(key, Case(by_id[miss.pupil_id])).answers.append(miss)


def _add_moves(cases: dict[Key, Case]) -> None:
    """Adds the latest different items on which each pupil made each mistake."""
    hits = recent_first_tries(key[0] for key in cases).filter(mistake__in={key[2] for key in cases})
    for row in hits.order_by("-turn").values_list(*MOVE_COLUMNS):
        case, move = cases.get((row[0], row[1], row[-1])), played(*row)
        if case and len(case.moves) < EXAMPLES and all(m.work != move.work for m in case.moves):
            case.moves.append(move)


def _findings(cases: dict[Key, Case], pupils: Sequence[Pupil]) -> list[Finding]:
    places = {pupil.pk: place for place, pupil in enumerate(pupils)}
    shared: dict[tuple[str, str], list[Case]] = defaultdict(list)
    for key in sorted(cases, key=lambda key: (not cases[key].repeated, places[key[0]])):
        shared[key[1:]].append(cases[key])
    findings = [
        Finding(topic, mistake, shared[key, mistake.key])
        for key, topic in topics().items()
        for mistake in (*topic.mistakes, *topic.further_mistakes)
        if (key, mistake.key) in shared
    ]
    return sorted(findings, key=lambda f: (-sum(c.repeated for c in f.cases), -len(f.cases)))
