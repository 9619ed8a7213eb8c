"""Adding a round or an answer to the day's tally, in one query."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime

from django.db import connection

from classrooms.models import Pupil
from game.models import Tally
from game.reports.figures import COUNTERS, Skill, skill_of
from game.rules import Attempt, RoundResult

# The ORM's upsert can overwrite a column but not add to it. This SQL suits both databases.
_TABLE = Tally._meta.db_table
_ADD = (
    f"INSERT INTO {_TABLE} (pupil_id, day, {', '.join(COUNTERS)})"
    f" VALUES (%s, %s{', %s' * len(COUNTERS)}) ON CONFLICT (pupil_id, day) DO UPDATE SET "
    + ", ".join(f"{name} = {_TABLE}.{name} + excluded.{name}" for name in COUNTERS)
)


def tally_round(*, pupil: Pupil, attempt: Attempt, result: RoundResult, now: datetime) -> None:
    counts = Counter(
        rounds=1,
        guessed_rounds=int(result.guessed),
        matches=result.matches,
        difficulty_sum=attempt.board.difficulty,
    )
    timing = {}
    if not result.guessed:
        for move in attempt.moves:
            if move.first_try:
                skill = skill_of(move.left)
                counts.update({f"{skill}_tries": 1, f"{skill}_right": int(move.correct)})
        if result.seconds is not None:
            timing = {"timed_pairs": result.pairs, "seconds": result.seconds}
    _add(pupil, now, {**counts, **timing})


def tally_answer(*, pupil: Pupil, correct: bool, now: datetime) -> None:
    _add(pupil, now, {f"{Skill.TERMS}_tries": 1, f"{Skill.TERMS}_right": int(correct)})


def _add(pupil: Pupil, now: datetime, counts: Mapping[str, float]) -> None:
    day = connection.ops.adapt_datefield_value(pupil.classroom.school.today(now))
    with connection.cursor() as cursor:
        cursor.execute(_ADD, [pupil.pk, day, *(counts.get(name, 0) for name in COUNTERS)])
