"""A teacher's own problems, given as homework and answered by part of the class."""

from datetime import datetime
from random import Random
from typing import Any

from django.utils.translation import gettext as _

from classrooms.models import Classroom, Staff
from config.operations.demo.assignments import Cast
from config.operations.demo.lessons import play_lesson
from game.assignments.assigning import save_assignment
from game.marking.causes import causes_in
from game.models import Assignment, ProblemSet
from game.rules import Attempt
from game.sets import homework
from game.simulation.pupils import Choice, SimulatedPupil
from game.topics.rounds import Reply

ANSWERING, MISSES = 8, 0.3


class SetMind(SimulatedPupil):
    """Makes a problem's most typical mistake now and then, and then gets it right."""

    def choose(self, attempt: Attempt[Any], rng: Random) -> Choice:
        index, item = attempt.open[0], attempt.item
        wrong = [c.result for c in causes_in(item.problem) if not c.rank and c.mistake.frequency]
        misses = rng.random() < MISSES and all(move.item != index for move in attempt.moves)
        return Choice(Reply(index, wrong[0] if misses and wrong else item.answer), 2 * self.pace)


def add_problem_set(
    classroom: Classroom, teacher: Staff, cast: Cast, *, start: datetime, rng: Random
) -> None:
    text = _(
        "1/2 + 1/3\n2/3 = ?/9\n3/7 ? 4/9\nWrite 3/4 as a decimal\n"
        "Sam has 30 kr, and spends 2/5 of it. How much is that?\n2/5 of 30 = kr"
    )
    problem_set = ProblemSet(school=classroom.school, teacher=teacher, text=text, shared=True)
    problem_set.set_name(_("Sample problems from the textbook"))
    problem_set.save()
    assignment = Assignment(classroom=classroom, whole_class=False, created_at=start)
    homework.copy_set_into(assignment, problem_set, twins=False)
    save_assignment(assignment=assignment, pupils=[pupil for pupil, _mind in cast[:ANSWERING]])
    for pupil, mind in cast[:ANSWERING]:
        own = SetMind(mind.skill, mind.pace)
        play_lesson(pupil=pupil, mind=own, start=start, rounds=1, rng=rng, assignment=assignment)
