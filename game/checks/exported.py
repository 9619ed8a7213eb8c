"""A pupil's answers in checks, for the export of their data."""

from collections.abc import Iterator
from typing import Any

from classrooms.models import Pupil


def check_answers(pupil: Pupil) -> Iterator[dict[str, Any]]:
    """Yields the pupil's answers, each with its problem from the class's check."""
    for answer in pupil.check_answers.select_related("unit_check").order_by("pk"):
        yield vars(answer) | {"problem": answer.unit_check.problems[answer.part][answer.number]}
