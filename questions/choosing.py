"""Which bonus question a pupil gets next."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils import timezone

from classrooms.models import Classroom, Pupil
from questions.bank import built_in
from questions.entries import QuestionContent, Tier
from questions.models import Memory, Question, Source
from questions.terms import LATER_TERMS

# With fewer, a pupil would get the same question twice in a row.
FEWEST_QUESTIONS = 2
# A missed question is due again this many rounds later.
RETURN_AFTER = 3
# A preferred term brings a known question back no sooner than this many questions later.
REST = 8
# Questions on later terms wait only while there are this many others to ask.
ENOUGH = 10


@dataclass(frozen=True)
class Asked:
    """A question as one pupil sees it. The game stores this, so later edits can't break it."""

    key: str
    text: str
    options: tuple[str, ...]
    right: int
    term: str
    explanation: str

    @classmethod
    def deal(cls, entry: QuestionContent, rng: Random) -> Self:
        options = rng.sample(entry.wrong, 2)
        right = rng.randrange(3)
        options.insert(right, entry.right)
        return cls(entry.key, entry.text, tuple(options), right, entry.term, entry.explanation)


def ask(
    *, pupil: Pupil, tier: int, round_number: int, prefer_terms: Sequence[str] = (), rng: Random
) -> Asked:
    """The pupil's next question. Nothing is written.

    `tier` is 1, 2 or 3, and `round_number` counts the pupil's rounds across games.
    `prefer_terms` is in order of preference: the mistake just made, then the round's topic.
    """
    answers = Memory._base_manager.filter(pupil=pupil.pk).order_by("answered_at", "round_number")
    history = list(answers.values_list("key", "correct", "round_number"))
    while True:
        pool = _pool(pupil.classroom, pupil.language, tier)
        met = {*prefer_terms, *(pool.get(key, "") for key, _correct, _round in history)}
        key = rng.choice(_candidates(_ready(pool, met), history, round_number, prefer_terms))
        stored = Question.objects.filter(school=pupil.school_id, key=key).entries()
        # There is none if a teacher deleted the question this instant.
        if entry := stored[0] if stored else built_in().get(key):
            return Asked.deal(entry, rng)


def remember(*, pupil: Pupil, asked: Asked, correct: bool, round_number: int) -> None:
    """Records the answer, by which `ask` picks later questions."""
    facts = {"correct": correct, "round_number": round_number, "answered_at": timezone.now()}
    Memory._base_manager.bulk_create(
        [Memory(pupil=pupil, key=asked.key, **facts)],
        update_conflicts=True,
        unique_fields=["pupil", "key"],
        update_fields=list(facts),
    )


def languages_in(classroom: Classroom) -> list[str]:
    """The class's language, and then the others that its pupils play in."""
    own = set(classroom.pupils.active().values_list("own_language", flat=True))
    return [classroom.language, *sorted(own - {"", classroom.language})]


def keys_asked_in(classroom: Classroom) -> tuple[set[str], set[str]]:
    """The keys of the class's questions in all its languages, and of those that only fill up."""
    chosen: set[str] = set()
    asked: set[str] = set()
    for language in languages_in(classroom):
        chosen.update(Question.objects.asked_in(classroom, language).values_list("key", flat=True))
        asked.update(*(_pool(classroom, language, tier) for tier in Tier))
    return chosen, asked - chosen


def _pool(classroom: Classroom, language: str, tier: int) -> dict[str, str]:
    """The term of each question that the class can be asked, by key.

    If there are too few, built-in questions are added.
    """
    easy_enough = Question.objects.filter(tier__lte=tier).order_by("pk").values_list("key", "term")
    pool = dict(easy_enough.asked_in(classroom, language))
    if len(pool) < FEWEST_QUESTIONS:
        pool.update(easy_enough.switched_on_for(classroom, language).exclude(source=Source.OWN))
    if len(pool) < FEWEST_QUESTIONS:
        # What the whole school has switched off, or made harder, comes last of all.
        bank = (entry for entry in built_in().values() if entry.language == language)
        pool.update({entry.key: entry.term for entry in bank if entry.tier <= tier})
    return pool


def _ready(pool: dict[str, str], met: set[str]) -> dict[str, str]:
    """The pool without built-in questions on later terms that the pupil hasn't met."""
    waiting, bank = LATER_TERMS - met, built_in()
    ready = {key: term for key, term in pool.items() if term not in waiting or key not in bank}
    return ready if len(ready) >= ENOUGH else pool


def _candidates(
    pool: dict[str, str],
    history: list[tuple[str, bool, int]],
    round_number: int,
    terms: Sequence[str],
) -> list[str]:
    """The keys to pick from: the oldest due miss, else unseen ones, else the longest unasked."""
    known = []
    for key, correct, answered_in in history[:-1]:
        if key in pool:
            # A later round than this one means that the count has started again.
            if not correct and not 0 <= round_number - answered_in < RETURN_AFTER:
                return [key]
            known.append(key)

    def on_term(keys: list[str]) -> list[str]:
        matches = ([key for key in keys if pool[key] == term] for term in terms if term)
        return next(filter(None, matches), [])

    seen = {key for key, _correct, _round in history}
    if fresh := [key for key in pool if key not in seen]:
        return on_term(fresh) or fresh
    # Drawing from the oldest third keeps the order from becoming one that can be learnt.
    return on_term(known[:-REST])[:1] or known[: len(known) // 3 + 1]
