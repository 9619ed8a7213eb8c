"""What a pupil's checks tell of where to start them in a topic."""

from collections.abc import Iterable

from classrooms.models import Pupil
from game.checks.models import CheckAnswer
from game.rules.placing import Try

# The first and second part of the latest check have at most so many answers in a topic.
LATEST = 4


def answers_in(pupil: Pupil, topic: str) -> list[Try]:
    """The pupil's latest answers to checks in the topic, the oldest first."""
    return latest_in(topic, pupil.check_answers.select_related("unit_check"))


def latest_in(topic: str, answers: Iterable[CheckAnswer]) -> list[Try]:
    tries = []
    for answer in sorted(answers, key=lambda answer: answer.pk):
        problem = answer.unit_check.problems[answer.part][answer.number]
        if problem["item"]["topic"] == topic:
            tries.append(Try(problem["difficulty"], answer.correct))
    return tries[-LATEST:]
