"""Giving, changing and deleting assignments and groups. None of it touches a pupil's points."""

from collections import defaultdict
from collections.abc import Collection
from copy import copy
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from classrooms.models import Classroom, Pupil
from game.assignments.kinds import OfMistake, OfTopic
from game.assignments.models import Assignment, AssignmentWork, GroupMember, PupilGroup
from game.assignments.statuses import Status
from game.assignments.tables import tables_of
from game.playing.models import Rating
from game.playing.ratings import limits_of, ratings_of
from game.topics import practice, topics


class Adaptation(NamedTuple):
    """What differs for a pupil, by the fields of `AssignmentWork`. The defaults are no change."""

    own_rounds: int | None = None
    own_skills: list[str] | None = None
    own_support: bool | None = None
    excused: bool = False


@transaction.atomic
def save_assignment(*, assignment: Assignment, pupils: Collection[Pupil] = ()) -> None:
    """`pupils` are those chosen. Anyone who is left out keeps their work, should they return.

    A group's assignment also stays with those who have done it, and have since left the group.
    """
    of_group = Assignment.objects.filter(pk=assignment.pk, group=assignment.group_id)
    tables = tables_of(of_group) if assignment.group_id else []
    finishers = [row.pupil for table in tables for row in table.statuses if row.done_on]
    of_another_topic = Assignment.objects.filter(pk=assignment.pk).exclude(topic=assignment.topic)
    AssignmentWork.objects.filter(assignment__in=of_another_topic).update(own_skills=None)
    assignment.save()
    assignment.work.exclude(pupil__in=[*pupils, *finishers]).update(chosen=False)
    AssignmentWork.objects.bulk_create(
        [_new_work(assignment, pupil) for pupil in pupils],
        update_conflicts=True,
        unique_fields=["pupil", "assignment"],
        update_fields=["chosen"],
    )


def _new_work(assignment: Assignment, pupil: Pupil) -> AssignmentWork:
    work = AssignmentWork(assignment=assignment, pupil=pupil, chosen=True)
    if assignment.mistake and (rating := ratings_of(pupil).get(assignment.topic)):
        for trace in rating.learner.memory:
            if trace.mistake == assignment.mistake:
                work.hits_before, work.chances_before = sum(trace.recent), len(trace.recent)
    return work


@transaction.atomic
def give(
    *, assignment: Assignment, pupils: Collection[Pupil], also_to: Collection[Classroom]
) -> tuple[list[Assignment], list[Assignment]]:
    """Gives the assignment in its class, and a copy in each further one for its teachers to edit.

    Returns the new assignments, and those that a class already had and so didn't get twice.
    """
    new, had = [], []
    for classroom in [assignment.classroom, *also_to]:
        own = copy(assignment)
        own.classroom = classroom
        if same := _same_as(own, pupils):
            had.append(same)
        else:
            save_assignment(assignment=own, pupils=pupils)
            new.append(own)
    return new, had


def adapt(
    *,
    assignment: Assignment,
    pupils: Collection[Pupil],
    adaptation: Adaptation,
    fields: Collection[str] = Adaptation._fields,
) -> None:
    """Sets what differs for these pupils, or only these `fields` of it. Their rounds stay."""
    changes = {name: getattr(adaptation, name) for name in fields}
    AssignmentWork.objects.bulk_create(
        [AssignmentWork(assignment=assignment, pupil=pupil, **changes) for pupil in pupils],
        update_conflicts=True,
        unique_fields=["pupil", "assignment"],
        update_fields=fields,
    )


@transaction.atomic
def adapt_rest_of_plan(
    *, after: Assignment, pupils: Collection[Pupil], adaptation: Adaptation
) -> None:
    """Carries the support and the excuse to what the plan has from then on.

    The amount goes only to assignments of the same kind, as a review is shorter than a topic.
    A set has no support.
    """
    planned = after.classroom.assignments.filter(planned=True, closed=False).exclude(pk=after.pk)
    for later in planned.filter(starts_on__gte=after.starts_on or date.min):
        fields = ["excused", *["own_rounds"] * (later.kind is after.kind)]
        if not later.kind.is_fixed:
            fields.append("own_support")
        adapt(assignment=later, pupils=pupils, adaptation=adaptation, fields=fields)


