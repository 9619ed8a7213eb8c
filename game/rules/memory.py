"""What the game remembers of a pupil's mistakes: which to offer next, and which to flag."""

from dataclasses import dataclass
from random import Random

from . import tuning
from .attempt import Attempt
from .difficulty import Tier
from .mistakes import Mistake, mistakes_in

PASSES_TO_CLEAR = 5


@dataclass(frozen=True, slots=True)
class Trace:
    """One mistake's past. `recent` is True for each first-try hit, oldest offer first."""

    mistake: Mistake
    offered: int = 0
    recent: tuple[bool, ...] = ()
    passes_due: int = 0
    flagged: bool = False

    @property
    def probing(self) -> bool:
        return self.passes_due > 0


# The mistakes that have been offered, the one that has waited longest first.
Memory = tuple[Trace, ...]


@dataclass(frozen=True, slots=True)
class Flag:
    mistake: Mistake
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


def next_mistakes(memory: Memory, tier: Tier, rng: Random) -> list[Mistake]:
    """The tier's mistakes in the order to offer them: those being probed, then least offered.

    Offers beyond what a flag needs don't count, and the longest wait then decides. Otherwise a
    pupil who leaves Easy after a year would not meet its three mistakes for another year.
    """
    possible = mistakes_in(tier)
    known = {trace.mistake for trace in memory}
    traces = [Trace(mistake) for mistake in possible if mistake not in known]
    rng.shuffle(traces)
    traces += [trace for trace in memory if trace.mistake in possible]
    traces.sort(key=lambda trace: -1 if trace.probing else min(trace.offered, tuning.FLAG_OFFERS))
    return [trace.mistake for trace in traces]


def remember(memory: Memory, attempt: Attempt, *, guessed: bool) -> Memory:
    """Add a finished round's offers. A guessed round is no evidence, for or against."""
    traces = {trace.mistake: trace for trace in memory}
    for mistake in filter(None, (card.mistake for card in attempt.board.rights)):
        trace = traces.pop(mistake, None) or Trace(mistake)
        hits = [move for move in attempt.moves if move.mistake is mistake]
        recent, passes_due = trace.recent, trace.passes_due
        if not guessed:
            recent = (*recent, any(hit.first_try for hit in hits))[-tuning.FLAG_OFFERS :]
            passes_due = max(0, passes_due - 1)
        if hits:
            passes_due = PASSES_TO_CLEAR
        needed = tuning.FLAG_KEPT_AT if trace.flagged and passes_due else tuning.FLAG_HITS
        flagged = sum(recent) >= needed
        traces[mistake] = Trace(mistake, trace.offered + 1, recent, passes_due, flagged)
    return tuple(traces.values())
