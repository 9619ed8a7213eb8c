from datetime import UTC, datetime

from django.utils import timezone

from leaderboard import scoring
from leaderboard.models import Correction, Level, Standing


def play(pupil, points, **options):
    options.setdefault("now", timezone.now())
    return scoring.award(pupil=pupil, points=points, matches=4, **options)


def test_the_best_run_is_five_rounds_in_a_row_with_their_questions(pupil):
    for points in (100, 10, 50, 50, 50, 50, 50):
        play(pupil, points)
    assert Standing.objects.get().best_run == 260
    for _ in range(3):
        scoring.award(pupil=pupil, points=5, now=timezone.now())
    assert Standing.objects.get().best_run == 265


def test_a_personal_best_takes_a_whole_run(pupil):
    bests = [play(pupil, points).new_best_run for points in (40, 40, 40, 40, 40, 40, 41)]
    assert bests == [False, False, False, False, True, False, True]


def test_a_level_never_falls_and_a_teachers_stands_until_cleared(pupil, teacher):
    assert [play(pupil, 1, level=level).new_level for level in (3, 1)] == [True, False]
    scoring.set_level(pupil=pupil, level=Level.AMATEUR, by=teacher)
    assert play(pupil, 1, level=4).level == Level.AMATEUR
    scoring.set_level(pupil=pupil, level=None, by=teacher)
    assert Standing.objects.get().level == Level.ELITE


def test_a_correction_is_on_record_and_outside_the_week(pupil, teacher):
    play(pupil, 40)
    scoring.set_score(pupil=pupil, score=1000, by=teacher)
    standing, correction = Standing.objects.get(), Correction.objects.get()
    assert (standing.score, standing.week_points, standing.week_matches) == (1000, 40, 4)
    assert (correction.difference, correction.made_by) == (960, teacher)


def test_the_week_starts_anew_at_the_schools_monday_midnight(pupil):
    play(pupil, 40, now=datetime(2026, 9, 20, 21, 59, tzinfo=UTC))
    play(pupil, 7, now=datetime(2026, 9, 20, 22, 0, tzinfo=UTC))
    assert Standing.objects.values_list("score", "week_points").get() == (47, 7)
