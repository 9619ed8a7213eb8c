"""Writing a finished round or an answer to the ledger and its sums, in the turn's transaction."""

from typing import Any

from django.db.models import F, Sum

from game import rules
from game.playing.features import EndedRound
from game.playing.models import Answer, Game, Rating, Round
from game.playing.ratings import limits_of, ratings_in
from game.playing.tallying import tally_answer, tally_round
from game.playing.turns import Turn
from game.rules import rewards
from game.rules.medals import DIFFICULTY_FOR
from game.rules.spacing import Recall
from game.topics import FIRST
from game.topics.rounds import item_to_revisit
from leaderboard import scoring
from questions import choosing


def book_round(turn: Turn) -> EndedRound:
    """Scores and stores the finished round, topic by topic, and notes its result."""
    pupil, progress, attempt = turn.pupil, turn.progress, turn.progress.attempt
    ratings = ratings_in(attempt.deal.topics, pupil)
    medals_before = {key: rating.medal for key, rating in ratings.items()}
    before = {key: rating.learner for key, rating in ratings.items()}
    learners, result = rules.settle(before, attempt, limits_of(pupil))
    new_medal = _win_medal(turn, ratings[attempt.deal.topic], result) if attempt.deal.topic else 0
    for key, rating in ratings.items():
        _note_recall(turn, rating, result)
        rating.learner, rating.played_at = learners[key], turn.now
        if not result.guessed:
            moves = attempt.part(key, target=0).moves
            rating.note_tries([move.correct for move in moves if move.first_try], turn.now)
        rating.save()
    tally_round(pupil=pupil, attempt=attempt, result=result, now=turn.now)
    lead = rewards.lead_after(progress.lead_over_luck, attempt)
    award = scoring.award(
        pupil=pupil,
        points=result.points,
        matches=result.matches,
        level=_level_earned(turn, result, new_medal),
        effort=rewards.effort_of(attempt, result, lead),
        daily_cap=rewards.DAILY_EFFORT,
        now=turn.now,
    )
    _record_round(turn, result, award)
    turn.set(rounds_played=progress.rounds_played + 1, lead_over_luck=lead)
    turn.note(
        result=result,
        new_level=award.new_level,
        new_best_run=award.new_best_run,
        new_medal=new_medal,
        revisit=None if result.guessed else item_to_revisit(learners, attempt),
    )
    return EndedRound(attempt, result, progress.notes.assignment_id, medals_before)


def _win_medal(turn: Turn, rating: Rating, result: rules.RoundResult) -> int:
    """Gives the rating any medal that a round of its topic alone has won. Returns it, or 0."""
    before, difficulty = rating.medal, turn.progress.attempt.deal.difficulty
    if result.good:
        rating.medal, rating.first_gold_day = rules.medal_after(
            before, rating.first_gold_day, difficulty=difficulty, today=turn.today
        )
    return int(rating.medal) if rating.medal > before else 0


def _note_recall(turn: Turn, rating: Rating, result: rules.RoundResult) -> None:
    """Notes that the round has shown the topic to be learnt, or how well it is remembered."""
    attempt, recall = turn.progress.attempt, rating.recall
    if recall and rating.played_at and not result.guessed:
        moves = attempt.part(rating.topic, target=0).moves
        played_on = turn.pupil.classroom.school.today(rating.played_at)
        rating.recall = recall.after(
            [m.correct for m in moves if m.first_try], played_on, turn.today
        )
    elif not recall and result.good and attempt.deal.topic:
        # A pupil whose bounds rule out bronze has learnt what was asked of them too.
        needed = min(
            DIFFICULTY_FOR[rules.Medal.BRONZE], limits_of(turn.pupil).of(rating.topic).highest
        )
        if attempt.deal.difficulty >= needed:
            rating.recall = Recall(turn.today)


def _level_earned(turn: Turn, result: rules.RoundResult, new_medal: int) -> int:
    deal = turn.progress.attempt.deal
    level = rules.level_of(deal.difficulty) if result.good and deal.topic == FIRST else 1
    if new_medal:
        medals = Rating.objects.filter(pupil=turn.pupil).aggregate(count=Sum("medal"))["count"]
        level = max(level, rules.level_by_medals(medals))
    return level


def _record_round(turn: Turn, result: rules.RoundResult, award: scoring.Award) -> None:
    progress, deal = turn.progress, turn.progress.attempt.deal
    points: dict[str, Any] = {
        "base_points": result.base,
        "speed_bonus": result.speed,
        "difficulty_bonus": result.difficulty_bonus,
    }
    sums = {"round_count": 1, **points}
    if (game_id := progress.game_id) is None:
        started_at = progress.playing_since or turn.now
        game = Game._base_manager.create(
            pupil=turn.pupil, started_at=started_at, ended_at=turn.now, **sums
        )
        game_id = game.pk
        turn.set(game_id=game_id)
    else:
        added = {name: F(name) + figure for name, figure in sums.items()}
        Game._base_manager.filter(pk=game_id).update(ended_at=turn.now, **added)
    Round._base_manager.create(
        pupil=turn.pupil,
        game_id=game_id,
        number=progress.rounds_played + 1,
        ended_at=turn.now,
        topic=deal.topic,
        difficulty=deal.difficulty,
        support=deal.support,
        item_count=result.item_count,
        matches=result.matches,
        first_try=result.first_try,
        seconds=result.seconds,
        target=result.target,
        guessed=result.guessed,
        effort=award.effort,
        effort_day=award.effort_day,
        **points,
    )


def book_answer(turn: Turn, choice: int) -> None:
    """Scores and stores the answer to the bonus question.

    If the sitting has no game yet, it counts in the game of its round, so that no game is without a
    round.
    """
    pupil, progress = turn.pupil, turn.progress
    asked = progress.notes.asked
    assert asked
    correct = choice == asked.right
    points = rules.QUESTION_POINTS if correct else 0
    game_id = progress.game_id or pupil.rounds.get(number=progress.rounds_played).game_id
    Answer._base_manager.create(
        pupil=pupil,
        game_id=game_id,
        round_number=progress.rounds_played,
        answered_at=turn.now,
        question_key=asked.key,
        question_text=asked.text,
        term=asked.term,
        correct=correct,
        points=points,
    )
    choosing.remember(
        pupil=pupil, asked=asked, correct=correct, round_number=progress.rounds_played
    )
    tally_answer(pupil=pupil, correct=correct, now=turn.now)
    if correct:
        ended_at = turn.now if progress.game_id else F("ended_at")
        game = Game._base_manager.filter(pk=game_id)
        game.update(question_bonus=F("question_bonus") + points, ended_at=ended_at)
        scoring.award(pupil=pupil, points=points, now=turn.now)
    turn.note(choice=choice)
