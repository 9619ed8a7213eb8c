"""Whether practising a mistake tells the pupil who has dropped it from the one who hasn't."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from random import Random
from typing import Any

from game.rules import HIGHEST, LOWEST, Learner, Limits, flags_in
from game.topics import practice
from game.topics.topic import Topic

from .lessons import always, rounds
from .pupils import SimulatedPupil
from .targets import HONEST, ROUNDS_TO_FLAG, Figure

# A run is one yes or no, so a share needs more runs than a mean of rounds does.
RUNS_PER_RUN = 2


def practice_figures(topic: Topic[Any], runs: int, seed: int) -> Iterator[Figure]:
    """Measures how often practice clears the flag of a dropped mistake, and keeps a held one's.

    For each mistake, pupils play until they are flagged, and then practise it in both ways.
    """
    rng, runs = Random(seed), runs * RUNS_PER_RUN
    for mistake in (mistake.key for mistake in topic.mistakes):
        cleared = kept = 0
        for pupil, learner in islice(_flagged_pupils(topic, mistake, rng), runs):
            cleared += not _stays_flagged(topic, mistake, replace(pupil, mistake=""), learner, rng)
            kept += _stays_flagged(topic, mistake, pupil, learner, rng)
        yield Figure(f"Drops {mistake}", "% cleared by practice", 100 * cleared / runs, lowest=90)
        yield Figure(f"Keeps {mistake}", "% flagged after practice", 100 * kept / runs, lowest=90)


def _is_flagged(learner: Learner, mistake: str) -> bool:
    return any(flag.mistake == mistake for flag in flags_in(learner.memory))


def _flagged_pupils(
    topic: Topic[Any], mistake: str, rng: Random
) -> Iterator[tuple[SimulatedPupil, Learner]]:
    """Yields pupils without end, each with their learner once the mistake is flagged.

    Each has a skill at which the mistake can show, and starts at that level.
    """
    skills = [d for d in range(LOWEST, HIGHEST + 1) if practice.can_show(topic, mistake, d, False)]
    able = [pupil for pupil in HONEST if pupil.skill in skills] or [SimulatedPupil(skills[0], 5)]
    for pupil in cycle(replace(pupil, mistake=mistake) for pupil in able):
        lesson = rounds(topic, always(pupil), rng, learner=Learner(score=pupil.skill))
        for played in islice(lesson, ROUNDS_TO_FLAG):
            if _is_flagged(played.learner, mistake):
                yield pupil, played.learner
                break


def _stays_flagged(
    topic: Topic[Any], mistake: str, pupil: SimulatedPupil, learner: Learner, rng: Random
) -> bool:
    deal = partial(practice.deal, mistake=mistake)
    length = practice.rounds_for(topic, mistake, learner, Limits())
    played = rounds(topic, always(pupil), rng, learner=learner, deal=deal)
    *_, last = islice((one for one in played if not one.result.guessed), length)
    return _is_flagged(last.learner, mistake)
