"""Changing a pupil's progress exactly once, even when requests race."""

from dataclasses import replace
from datetime import date, datetime
from typing import Any

from classrooms.models import Pupil
from game import rules
from game.playing.models import Progress
from game.playing.notes import RoundNotes
from game.tasks import storage


class Overtaken(Exception):
    """Another request took the turn first."""


def progress_of(pupil: Pupil) -> Progress:
    """The pupil's `Progress`, or an unsaved one. Only the first call may run a query."""
    return getattr(pupil, "progress", None) or Progress(pupil=pupil)


def read_progress(pupil: Pupil) -> Progress:
    """As `progress_of`, but afresh, and without the ORM's cost, as every move needs it."""
    progress = Progress.read(pupil.pk) or Progress()
    # This also replaces any row that the pupil holds.
    progress.pupil = pupil
    return progress


class Turn:
    """Changes to a pupil's `Progress`, saved with optimistic locking on its `turn` number."""

    def __init__(self, pupil: Pupil, now: datetime) -> None:
        self.pupil, self.now = pupil, now
        self.progress = progress_of(pupil)
        if self.progress._state.adding:
            Progress.objects.bulk_create([self.progress], ignore_conflicts=True)

    @property
    def today(self) -> date:
        """The day in the school's time zone."""
        return self.pupil.classroom.school.today(self.now)

    def set(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self.progress, name, value)

    def set_attempt(self, attempt: rules.Attempt[Any]) -> None:
        self.set(attempt_data=storage.dump_attempt(attempt))
        self.progress.attempt = attempt

    def set_notes(self, notes: RoundNotes) -> None:
        self.set(notes_data=notes.dump())
        self.progress.notes = notes

    def note(self, **fields: Any) -> None:
        """Adds to the round's notes."""
        self.set_notes(replace(self.progress.notes, **fields))

    def save(self) -> None:
        """Writes the row under the next number. Raises Overtaken if another request has."""
        self.progress.turn += 1
        if not self.progress.write(over_turn=self.progress.turn - 1):
            raise Overtaken
