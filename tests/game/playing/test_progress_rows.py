from datetime import UTC, datetime

from game.models import Game, Progress


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_the_written_out_statements_do_what_the_orm_does(pupil):
    at = datetime(2026, 3, 29, 1, 30, 0, 123456, tzinfo=UTC)
    assert Progress.read(pupil.pk) is None
    before = Progress.objects.create(pupil=pupil, turn=3)
    changed = Progress(
        pupil=pupil,
        turn=4,
        step="entry",
        topic="add",
        assignment_id=7,
        reviewing=True,
        rounds_played=2,
        lead_over_luck=0.125,
        attempt_data=[3, {"æ": "100 %s"}],
        notes_data={"typed": "'"},
        playing_since=at,
        last_active=at,
        game=Game.objects.create(pupil=pupil, started_at=at, ended_at=at),
    )
    same = [name for name, value in columns(changed).items() if value == getattr(before, name)]
    assert same == ["pupil_id"], "A new column belongs in this test, and in the statement."

    assert not changed.write(over_turn=2)
    assert columns(Progress.objects.get()) == columns(before)
    assert changed.write(over_turn=3)
    assert columns(Progress.objects.get()) == columns(Progress.read(pupil.pk)) == columns(changed)
