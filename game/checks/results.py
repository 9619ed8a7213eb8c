"""The two parts of a check side by side: by pupil, by topic and by problem."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, Q

from classrooms.models import Pupil
from game.checks.models import CheckAnswer, Part, UnitCheck
from game.checks.twins import HARDEST
from game.maths.numbers import read_response
from game.topics.diagnosis import Mistake
from game.topics.exercises import Exercise
from game.topics.topic import Topic


@dataclass(frozen=True)
class CheckScore:
    """How many problems one or more pupils answered, and got right, in one part of a check."""

    right: int
    answered: int
    total: int

    @property
    def finished(self) -> bool:
        return 0 < self.answered == self.total

    @property
    def percent(self) -> int:
        return round(100 * self.right / self.total)


class Scores(NamedTuple):
    before: CheckScore
    after: CheckScore

    @property
    def change(self) -> int | None:
        """The gain in right answers from the first part to the second. None until both are done."""
        both = self.before.finished and self.after.finished
        return self.after.right - self.before.right if both else None


def latest_scores(pupils: Sequence[Pupil]) -> dict[int, Scores]:
    """By pupil id, the scores in the latest check of which the pupil finished both parts.

    For a pupil without one, it is the latest of which they finished either.
    """
    answers = CheckAnswer.objects.filter(pupil__in=[pupil.pk for pupil in pupils])
    # With the school's scope a second time, SQLite goes through all of the school's checks.
    checks = UnitCheck._base_manager.filter(pk__in=answers.values("unit_check"))
    sizes = {check.pk: check.size for check in checks}
    sums = answers.values_list("unit_check", "pupil", "part").annotate(
        right=Count("pk", filter=Q(correct=True)), answered=Count("pk")
    )
    finished = {
        (check_id, pupil_id, part): CheckScore(right, answered, answered)
        for check_id, pupil_id, part, right, answered in sums
        if answered == sizes.get(check_id)
    }
    latest: dict[int, Scores] = {}
    for check_id, pupil_id, _part in sorted(finished):
        untaken = CheckScore(0, 0, sizes[check_id])
        scores = Scores(
            *(finished.get((check_id, pupil_id, part), untaken) for part in Part.values)
        )
        if scores.change is not None or latest.get(pupil_id, scores).change is None:
            latest[pupil_id] = scores
    return latest


class TopicGroup(NamedTuple):
    """The pupils who had less than half of a topic's problems right, without the closing ones."""

    topic: Topic[Any]
    pupils: list[Pupil]


class PupilLine(NamedTuple):
    pupil: Pupil
    scores: Scores
    by_topic: list[Scores]


class ProblemResult(NamedTuple):
    problem: Exercise
    score: CheckScore
    # Each with the number of pupils who made it.
    mistakes: list[tuple[Mistake, int]]


