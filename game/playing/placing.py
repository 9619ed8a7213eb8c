"""Where a pupil starts a topic that is new to them."""

from collections.abc import Iterable

from game import rules
from game.playing import features
from game.playing.models import Rating
from game.rules import placing
from game.topics import FIRST, topics


def learner_of(rating: Rating) -> rules.Learner:
    """The rating's learner. In a topic not begun, it starts from what the pupil has shown."""
    if rating.pk or rating.topic == FIRST:
        return rating.learner
    pupil, key = rating.pupil, rating.topic
    answers = [answer for source in features.ANSWER_SOURCES for answer in source(pupil, key)]
    foundations = Rating.objects.filter(pupil=pupil, topic__in=topics()[key].builds_on)
    level = level_in_new_topic(key, foundations, answers)
    return rules.Learner(score=level.score, doubt=level.doubt)


def level_in_new_topic(
    key: str, ratings: Iterable[Rating], answers: Iterable[placing.Try]
) -> placing.Level:
    """Where a pupil with these ratings, and these answers in the topic, starts it."""
    if key == FIRST:
        return placing.Level()
    known = [one for one in ratings if one.played_at and one.topic in topics()[key].builds_on]
    return placing.starting_level(
        [placing.Level(one.difficulty_score, one.doubt) for one in known], answers
    )
