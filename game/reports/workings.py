"""The steps that a pupil has lately shown."""

from dataclasses import dataclass
from datetime import datetime

from classrooms.models import Pupil
from game.marking.working import judge_line
from game.playing.models import Move
from game.reports.work import ItemWork
from game.tasks import storage
from game.tasks.working import Line, LineKind
from game.topics.diagnosis import Mistake

LATEST = 6


@dataclass(frozen=True)
class Working:
    at: datetime
    work: ItemWork
    lines: list[Line]

    @property
    def mistakes(self) -> list[Mistake]:
        """The mistake of each wrong step that has a named one."""
        verdicts = (
            judge_line(self.work.item.problem, self.lines[:place], line.math).verdict
            for place, line in enumerate(self.lines)
            if line.kind is LineKind.WRONG
        )
        return list(dict.fromkeys(v.counted.mistake for v in verdicts if v.counted))


def latest_workings(pupil: Pupil, topic: str = "") -> list[Working]:
    """The latest problems with steps, in one topic or in all. Each has its last move's working."""
    moves = Move.objects.filter(pupil=pupil, working__isnull=False).order_by("-turn")
    found: dict[tuple[int, str], Working] = {}
    for move in (moves.filter(topic=topic) if topic else moves)[: 2 * LATEST]:
        work, lines = (
            ItemWork(move.item_data, move.response),
            storage.load_lines(move.working or []),
        )
        found.setdefault(
            (move.round_number, work.item.signature), Working(move.made_at, work, lines)
        )
    return list(found.values())[:LATEST]
