"""Friendly names for a leaderboard that hides the real ones."""

from django.utils.translation import override, pgettext_lazy

from classrooms.aliases import ALIAS_COUNT, alias_numbers
from classrooms.models import Classroom

# Whole phrases, since the adjective agrees with the animal in Danish and Swedish.
# Pupils store their place in this list, so its order and length stay.
ALIASES = [
    pgettext_lazy("alias", "Brave Badger"),
    pgettext_lazy("alias", "Calm Koala"),
    pgettext_lazy("alias", "Clever Fox"),
    pgettext_lazy("alias", "Cosy Hedgehog"),
    pgettext_lazy("alias", "Curious Cat"),
    pgettext_lazy("alias", "Dancing Crane"),
    pgettext_lazy("alias", "Daring Falcon"),
    pgettext_lazy("alias", "Eager Beaver"),
    pgettext_lazy("alias", "Friendly Dolphin"),
    pgettext_lazy("alias", "Gentle Giraffe"),
    pgettext_lazy("alias", "Golden Eagle"),
    pgettext_lazy("alias", "Happy Otter"),
    pgettext_lazy("alias", "Jolly Penguin"),
    pgettext_lazy("alias", "Jumping Kangaroo"),
    pgettext_lazy("alias", "Kind Panda"),
    pgettext_lazy("alias", "Lively Squirrel"),
    pgettext_lazy("alias", "Lucky Ladybird"),
    pgettext_lazy("alias", "Merry Moose"),
    pgettext_lazy("alias", "Mighty Bear"),
    pgettext_lazy("alias", "Nimble Lynx"),
    pgettext_lazy("alias", "Playful Seal"),
    pgettext_lazy("alias", "Proud Lion"),
    pgettext_lazy("alias", "Quick Hare"),
    pgettext_lazy("alias", "Shiny Starfish"),
    pgettext_lazy("alias", "Singing Whale"),
    pgettext_lazy("alias", "Smiling Alpaca"),
    pgettext_lazy("alias", "Sparkling Dragon"),
    pgettext_lazy("alias", "Striped Zebra"),
    pgettext_lazy("alias", "Strong Tiger"),
    pgettext_lazy("alias", "Sunny Flamingo"),
    pgettext_lazy("alias", "Swift Swallow"),
    pgettext_lazy("alias", "Wise Owl"),
]


def aliases_of(classroom: Classroom) -> dict[int, str]:
    """Each pupil's alias, by pupil id.

    It is in the class's language for every reader, like a name.
    """
    numbers = alias_numbers(classroom)
    with override(classroom.language):
        return {pk: _alias(*divmod(number, ALIAS_COUNT)) for pk, number in numbers.items()}


def _alias(lap: int, place: int) -> str:
    return f"{ALIASES[place]} {lap + 1}" if lap else str(ALIASES[place])
