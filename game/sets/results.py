"""What pupils answered to a set: its table of pupils by problems, and evidence for the reports."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from classrooms.models import Pupil
from game.assignments.models import Assignment
from game.maths.numbers import Response, read_response
from game.reports.evidence import Source, Try
from game.reports.work import ItemWork
from game.sets.homework import SetCopy
from game.sets.lines import SetProblem, problems_in
from game.sets.models import SetAnswer
from game.tasks import storage
from game.tasks.working import Line
from game.topics import topics
from game.topics.diagnosis import Mistake

HARDEST = 3


@dataclass(frozen=True)
class SetWork(ItemWork):
    """One pupil's tries at one problem."""

    answer: SetAnswer

    @property
    def mistake(self) -> Mistake | None:
        key = self.answer.mistake
        return topics()[self.answer.topic].mistake(key) if key else None

    @property
    def second_try(self) -> Response | None:
        return read_response(self.answer.second_try) if self.answer.second_try else None

    @property
    def lines(self) -> list[Line]:
        return storage.load_lines(self.answer.working or [])


def _work(answer: SetAnswer) -> SetWork:
    return SetWork(answer.item_data, answer.first_try, answer)


class Column(NamedTuple):
    number: int
    problem: SetProblem
    right: int
    answered: int


class SetTable(NamedTuple):
    columns: list[Column]
    rows: list[tuple[Pupil, list[SetWork | None]]]
    has_twins: bool

    @property
    def hardest(self) -> list[Column]:
        missed = [column for column in self.columns if column.right < column.answered]
        return sorted(missed, key=lambda column: column.right / column.answered)[:HARDEST]


def table_of(assignment: Assignment, pupils: Sequence[Pupil]) -> SetTable:
    copy = SetCopy.of(assignment)
    answers = {
        (one.pupil_id, one.number): one for one in assignment.set_answers.filter(pupil__in=pupils)
    }
    columns = []
    for place, problem in enumerate(problems_in(copy.text)):
        marks = [one.right_at_once for one in answers.values() if one.number == place]
        columns.append(Column(place + 1, problem, sum(marks), len(marks)))
    rows = [
        (
            pupil,
            [
                _work(one) if (one := answers.get((pupil.pk, n))) else None
                for n in range(len(columns))
            ],
        )
        for pupil in pupils
    ]
    return SetTable(columns, rows, copy.twins)


def tries_in_sets(pupil_ids: Collection[int], since: datetime) -> Iterator[Try]:
    answers = SetAnswer.objects.filter(pupil__in=pupil_ids, answered_at__gte=since)
    for one in answers.exclude(topic="").order_by("pk"):
        yield Try(
            one.pupil_id, one.topic, Source.SET, one.answered_at, one.right_at_once, _work(one)
        )
