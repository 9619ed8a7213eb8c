"""Which class a row of a class list means, and whether the importer may touch it."""

from django.utils.translation import gettext as _

from classrooms.models import Classroom, School, Staff
from classrooms.names import class_key, name_key
from classrooms.tables.table import BadRow, FileError, shortened

MOST_NEW_CLASSES = 2000


class Classes:
    def __init__(self, school: School, staff: Staff | None) -> None:
        self.school = school
        every = Classroom.objects.filter(school=school)
        self.allowed = {row.pk: row for row in (every.visible_to(staff) if staff else every)}
        self.run = set((every.run_by(staff) if staff else every).values_list("pk", flat=True))
        self.new: list[Classroom] = []
        current = [self.allowed.get(row.pk, row) for row in every.current().order_by("-pk")]
        self._exact = {row.name_key: row for row in current}
        # Last, so that the importer's own 5B wins over a colleague's 5.B.
        current.sort(key=lambda row: row.pk in self.allowed)
        self._loose = {class_key(row.name): row for row in current}

    def named(self, name: str) -> Classroom:
        """The class by this name, which is unsaved if the school has none."""
        classroom = self._exact.get(name_key(name))
        if classroom is None or not self._may_use(classroom):
            classroom = self._loose.get(class_key(name)) or self._add(name)
        if not self._may_use(classroom):
            raise BadRow(
                _("“%(name)s” is not one of your classes. Ask your school admin to import the row.")
                % {"name": shortened(name)}
            )
        return classroom

    def _may_use(self, classroom: Classroom) -> bool:
        return classroom.pk is None or classroom.pk in self.allowed

    def _add(self, name: str) -> Classroom:
        if len(name) > 100:
            raise BadRow(_("A class's name can be at most 100 characters long."))
        if len(self.new) == MOST_NEW_CLASSES:
            raise FileError(
                _("The file names more than 2,000 new classes. Check its class column.")
            )
        classroom = Classroom(school=self.school)
        classroom.set_name(name)
        self.new.append(classroom)
        self._loose[class_key(name)] = classroom
        return classroom
