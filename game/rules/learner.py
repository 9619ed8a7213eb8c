"""What the game knows of a pupil, and how a round changes it."""

from dataclasses import dataclass, replace
from random import Random

from . import tuning
from .attempt import Attempt
from .dealing import deal_board
from .difficulty import Limits, pairs_at, tier_of, work_at
from .memory import Flag, Memory, flags_in, next_mistakes, remember
from .scoring import GOOD_SHARE, RoundResult, score_round

BASELINE_WEIGHT = 0.75
LONGEST_IN_BASELINES = 2


@dataclass(frozen=True, slots=True)
class Learner:
    """`baseline` and `target` are seconds for a board of this `difficulty` and `support`."""

    score: float = 1.0
    baseline: float = tuning.FIRST_BASELINE
    target: float = tuning.FIRST_BASELINE * tuning.TARGET_SLACK
    streak: int = 0
    support: bool = False
    memory: Memory = ()

    @property
    def difficulty(self) -> int:
        return int(self.score)


def flagged(learner: Learner) -> list[Flag]:
    return flags_in(learner.memory)


def deal(learner: Learner, limits: Limits, rng: Random, now: float) -> tuple[Learner, Attempt]:
    """Start a round, after applying whatever the teacher has changed since the last one."""
    if limits.bound(learner.score) != learner.score or limits.support != learner.support:
        learner = _moved(learner, learner.score, limits)
    wanted = next_mistakes(learner.memory, tier_of(learner.difficulty), rng)
    board = deal_board(learner.difficulty, learner.support, wanted, rng)
    return learner, Attempt(board, learner.target, dealt_at=now, moved_at=now)


def settle(learner: Learner, attempt: Attempt, limits: Limits) -> tuple[Learner, RoundResult]:
    """End a finished round. `learner` is the one that `deal` returned with it."""
    result = score_round(attempt)
    baseline = learner.baseline
    if result.seconds is not None and not result.guessed:
        counted = min(result.seconds, LONGEST_IN_BASELINES * baseline)
        baseline = BASELINE_WEIGHT * baseline + (1 - BASELINE_WEIGHT) * counted
    learner = replace(
        learner,
        baseline=baseline,
        streak=learner.streak + 1 if result.good else 0,
        memory=remember(learner.memory, attempt, guessed=result.guessed),
    )
    step = difficulty_step(result.accuracy, on_time=result.on_time, streak=learner.streak)
    # Rounded, or steps that add up to 2 could leave a pupil at 1.9999999.
    return _moved(learner, round(learner.score + step, 6), limits), result


def difficulty_step(accuracy: float, *, on_time: bool, streak: int) -> float:
    step = tuning.STEP_GAIN * (accuracy - tuning.STEP_PIVOT)
    if accuracy >= GOOD_SHARE:
        step += tuning.STEP_FOR_SPEED if on_time else 0
        step += tuning.STEP_PER_STREAK * min(streak - 1, tuning.STEP_STREAK_CAP)
    return max(-tuning.STEP_CAP, min(step, tuning.STEP_CAP))


def _moved(learner: Learner, score: float, limits: Limits) -> Learner:
    """The learner at a new score, with baseline and target fitted to its boards."""
    score = limits.bound(score)
    growth = work_at(int(score), limits.support) / work_at(learner.difficulty, learner.support)
    baseline = learner.baseline * growth
    tightening = tuning.TARGET_TIGHTENING * min(learner.streak, tuning.TARGET_STREAK_CAP)
    target = max(
        baseline * (tuning.TARGET_SLACK - tightening),
        tuning.TARGET_FLOOR_PER_PAIR * pairs_at(int(score), limits.support),
    )
    return replace(learner, score=score, baseline=baseline, target=target, support=limits.support)
