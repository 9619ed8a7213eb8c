"""A set as an assignment: its rounds, and the answers that they leave.

The assignment holds a copy of the set. So a set can be edited, unshared or deleted, and a plan
given to another class, without changing what any pupil was asked.
"""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from math import ceil
from random import Random
from typing import Any, Self

from django.db import transaction

from game.assignments.kinds import Kind
from game.assignments.models import Assignment
from game.assignments.statuses import Status
from game.marking import Refused
from game.marking.written import main_topic
from game.playing.features import EndedRound, NextRound
from game.playing.models import Progress
from game.playing.turns import Turn
from game.rules import LOWEST, Deal
from game.sets.lines import SetProblem, problems_in
from game.sets.models import ProblemSet, SetAnswer
from game.tasks import storage

LONGEST_ROUND = 6


@dataclass(frozen=True)
class SetCopy:
    """What `Assignment.problem_set` holds."""

    source: int
    name: str
    text: str
    twins: bool = False

    @classmethod
    def of(cls, assignment: Assignment) -> Self:
        return cls(**assignment.problem_set)

    @property
    def rounds(self) -> list[list[SetProblem]]:
        """The problems in their order, shared evenly between as few rounds as will hold them."""
        problems = problems_in(self.text)
        count = ceil(len(problems) / LONGEST_ROUND)
        return [
            problems[n * len(problems) // count : (n + 1) * len(problems) // count]
            for n in range(count)
        ]


def copy_set_into(assignment: Assignment, problem_set: ProblemSet, *, twins: bool) -> None:
    """Makes the assignment one of the set as it is now, without saving it."""
    copy = SetCopy(problem_set.pk, problem_set.name, problem_set.text, twins)
    assignment.kind_key, assignment.problem_set = OfSet.key, asdict(copy)
    assignment.rounds = len(copy.rounds)


@transaction.atomic
def update_unstarted(problem_set: ProblemSet) -> None:
    """Carries a change to the assignments of the teacher's classes that no pupil has begun."""
    if not problem_set.teacher:
        return
    given = Assignment.objects.visible_to(problem_set.teacher).filter(
        problem_set__source=problem_set.pk, closed=False, set_answers=None
    )
    for assignment in given:
        # The notes are the open round's, while `assignment_id` is for the round after it.
        in_play = Progress.objects.filter(
            pupil__classroom=assignment.classroom_id, notes_data__assignment_id=assignment.pk
        )
        if not (in_play.exists() or assignment.work.filter(tries__gt=0).exists()):
            copy_set_into(assignment, problem_set, twins=SetCopy.of(assignment).twins)
            assignment.save(update_fields=["problem_set", "rounds"])


class OfSet(Kind):
    key = "set"
    fields = ("problem_set",)
    is_fixed = True

    def name(self, assignment: Assignment) -> str:
        return SetCopy.of(assignment).name

    def details(self, assignment: Assignment) -> str:
        return ""

    def next_round(self, status: Status, turn: Turn, rng: Random) -> NextRound:
        copy = SetCopy.of(status.assignment)
        rounds = copy.rounds
        problems, first = rounds[status.rounds], sum(map(len, rounds[: status.rounds]))
        if copy.twins:
            problems = [_twin_or_same(problem, rng) for problem in problems]
        size = len(problems)
        items = tuple(replace(problem.item, place=first + n) for n, problem in enumerate(problems))
        deal = Deal(items, (LOWEST,) * size, ((),) * size, (1.0,) * size)
        return NextRound(turn.progress.topic, deal=deal)


def _twin_or_same(problem: SetProblem, rng: Random) -> SetProblem:
    with suppress(Refused):
        return problem.twin(rng)
    return problem


def keep_answers(turn: Turn, ended: EndedRound) -> dict[str, Any]:
    """Stores the answers of a round of a set, unless its assignment has been deleted meanwhile."""
    attempt = ended.attempt
    if attempt.deal.topics or not Assignment.objects.filter(pk=ended.assignment_id).exists():
        return {}
    answers = []
    for index, item in enumerate(attempt.deal.items):
        first, *again = (move for move in attempt.moves if move.item == index)
        topic, _space, mistake = first.mistake.partition(" ")
        answers.append(
            SetAnswer(
                assignment_id=ended.assignment_id,
                pupil=turn.pupil,
                number=item.place,
                item_data=storage.dump_item(item),
                first_try=first.response,
                second_try=again[0].response if again else "",
                working=turn.progress.notes.set_workings.get(str(index)),
                right_at_once=first.correct,
                solved=index in attempt.solved,
                topic=topic or main_topic(item.problem),
                mistake=mistake,
                answered_at=turn.now,
            )
        )
    SetAnswer.objects.bulk_create(answers, ignore_conflicts=True)
    return {}
