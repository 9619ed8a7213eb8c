"""Where a pupil stands in each topic: difficulty, medal, latest tries, and whether it lasted."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from classrooms.models import Pupil
from game.playing.ratings import difficulty_in, ratings_of
from game.reports.evidence import ClassEvidence, Evidence
from game.rules.spacing import Lasting
from game.topics import topics
from game.topics.topic import Topic


class Hold(NamedTuple):
    """What the pages say of a learnt topic, and the sign for it in a grid."""

    lasting: Lasting
    label: Any
    sign: str


HOLDS = {
    hold.lasting: hold
    for hold in (
        Hold(Lasting.LEARNT, _("Learnt"), "•"),
        Hold(Lasting.KNOWN, _("Still knows it, three weeks later"), "✓"),
        Hold(Lasting.FADED, _("Learnt, but has faded"), "↓"),
        Hold(Lasting.NOT_TRIED, _("Learnt, but not tried since"), "?"),
    )
}


@dataclass(frozen=True)
class Standing:
    topic: Topic[Any]
    evidence: Evidence
    # Both are 0 until the pupil has finished a round in the topic.
    difficulty: int = 0
    medal: int = 0
    hold: Hold | None = None

    @property
    def is_begun(self) -> bool:
        """Whether the pupil has played the topic, or answered in it outside the game."""
        return bool(self.difficulty or self.evidence.tries)


def standings_of(pupil: Pupil, evidence: ClassEvidence, today: date) -> dict[str, Standing]:
    """The pupil's standing in every topic, by key. No query if `ratings` is prefetched."""
    standings, ratings = {}, ratings_of(pupil)
    for key, topic in topics().items():
        own, rating = evidence[pupil.pk].get(key, Evidence()), ratings.get(key)
        if rating and rating.played_at:
            hold = HOLDS[rating.recall.lasting(today)] if rating.recall else None
            standings[key] = Standing(topic, own, difficulty_in(key, pupil), rating.medal, hold)
        else:
            standings[key] = Standing(topic, own)
    return standings
