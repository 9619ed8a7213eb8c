"""The rules of the game as plain Python: the caller brings the random generator and the time.

A round is `deal`, then `play` until the attempt is done, then `settle`.
"""

from .attempt import Attempt, Outcome, carried, play
from .board import Board, LeftCard, RightCard, mixed_parts
from .difficulty import HIGHEST, LOWEST, Limits, Tier, level_of, tier_of
from .learner import Learner, deal, flagged, settle
from .memory import Flag, Memory, Trace, flags_in
from .mistakes import Mistake
from .scoring import MATCH_POINTS, QUESTION_POINTS, RoundResult
from .storage import dump_attempt, dump_memory, load_attempt, load_memory

__all__ = [
    "HIGHEST",
    "LOWEST",
    "MATCH_POINTS",
    "QUESTION_POINTS",
    "Attempt",
    "Board",
    "Flag",
    "Learner",
    "LeftCard",
    "Limits",
    "Memory",
    "Mistake",
    "Outcome",
    "RightCard",
    "RoundResult",
    "Tier",
    "Trace",
    "carried",
    "deal",
    "dump_attempt",
    "dump_memory",
    "flagged",
    "flags_in",
    "level_of",
    "load_attempt",
    "load_memory",
    "mixed_parts",
    "play",
    "settle",
    "tier_of",
]