@transaction.atomic
def adapt_instead(
    *, assignment: Assignment, pupils: Collection[Pupil]
) -> dict[Assignment, list[Pupil]]:
    """Adapts the class's assignment for those who still owe the topic, rather than add another.

    `assignment` is unsaved. Returns the assignments that were adapted, and for whom.
    """
    if assignment.kind_key != OfTopic.key or not assignment.rounds:
        return {}
    classroom, adapted = assignment.classroom, {}
    first_day = assignment.starts_on or classroom.school.today()
    same = Assignment.objects.filter(
        classroom=classroom, kind_key=OfTopic.key, topic=assignment.topic, whole_class=True
    )
    overlapping = same.open_on(assignment.due_on or first_day).exclude(due_on__lt=first_day)
    left = set(pupils)
    for table in tables_of(overlapping.order_by("pk")):
        rows = (row for row in table.statuses if row.pupil in left)
        if busy := [row.pupil for row in rows if _can_stand_for(row, assignment)]:
            adaptation = Adaptation(assignment.rounds, assignment.skills or None)
            fields = ["own_rounds", "own_skills"]
            adapt(assignment=table.assignment, pupils=busy, adaptation=adaptation, fields=fields)
            adapted[table.assignment] = busy
            left -= set(busy)
    return adapted


def _can_stand_for(status: Status, new: Assignment) -> bool:
    """Whether the pupil would still do what `new` asks, if what they owe were adapted to it."""
    lacks_steps = new.steps_required and not status.assignment.steps_required
    # Rounds that are already played would count as rounds of the new skills.
    played_others = status.rounds and new.skills and new.skills != status.skills
    return status.is_owed and not (lacks_steps or played_others)


def _same_as(assignment: Assignment, pupils: Collection[Pupil]) -> Assignment | None:
    """An open assignment like this in every way, which no pupil has yet played to its end."""
    fields = ["kind_key", "rounds", "medal", "whole_class", "group", "starts_on", "due_on"]
    fields += ["steps_required"]
    alike = {name: getattr(assignment, name) for name in (*fields, *assignment.kind.fields)}
    for table in tables_of(assignment.classroom.assignments.filter(closed=False, **alike)):
        same_pupils = assignment.whole_class or {row.pupil for row in table.statuses} == set(pupils)
        if same_pupils and not any(row.done_on for row in table.statuses):
            return table.assignment
    return None


def give_practice(
    *, classroom: Classroom, topic: str, mistake: str, pupils: Collection[Pupil]
) -> list[Pupil]:
    """Returns who got it, which leaves out anyone who has yet to finish the same practice.

    With no mistake, or one that no round can be dealt for, it is a few rounds of the topic.
    """
    if mistake not in (one.key for one in topics()[topic].mistakes):
        mistake = ""
    what = {"kind_key": (OfMistake if mistake else OfTopic).key, "topic": topic, "mistake": mistake}
    same = Assignment.objects.open_on(classroom.school.today()).filter(classroom=classroom, **what)
    busy = {s.pupil for table in tables_of(same) for s in table.statuses if s.is_owed}
    free = [pupil for pupil in pupils if pupil not in busy]
    by_length = defaultdict(list)
    for pupil in free:
        length = practice.FEWEST_ROUNDS
        if mistake:
            learner = ratings_of(pupil).get(topic, Rating()).learner
            length = practice.rounds_for(topics()[topic], mistake, learner, limits_of(pupil))
        by_length[length].append(pupil)
    with transaction.atomic():
        for rounds, chosen in by_length.items():
            assignment = Assignment(classroom=classroom, rounds=rounds, whole_class=False, **what)
            save_assignment(assignment=assignment, pupils=chosen)
    return free


@transaction.atomic
def delete_assignments(assignments: QuerySet[Assignment]) -> None:
    # Locked first, so that on PostgreSQL no pupil's first round adds work meanwhile.
    locked = Assignment.objects.filter(pk__in=assignments.values("pk")).order_by("pk")
    ids = list(locked.select_for_update(of=["self"]).values_list("pk", flat=True))
    Assignment.objects.filter(pk__in=ids).delete()


@transaction.atomic
def save_group(*, group: PupilGroup, pupils: Collection[Pupil]) -> None:
    """The group's assignments follow its members, until they are due or closed."""
    group.set_name(group.name)
    group.save()
    group.members.all().delete()
    GroupMember.objects.bulk_create(GroupMember(group=group, pupil=pupil) for pupil in pupils)
    today = group.classroom.school.today()
    for assignment in group.assignments.filter(closed=False).exclude(due_on__lt=today):
        save_assignment(assignment=assignment, pupils=pupils)


def members_of(group: PupilGroup) -> QuerySet[Pupil]:
    """Without those who have been removed, or moved to another class."""
    return group.classroom.pupils.active().filter(memberships__group=group)
