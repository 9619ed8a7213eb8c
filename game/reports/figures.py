"""Sums of play over some days, and the figures that a teacher reads from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import gcd

from django.db import models
from django.utils.translation import gettext_lazy as _

from game.models import Tally
from game.rules import LeftCard

COUNTERS = [
    field.name for field in Tally._meta.concrete_fields if field.name not in ("id", "pupil", "day")
]
LARGEST_SMALL_FACTOR = 5
# Fewer tries than this say too little for a percentage.
ENOUGH_TRIES = 5
# The game steers everyone towards 80 %, so the bands lie on either side of that.
SECURE_FROM, WEAK_BELOW = 85, 65


class Skill(models.TextChoices):
    SMALL = "small", _("Reducing by 2 to 5")
    LARGE = "large", _("Reducing by 6 or more")
    WHOLE = "whole", _("Whole numbers")
    MIXED = "mixed", _("Mixed numbers")
    TERMS = "terms", _("Maths terms")


SKILLS = list(Skill)
CARD_SKILLS = [skill for skill in Skill if skill is not Skill.TERMS]


def skill_of(card: LeftCard) -> Skill:
    factor = gcd(card.numerator, card.denominator)
    if card.numerator > card.denominator:
        return Skill.WHOLE if factor == card.denominator else Skill.MIXED
    return Skill.SMALL if factor <= LARGEST_SMALL_FACTOR else Skill.LARGE


@dataclass(frozen=True, slots=True)
class Accuracy:
    right: int
    tries: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.right / self.tries) if self.tries else None

    @property
    def band(self) -> str:
        """One of secure, fair and weak, or empty without enough tries."""
        if self.tries < ENOUGH_TRIES or (percent := self.percent) is None:
            return ""
        return "secure" if percent >= SECURE_FROM else "weak" if percent < WEAK_BELOW else "fair"


class Figures:
    """Adds up tallies, or sums of them, given as mappings with the COUNTERS."""

    def __init__(self, tallies: Iterable[Mapping[str, float]] = ()) -> None:
        tallies = list(tallies)
        sums = {name: sum(tally[name] for tally in tallies) for name in COUNTERS}
        self.rounds = int(sums["rounds"])
        self.guessed_rounds = int(sums["guessed_rounds"])
        self.matches = int(sums["matches"])
        self.difficulty = sums["difficulty_sum"] / self.rounds if self.rounds else None
        self.pace = sums["seconds"] / sums["timed_pairs"] if sums["timed_pairs"] else None
        self.skills = {
            skill: Accuracy(int(sums[f"{skill}_right"]), int(sums[f"{skill}_tries"]))
            for skill in SKILLS
        }
        cards = [self.skills[skill] for skill in CARD_SKILLS]
        self.accuracy = Accuracy(sum(a.right for a in cards), sum(a.tries for a in cards))
