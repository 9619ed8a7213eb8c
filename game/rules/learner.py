"""What the game knows of a pupil in one topic, and how a round changes it."""

from dataclasses import dataclass, replace
from typing import Any

from . import tuning
from .attempt import Attempt
from .deal import Deal, ItemT
from .difficulty import Limits, slowdown_at
from .memory import Memory, remember
from .scoring import GOOD_SHARE, RoundResult, score_round

BASELINE_WEIGHT = 0.75
LONGEST_IN_BASELINES = 2
ROUNDS_KEPT_APART = 2


@dataclass(frozen=True, slots=True)
class Learner:
    """A pupil's state in one topic. `baseline` and `target` are seconds for this much `work`."""

    score: float = 1.0
    baseline: float = tuning.FIRST_BASELINE
    target: float = tuning.FIRST_BASELINE * tuning.TARGET_SLACK
    work: float = tuning.FIRST_WORK
    streak: int = 0
    memory: Memory = ()
    # The signatures of the latest rounds' items, which the next round leaves out.
    recent: tuple[tuple[str, ...], ...] = ()

    @property
    def difficulty(self) -> int:
        return int(self.score)


def begin(learner: Learner, deal: Deal[ItemT], now: float) -> tuple[Learner, Attempt[ItemT]]:
    """Starts a round. The baseline is scaled to its work, so moving up never costs the bonus."""
    work = sum(deal.work) * slowdown_at(deal.difficulty)
    baseline = learner.baseline * (work / learner.work)
    signatures = tuple(item.signature for item in deal.items)
    learner = replace(
        learner,
        baseline=baseline,
        target=_target(baseline, learner.streak, deal),
        work=work,
        recent=(*learner.recent, signatures)[-ROUNDS_KEPT_APART:],
    )
    return learner, Attempt(deal, learner.target, dealt_at=now, moved_at=now)


def settle(learner: Learner, attempt: Attempt[Any], limits: Limits) -> tuple[Learner, RoundResult]:
    """Scores a finished round, and returns the updated learner with the result.

    `learner` is the one that `begin` returned with the attempt.
    """
    result = score_round(attempt)
    baseline = learner.baseline
    if result.seconds is not None and not result.guessed:
        counted = min(result.seconds, LONGEST_IN_BASELINES * baseline)
        baseline = BASELINE_WEIGHT * baseline + (1 - BASELINE_WEIGHT) * counted
    streak = learner.streak + 1 if result.good else 0
    step = difficulty_step(result.accuracy, on_time=result.on_time, streak=streak)
    learner = replace(
        learner,
        # Rounded, or steps that add up to 2 could leave a pupil at 1.9999999.
        score=limits.bound(round(learner.score + step, 6)),
        baseline=baseline,
        target=_target(baseline, streak, attempt.deal),
        streak=streak,
        memory=remember(learner.memory, attempt, guessed=result.guessed),
    )
    return learner, result


def difficulty_step(accuracy: float, *, on_time: bool, streak: int) -> float:
    step = tuning.STEP_GAIN * (accuracy - tuning.STEP_PIVOT)
    if accuracy >= GOOD_SHARE:
        step += tuning.STEP_FOR_SPEED if on_time else 0
        step += tuning.STEP_PER_STREAK * min(streak - 1, tuning.STEP_STREAK_CAP)
    return max(-tuning.STEP_CAP, min(step, tuning.STEP_CAP))


def _target(baseline: float, streak: int, deal: Deal[Any]) -> float:
    tightening = tuning.TARGET_TIGHTENING * min(streak, tuning.TARGET_STREAK_CAP)
    floor = tuning.TARGET_FLOOR_PER_ITEM * len(deal.items)
    return max(baseline * (tuning.TARGET_SLACK - tightening), floor)