class Results:
    """A class's results in both parts of a check, read in one query.

    The class's figures cover the pupils who finished both parts, so that an absence can't look
    like progress. Until someone has, they cover those who finished each part.
    """

    def __init__(self, check: UnitCheck, pupils: Sequence[Pupil]) -> None:
        self.problems = {
            part: list(map(Exercise.load, check.problems[part])) for part in Part.values
        }
        self.size = len(self.problems[Part.BEFORE])
        self._answers: dict[tuple[int, str], dict[int, tuple[bool, str]]] = defaultdict(dict)
        answers = CheckAnswer.objects.filter(unit_check=check, pupil__in=[p.pk for p in pupils])
        rows = answers.values_list("pupil", "part", "number", "correct", "response")
        for pupil_id, part, number, correct, response in rows:
            self._answers[pupil_id, part][number] = correct, response
        self.pupils = pupils
        self.finished = {
            part: {p.pk for p in pupils if len(self._answers[p.pk, part]) == self.size}
            for part in Part.values
        }
        self.in_both = set.intersection(*self.finished.values())
        self._counted = {part: self.in_both or ids for part, ids in self.finished.items()}
        self.numbers: dict[Topic[Any], list[int]] = defaultdict(list)
        for number, problem in sorted(
            enumerate(self.problems[Part.BEFORE]), key=lambda pair: pair[1].topic.place
        ):
            self.numbers[problem.topic].append(number)

    @property
    def topics(self) -> list[Topic[Any]]:
        return list(self.numbers)

    @property
    def turnout(self) -> list[tuple[str, Any, int]]:
        """Each part's key and label, and how many pupils have finished it."""
        return [(part, label, len(self.finished[part])) for part, label in Part.choices]

    @property
    def without_first(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.pk not in self.finished[Part.BEFORE]]

    @property
    def by_pupil(self) -> list[PupilLine]:
        def scores(pupil: Pupil, numbers: Sequence[int]) -> Scores:
            return Scores(*(self._score(part, [pupil.pk], numbers) for part in Part.values))

        return [
            PupilLine(p, scores(p, range(self.size)), [scores(p, n) for n in self.numbers.values()])
            for p in self.pupils
        ]

    def sorted_by(self, sort: str) -> list[PupilLine]:
        """`by_pupil` by a part, "change", a topic's key or "name". A minus puts the highest first.

        A topic goes by the `latest_part`. Pupils without the figure come last either way.
        """
        lines, column = self.by_pupil, sort.removeprefix("-")
        keys = [topic.key for topic in self.topics]
        if column not in (*Part.values, "change", *keys):
            return lines[::-1] if sort != column else lines

        def figure(line: PupilLine) -> int | None:
            if column == "change":
                return line.scores.change
            scores = line.by_topic[keys.index(column)] if column in keys else line.scores
            score = getattr(scores, self.latest_part if column in keys else column)
            return score.right if score.finished else None

        sign = 1 if sort == column else -1
        return sorted(lines, key=lambda line: (figure(line) is None, sign * (figure(line) or 0)))

    @cached_property
    def latest_part(self) -> Part:
        """The second part once most of those who took the first have finished it."""
        before, after = (len(self.finished[part]) for part in Part.values)
        return Part.AFTER if 2 * after > before else Part.BEFORE

    @property
    def by_topic(self) -> list[tuple[TopicGroup, Scores]]:
        """Each topic's scores, with those who found it hard in the `latest_part`."""

        def found_hard(pupil: Pupil, numbers: Sequence[int]) -> bool:
            usual = [n for n in numbers if self.problems[Part.BEFORE][n].difficulty <= HARDEST]
            score = self._score(self.latest_part, [pupil.pk], usual)
            return score.finished and 2 * score.right < score.total

        return [
            (TopicGroup(topic, [p for p in self.pupils if found_hard(p, ns)]), self._of_class(ns))
            for topic, ns in self.numbers.items()
        ]

    @property
    def total(self) -> Scores:
        return self._of_class(range(self.size))

    @property
    def by_problem(self) -> list[list[ProblemResult]]:
        return [[self._of_problem(part, n) for part in Part.values] for n in range(self.size)]

    def _score(self, part: str, pupil_ids: Collection[int], numbers: Sequence[int]) -> CheckScore:
        sheets = [self._answers[pupil_id, part] for pupil_id in pupil_ids]
        marks = [sheet[number][0] for sheet in sheets for number in numbers if number in sheet]
        return CheckScore(sum(marks), len(marks), len(sheets) * len(numbers))

    def _of_class(self, numbers: Sequence[int]) -> Scores:
        return Scores(*(self._score(part, ids, numbers) for part, ids in self._counted.items()))

    def _of_problem(self, part: str, number: int) -> ProblemResult:
        problem, counted = self.problems[part][number], self._counted[part]
        given = (self._answers[pupil_id, part][number] for pupil_id in sorted(counted))
        named = (
            problem.mistake_in(read_response(text)) for right, text in given if text and not right
        )
        mistakes = Counter(filter(None, named)).most_common()
        return ProblemResult(problem, self._score(part, counted, [number]), mistakes)
