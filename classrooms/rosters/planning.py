"""What importing a class list would add, change and skip. Nothing here writes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from classrooms.classes import next_years_name
from classrooms.models import Classroom, Pupil, School, Staff
from classrooms.names import class_key, clean_name, name_key
from classrooms.pupils import RESTORABLE_FOR
from classrooms.rosters.classes import Classes
from classrooms.rosters.entries import NoPupil, RosterEntry, unnumbered
from classrooms.rosters.near_matches import NearMatches
from classrooms.rosters.reading import Roster
from classrooms.tables.columns import header_key
from classrooms.tables.table import BadRow, Doubtful, FileError, Skipped, in_file_order, shortened

LONGEST_NAME, LONGEST_ID = 100, 64
# A class and a name's key: what only one pupil can have. A new class has no pk yet.
ClassAndName = tuple[int | str, str]


@dataclass(slots=True)
class Placement:
    """Where a row's pupil ends up. `pupil` is who they are today, or None if they are new."""

    entry: RosterEntry
    classroom: Classroom
    name: str
    pupil: Pupil | None = None
    # A stored pupil whom the row nearly matches.
    near: Pupil | None = None

    @property
    def renames_wholly(self) -> bool:
        """Whether the pupil's new name shares no word with the old.

        The id is then probably someone else's, as when each list counts from 1.
        """
        if self.pupil is None or self.near or self.name == self.pupil.name:
            return False
        return not set(self.pupil.name_key.split()) & set(name_key(self.name).split())

    @property
    def doubt(self) -> str:
        doubts = [self.entry.doubt]
        if self.near and not self.pupil:
            doubts.append(
                _("This is a new pupil, but may be %(name)s in %(class)s.")
                % {"name": self.near.name, "class": self.near.classroom.name}
            )
        if self.pupil and self.renames_wholly:
            doubts.append(
                _("The id is that of %(name)s, whose points and card would go to this name.")
                % {"name": self.pupil.name}
            )
        return " ".join(filter(None, doubts))

    @property
    def class_and_name(self) -> ClassAndName:
        return self.classroom.pk or self.classroom.name_key, name_key(self.name)

    @property
    def external_id(self) -> str:
        return self.entry.external_id or (self.pupil.external_id if self.pupil else "")

    @property
    def changes_pupil(self) -> bool:
        if self.pupil is None:
            return False
        now = (
            self.pupil.name,
            self.pupil.classroom_id,
            self.pupil.external_id,
            self.pupil.removed_at,
        )
        return now != (self.name, self.classroom.pk, self.external_id, None)


@dataclass
class RosterPlan:
    school: School
    staff: Staff | None
    roster: Roster
    placements: list[Placement] = field(default_factory=list)
    removed: list[Pupil] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Removed too long ago to be restored, and holding an id that a new pupil needs.
    expired: list[Pupil] = field(default_factory=list)

    @cached_property
    def added(self) -> list[Placement]:
        return [placement for placement in self.placements if placement.pupil is None]

    @cached_property
    def changed(self) -> list[Placement]:
        return [placement for placement in self.placements if placement.changes_pupil]

    @cached_property
    def classes(self) -> list[Classroom]:
        return list({id(row.classroom): row.classroom for row in self.placements}.values())

    @cached_property
    def new_classes(self) -> list[Classroom]:
        return [classroom for classroom in self.classes if classroom.pk is None]

    @cached_property
    def doubtful(self) -> list[Doubtful]:
        doubts = [
            Doubtful(row.entry.line, doubt, row.entry.sheet, row.entry.name)
            for row in self.placements
            if (doubt := row.doubt)
        ]
        return in_file_order(doubts, self.roster.sheets)

    @property
    def unchanged_count(self) -> int:
        return len(self.placements) - len(self.added) - len(self.changed)


def plan_roster(
    roster: Roster,
    *,
    school: School,
    staff: Staff | None = None,
    class_name: str = "",
    remove_missing: bool = False,
    left_out: Collection[str] = (),
    linked: Collection[str] = (),
) -> RosterPlan:
    """Plans what importing the roster would add, change, remove and skip.

    `class_name` is for rows that name none. Without `staff`, every class may be touched. `left_out`
    holds keys of entries, and of pupils who are not to be removed. `linked` holds keys of entries
    that are the pupil whom they nearly match.
    """
    if not roster.entries and not roster.skipped:
        raise FileError(_("The file lists no pupils."))
    planner = Planner(RosterPlan(school, staff, roster), clean_name(class_name))
    planner.place_rows()
    planner.match_by_name()
    # Before the teacher's choices, which must never remove more than the preview showed.
    missing = planner.missing() if remove_missing else []
    planner.match_nearly(set(linked) - set(left_out))
    planner.leave_out(left_out)
    planner.remove([pupil for pupil in missing if str(pupil.pk) not in left_out])
    planner.tell_namesakes_apart()
    plan = planner.plan
    plan.skipped = in_file_order(roster.skipped + plan.skipped, roster.sheets)
    plan.notes = roster.notes + plan.notes
    return plan


