"""Which topics a pupil may play, and their rating and difficulty in each."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from classrooms.models import Classroom, Pupil
from game import rules
from game.playing.models import ClosedTopic, Rating
from game.topics import FIRST, topics
from game.topics.topic import Topic


def limits_of(pupil: Pupil) -> rules.Limits:
    """The teacher's settings for the pupil. `.of(topic)` gives those that hold in one topic."""
    keys = pupil.topic_bounds | pupil.classroom.topic_bounds
    by_topic = tuple((key, *pupil.bounds_in(key)) for key in keys)
    return rules.Limits(*pupil.difficulty_bounds, support=pupil.support, by_topic=by_topic)


def ratings_of(pupil: Pupil) -> dict[str, Rating]:
    """The pupil's ratings by topic, for those begun.

    No query after `prefetch_related("ratings")`.
    """
    return {rating.topic: rating for rating in pupil.ratings.all()}


def ratings_in(keys: Collection[str], pupil: Pupil) -> dict[str, Rating]:
    """Reads the pupil's ratings in these topics afresh. A topic not begun gets an unsaved one."""
    rows = Rating._base_manager.filter(pupil=pupil.pk, topic__in=keys)
    stored = {row.topic: row for row in rows}
    return {key: stored.get(key) or Rating(pupil=pupil, topic=key) for key in keys}


def difficulty_in(topic: str, pupil: Pupil) -> int:
    """The difficulty of the pupil's next round in the topic, within the teacher's latest bounds."""
    rating = ratings_of(pupil).get(topic)
    return int(
        limits_of(pupil).of(topic).bound(rating.difficulty_score if rating else rules.LOWEST)
    )


def open_topics(classroom: Classroom) -> dict[str, Topic[Any]]:
    """The class's open topics by key. If every topic is closed, reducing stays open."""
    closed = set(classroom.closed_topics.values_list("topic", flat=True))
    still_open = {key: topic for key, topic in topics().items() if key not in closed}
    return still_open or {FIRST: topics()[FIRST]}


def topics_for(pupil: Pupil) -> dict[str, Topic[Any]]:
    """The topics that the pupil may play: the open ones, or all for a teacher trying the game."""
    return topics() if pupil.tried_by_id else open_topics(pupil.classroom)


@transaction.atomic
def set_open_topics(*, classroom: Classroom, keys: Collection[str]) -> None:
    classroom.closed_topics.all().delete()
    closed = [ClosedTopic(classroom=classroom, topic=key) for key in topics() if key not in keys]
    ClosedTopic.objects.bulk_create(closed, ignore_conflicts=True)
