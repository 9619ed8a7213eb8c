"""Adding a round or an answer to the day's tallies. Call these in the turn's transaction."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from classrooms.models import Pupil
from game.playing.models import Tally
from game.rules import Attempt, RoundResult
from game.topics import topics


def tally_round(*, pupil: Pupil, attempt: Attempt[Any], result: RoundResult, now: datetime) -> None:
    deal = attempt.deal
    by_skill: dict[tuple[str, str], Any] = defaultdict(Counter)
    by_skill[deal.topic, ""].update(
        rounds=1,
        guessed_rounds=int(result.guessed),
        matches=result.matches,
        difficulty_sum=deal.difficulty,
    )
    if not result.guessed:
        for move in attempt.moves:
            if move.first_try and (item := deal.items[move.item]).topic:
                skill = topics()[item.topic].skill(item)
                by_skill[item.topic, skill].update(tries=1, right=int(move.correct))
        if not result.timed_out:
            by_skill[deal.topic, ""].update(timed_items=result.item_count, seconds=result.seconds)
    _add(pupil, now, by_skill)


def tally_answer(*, pupil: Pupil, correct: bool, now: datetime) -> None:
    _add(pupil, now, {("", Tally.TERMS): {"tries": 1, "right": int(correct)}})


def _add(
    pupil: Pupil, now: datetime, by_skill: Mapping[tuple[str, str], Mapping[str, float]]
) -> None:
    """Adds the counts, by topic and skill, to the pupil's tallies for the day.

    Reading and then writing is safe, as only one of a pupil's turns can commit at a time.
    """
    where = {"pupil": pupil, "day": pupil.classroom.school.today(now)}
    today = Tally._base_manager.filter(**where, topic__in={topic for topic, _skill in by_skill})
    stored = {(row["topic"], row["skill"]): row for row in today.values()}
    rows = []
    for (topic, skill), counts in by_skill.items():
        before: Any = stored.get((topic, skill), {})
        sums = {name: before.get(name, 0) + counts.get(name, 0) for name in Tally.COUNTERS}
        rows.append(Tally(**where, topic=topic, skill=skill, **sums))
    key = [*where, "topic", "skill"]
    Tally._base_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=key, update_fields=Tally.COUNTERS
    )