def class_and_name_of(pupil: Pupil) -> ClassAndName:
    return pupil.classroom_id, pupil.name_key


class Planner:
    """The steps that fill a plan. `plan_roster` shows their order."""

    def __init__(self, plan: RosterPlan, class_name: str) -> None:
        self.plan, self.class_name = plan, class_name
        self.classes = Classes(plan.school, plan.staff)
        self.has_gaps = plan.roster.has_gaps
        self.restorable_since = timezone.now() - RESTORABLE_FOR
        pupils = Pupil.objects.filter(school=plan.school, tried_by=None).only(
            "name", "name_key", "classroom", "external_id", "removed_at", "synced", "school"
        )
        self.by_id = {pupil.external_id.casefold(): pupil for pupil in pupils if pupil.external_id}
        # Those whom no row has claimed yet.
        self.unlisted: dict[int, Pupil] = {}
        for pupil in pupils:
            if pupil.classroom_id in self.classes.allowed and not self._is_expired(pupil):
                pupil.classroom = self.classes.allowed[pupil.classroom_id]
                self.unlisted[pupil.pk] = pupil
        self.by_number = {
            pupil.external_id.lstrip("0"): pupil
            for pupil in self.unlisted.values()
            if pupil.external_id
        }

    def _is_expired(self, pupil: Pupil) -> bool:
        return pupil.removed_at is not None and pupil.removed_at < self.restorable_since

    def place_rows(self) -> None:
        entries = [self._with_stored_id(entry) for entry in self._own_entries()]
        if entries and not any(self._class_name(entry) for entry in entries):
            raise FileError(
                _("The file names no class. Say which class it is for, or add a Class column.")
            )
        lines: dict[str, int] = {}
        for entry in entries:
            key = entry.external_id.casefold()
            try:
                if key in lines:
                    raise BadRow(_("The same id is on line %(line)d.") % {"line": lines[key]})
                self.plan.placements.append(self._place(entry))
            except BadRow as error:
                self._skip(entry, error)
            else:
                if key:
                    lines[key] = entry.line

    def _own_entries(self) -> list[RosterEntry]:
        """The entries for this school. If the file lists several, the other rows are skipped."""
        entries, school = self.plan.roster.entries, self.plan.school
        named = {entry.school for entry in entries} - {""}
        keys = {name: header_key(name) for name in named}
        if len(set(keys.values())) < 2:
            return entries
        own = {name for name in named if keys[name] in map(header_key, (school.name, school.slug))}
        if not own:
            raise FileError(
                _(
                    "The file lists several schools (%(names)s), and none is named %(school)s. "
                    "Delete the other schools' rows."
                )
                % {"names": shortened(", ".join(sorted(named)), 80), "school": school.name}
            )
        for entry in entries:
            if not entry.school:
                self._skip(entry, BadRow(_("The row names no school.")))
            elif entry.school not in own:
                reason = _("The row is for another school, “%(name)s”.")
                self._skip(entry, NoPupil(reason % {"name": shortened(entry.school)}))
        return [entry for entry in entries if entry.school in own]

    def _with_stored_id(self, entry: RosterEntry) -> RosterEntry:
        """The entry with its stored id, if Excel has dropped the zeros and made 0071 into 71."""
        if not entry.external_id.isdigit() or entry.external_id in self.by_id:
            return entry
        known = self.by_number.get(entry.external_id.lstrip("0"))
        if known and name_key(entry.name) in (known.name_key, unnumbered(known.name_key)):
            return replace(entry, external_id=known.external_id)
        return entry

    def _class_name(self, entry: RosterEntry) -> str:
        known = self.by_id.get(entry.external_id.casefold())
        current = known and known.pk in self.unlisted and not known.classroom.archived_at
        stays_in = known.classroom.name if known and current else ""
        return entry.class_name or self.class_name or entry.class_after_name or stays_in

    def _place(self, entry: RosterEntry) -> Placement:
        if len(entry.name) > LONGEST_NAME:
            raise BadRow(_("A name can be at most 100 characters long."))
        if len(entry.external_id) > LONGEST_ID:
            raise BadRow(_("An id can be at most 64 characters long."))
        if not (class_name := self._class_name(entry)):
            raise BadRow(_("The row names no class."))
        classroom = self.classes.named(class_name)
        known = self.by_id.get(entry.external_id.casefold())
        if known and known.classroom_id not in self.classes.allowed:
            raise BadRow(_("This id can't be used here. Ask your school admin to import the row."))
        if (
            known
            and known.classroom_id not in self.classes.run
            and known.classroom_id != classroom.pk
        ):
            raise BadRow(_("A substitute can't move a pupil to another class."))
        if known and self._is_expired(known):
            self.plan.expired.append(known)
        return Placement(entry, classroom, entry.name, known and self.unlisted.pop(known.pk, None))

    def _skip(self, entry: RosterEntry, error: BadRow) -> None:
        self.plan.skipped.append(Skipped(entry.line, str(error), entry.sheet, entry.name))
        self.has_gaps |= not isinstance(error, NoPupil)

    def match_by_name(self) -> None:
        # Last wins: a pupil in the class before a removed one, then the latest removed.
        now = timezone.now()
        pupils = sorted(self.unlisted.values(), key=lambda pupil: pupil.removed_at or now)
        by_name = {class_and_name_of(pupil): pupil for pupil in pupils}
        lines: dict[ClassAndName, int] = {}
        for row in self.plan.placements:
            if row.entry.external_id:
                lines.setdefault(row.class_and_name, row.entry.line)
                if row.pupil and _keeps_class_and_name(row):
                    lines.setdefault(class_and_name_of(row.pupil), row.entry.line)
        kept = []
        for row in self.plan.placements:
            key, has_id = row.class_and_name, bool(row.entry.external_id)
            if not has_id and key in lines:
                reason = _(
                    "The same name is on line %(line)d. Tell two pupils apart by name or id."
                )
                self._skip(row.entry, NoPupil(reason % {"line": lines[key]}))
                continue
            lines.setdefault(key, row.entry.line)
            kept.append(row)
            namesake = by_name.get(key)
            if row.pupil is None and namesake and not (has_id and namesake.external_id):
                row.pupil = self.unlisted.pop(by_name.pop(key).pk)
                row.name = row.name if has_id else namesake.name
        self.plan.placements = kept

    def match_nearly(self, linked: Collection[str]) -> None:
        matches = NearMatches(
            pupil for pupil in self.unlisted.values() if pupil.classroom_id in self.classes.run
        )
        for row in self.plan.placements:
            if row.pupil is None:
                row.near = matches.offer(row.entry, row.classroom)
            if row.near and row.entry.key in linked:
                row.pupil = self.unlisted.pop(row.near.pk)
                if row.pupil.external_id:
                    row.entry = replace(row.entry, external_id=row.pupil.external_id)

    def missing(self) -> list[Pupil]:
        """The pupils whom the file omits, in classes that it fills or moves pupils out of."""
        if self.has_gaps:
            self.plan.notes.append(
                _("Nobody is removed, as a skipped row may be a pupil. Correct it first.")
            )
            return []
        staying = [pupil for pupil in self.unlisted.values() if pupil.removed_at is None]
        covered = {row.classroom.pk for row in self.plan.placements} | self._moved_on(staying)
        return [pupil for pupil in staying if pupil.classroom_id in covered]

    def _moved_on(self, staying: list[Pupil]) -> set[int]:
        """The ids of classes that most pupils leave, or whose pupils make up next year's class."""
        rows = self.plan.placements
        moves = Counter(
            (row.pupil.classroom, class_key(row.classroom.name))
            for row in rows
            if row.pupil and row.pupil.removed_at is None
        )
        sizes = Counter(class_key(row.classroom.name) for row in rows)
        majority = Counter(pupil.classroom_id for pupil in staying)
        moved_up = set()
        for (old, new), count in moves.items():
            majority[old.pk] -= count
            if new == class_key(next_years_name(old.name)) and 2 * count > sizes[new]:
                moved_up.add(old.pk)
        return moved_up | {pk for pk, lead in majority.items() if lead < 0}

    def leave_out(self, keys: Collection[str]) -> None:
        """Drops the rows with these keys from the plan. Their stored pupils stay as they are."""
        for row in self.plan.placements:
            if row.pupil and row.entry.key in keys:
                self.unlisted[row.pupil.pk] = row.pupil
        self.plan.placements = [row for row in self.plan.placements if row.entry.key not in keys]

    def remove(self, pupils: list[Pupil]) -> None:
        """Plans to remove these pupils, except those who have since been linked to a row."""
        linked = {row.pupil.pk for row in self.plan.placements if row.pupil}
        self.plan.removed = [self.unlisted.pop(one.pk) for one in pupils if one.pk not in linked]

    def tell_namesakes_apart(self) -> None:
        taken = {
            class_and_name_of(pupil) for pupil in self.unlisted.values() if pupil.removed_at is None
        }
        waiting = []
        for row in self.plan.placements:
            if row.pupil and _keeps_class_and_name(row):
                # Whoever has the (2) keeps it, in whichever order the rows come.
                if row.class_and_name != class_and_name_of(row.pupil):
                    row.name = row.pupil.name
                taken.add(row.class_and_name)
            else:
                waiting.append(row)
        numbers: dict[ClassAndName, int] = {}
        # A row without an id can only be found again by its exact name.
        for row in sorted(waiting, key=lambda row: bool(row.entry.external_id)):
            name, wanted = row.name, row.class_and_name
            while row.class_and_name in taken:
                numbers[wanted] = numbers.get(wanted, 1) + 1
                suffix = f" ({numbers[wanted]})"
                row.name = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
            taken.add(row.class_and_name)


def _keeps_class_and_name(row: Placement) -> bool:
    pupil = row.pupil
    if pupil is None or pupil.removed_at or pupil.classroom_id != row.classroom.pk:
        return False
    return name_key(row.name) in (pupil.name_key, unnumbered(pupil.name_key))
