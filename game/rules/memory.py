"""What the game remembers of a pupil's mistakes: which to offer next, and which to flag."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from .attempt import Attempt
from .deal import FlagThreshold

PASSES_TO_CLEAR = 5
# What a flag needs at most. Offers beyond these don't count in choosing the least offered.
ENOUGH_OFFERS = 8


@dataclass(frozen=True, slots=True)
class Trace:
    """A pupil's history with one mistake. `recent` is True for each first-try hit, oldest first."""

    mistake: str
    offered: int = 0
    recent: tuple[bool, ...] = ()
    passes_due: int = 0
    flagged: bool = False
    # Whether it has ever been flagged, so that a review tries it again when it seems gone.
    was_flagged: bool = False

    @property
    def probing(self) -> bool:
        return self.passes_due > 0


# The mistakes that have been offered, the one that has waited longest first.
Memory = tuple[Trace, ...]


@dataclass(frozen=True, slots=True)
class Flag:
    mistake: str
    hits: int
    offers: int


def flags_in(memory: Memory) -> list[Flag]:
    """The mistakes that there is evidence for, the strongest first."""
    flags = [
        Flag(trace.mistake, sum(trace.recent), len(trace.recent))
        for trace in memory
        if trace.flagged
    ]
    return sorted(flags, key=lambda flag: -flag.hits)


def next_mistakes(memory: Memory, possible: Sequence[str], rng: Random) -> list[str]:
    """The mistakes in the order to offer them: those being probed, then the least offered.

    Past ENOUGH_OFFERS the longest wait decides. Otherwise a pupil who leaves the easy
    difficulties after a year would not meet their mistakes for another year.
    """
    known = {trace.mistake for trace in memory}
    traces = [Trace(mistake) for mistake in possible if mistake not in known]
    rng.shuffle(traces)
    traces += [trace for trace in memory if trace.mistake in possible]
    traces.sort(key=lambda trace: -1 if trace.probing else min(trace.offered, ENOUGH_OFFERS))
    return [trace.mistake for trace in traces]


def chances(attempt: Attempt[Any]) -> list[tuple[str, bool]]:
    """Each chance that the round gave to make a mistake, and whether the first try took it.

    A first try that several mistakes explain is no chance for any of them.
    """
    return [
        (mistake, mistake == move.mistake)
        for move in sorted(attempt.moves, key=lambda move: move.item)
        if move.first_try
        for mistake in attempt.deal.offers[move.item]
        if mistake == move.mistake or mistake not in move.mistakes
    ]


def remember(memory: Memory, attempt: Attempt[Any], *, guessed: bool) -> Memory:
    """Adds a finished round's chances. A guessed round is no evidence, for or against."""
    threshold = attempt.deal.items[0].flag_threshold
    suspected = dict.fromkeys(mistake for move in attempt.moves for mistake in move.mistakes)
    traces = {trace.mistake: trace for trace in memory}
    for mistake in suspected:
        traces.setdefault(mistake, Trace(mistake))
    offered = chances(attempt)
    # A round with many chances must not lift the flag of a mistake that was made in it.
    held = {key for key, hit in offered if hit and traces[key].flagged}
    for mistake, hit in offered:
        trace = traces.pop(mistake, None) or Trace(mistake)
        trace = replace(trace, offered=trace.offered + 1)
        traces[mistake] = trace if guessed else _after(trace, hit, mistake in suspected, threshold)
    for mistake in suspected:
        flagged = traces[mistake].flagged or mistake in held
        traces[mistake] = replace(traces[mistake], passes_due=PASSES_TO_CLEAR, flagged=flagged)
    return tuple(traces.values())


def _after(trace: Trace, hit: bool, suspected: bool, threshold: FlagThreshold) -> Trace:
    recent = (*trace.recent, hit)[-threshold.chances :]
    passes_due = PASSES_TO_CLEAR if suspected else max(0, trace.passes_due - 1)
    needed = threshold.kept_at if trace.flagged and passes_due else threshold.hits
    flagged, before = sum(recent) >= needed, trace.was_flagged or trace.flagged
    return Trace(trace.mistake, trace.offered, recent, passes_due, flagged, before)
