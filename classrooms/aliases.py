"""Which alias each pupil has. A pupil keeps theirs whoever joins or leaves the class.

An alias is a number here. `leaderboard.aliases` puts it into words.
"""

from collections.abc import Collection, Iterable, Mapping

from django.utils.crypto import salted_hmac

from classrooms.models import Classroom, Pupil

# How many there are in words. A larger class goes through them again, with a number added.
ALIAS_COUNT = 32


def alias_numbers(classroom: Classroom) -> dict[int, int]:
    """Each pupil's alias number by id. Removed pupils are included, to keep theirs if restored."""
    pupils = classroom.pupils.filter(tried_by=None).order_by("pk")
    return _made_distinct(dict(pupils.values_list("pk", "alias")))


def store_aliases(classes: Iterable[Classroom], *, moved_in: Collection[int] = ()) -> None:
    """Stores a distinct alias for each pupil, in those of the classes that use aliases.

    Call it when pupils have joined. A pupil in `moved_in` gets a new alias if theirs is taken.
    """
    for classroom in {classroom for classroom in classes if classroom.use_aliases}:
        rows = classroom.pupils.filter(tried_by=None).values_list("pk", "alias")
        stored = dict(sorted(rows, key=lambda row: (row[0] in moved_in, row[0])))
        numbers = _made_distinct(stored).items()
        changed = [Pupil(pk=pk, alias=number) for pk, number in numbers if number != stored[pk]]
        Pupil.objects.bulk_update(changed, ["alias"])


def _made_distinct(stored: Mapping[int, int | None]) -> dict[int, int]:
    """A distinct number for each pupil id.

    The first holder keeps one, and the rest get free ones.
    """
    holders: dict[int, int] = {}
    rest = [pk for pk, n in stored.items() if n is None or holders.setdefault(n, pk) != pk]
    for pk in rest:
        first = len(holders) // ALIAS_COUNT * ALIAS_COUNT
        # Keyed, so that it can't be worked out from the class list.
        start = int.from_bytes(salted_hmac("alias", str(pk)).digest()[:4])
        wanted = [first + (start + step) % ALIAS_COUNT for step in range(ALIAS_COUNT)]
        free = (number for number in [*wanted, *range(len(stored))] if number not in holders)
        holders[next(free)] = pk
    return {pk: number for number, pk in holders.items()}
