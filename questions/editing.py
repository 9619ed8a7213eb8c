"""Every change to a school's questions. Each one tells the workers to read them again."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace

from django.db import transaction

from classrooms.bulk import prepare_insert
from classrooms.models import Classroom, School
from questions.bank import built_in
from questions.entries import Entry
from questions.models import Memory, Question, Revision, SwitchedOff

_CONTENT = [field.name for field in fields(Entry) if field.name != "key"]
# Keys in one statement; SQLite limits its variables.
_BATCH = 500


def save_questions(*, school: School, entries: Iterable[Entry]) -> list[Entry]:
    """Adds the entries that have no key and replaces the others. They come from `clean_entry`."""
    saved = [
        entry if entry.key else replace(entry, key=f"own-{secrets.token_hex(8)}")
        for entry in entries
    ]
    by_key = {entry.key: entry for entry in saved}
    # A version that says the same as the bank would only keep later corrections from the school.
    unchanged = {key for key, entry in by_key.items() if entry == built_in().get(key)}
    rows = [
        Question(school=school, key=key, **{name: getattr(entry, name) for name in _CONTENT})
        for key, entry in by_key.items()
        if key not in unchanged
    ]
    insert = prepare_insert(Question, rows)
    changes = ", ".join(f'"{name}" = EXCLUDED."{name}"' for name in _CONTENT)
    upsert = replace(
        insert, sql=f'{insert.sql} ON CONFLICT ("school_id", "key") DO UPDATE SET {changes}'
    )
    with _changing(school):
        Question.objects.filter(school=school, key__in=unchanged).delete()
        upsert.run()
    return saved


def delete_questions(*, school: School, keys: Iterable[str]) -> None:
    """Deletes the school's own questions, and returns built-in ones to the bank's wording."""
    with _changing(school):
        for batch in _batches(keys):
            Question.objects.filter(school=school, key__in=batch).delete()
            gone = [key for key in batch if key not in built_in()]
            SwitchedOff.objects.filter(school=school, key__in=gone).delete()
            Memory.objects.filter(pupil__school=school, key__in=gone).delete()


def switch_questions(
    *, school: School, keys: Iterable[str], on: bool, classroom: Classroom | None = None
) -> None:
    """For one class, or with no class for the whole school."""
    with _changing(school):
        for batch in _batches(keys):
            if on:
                SwitchedOff.objects.filter(
                    school=school, classroom=classroom, key__in=batch
                ).delete()
            else:
                SwitchedOff.objects.bulk_create(
                    [SwitchedOff(school=school, classroom=classroom, key=key) for key in batch],
                    ignore_conflicts=True,
                )


def _batches(keys: Iterable[str]) -> Iterator[list[str]]:
    every = list(keys)
    return (every[start : start + _BATCH] for start in range(0, len(every), _BATCH))


@contextmanager
def _changing(school: School) -> Iterator[None]:
    with transaction.atomic():
        # First, so that on PostgreSQL this row's lock makes a school's changes take turns.
        Revision.objects.bulk_create(
            [Revision(school=school, token=secrets.token_hex(16))],
            update_conflicts=True,
            unique_fields=["school"],
            update_fields=["token"],
        )
        yield
