"""Going from step to step. Each of a pupil's turns is one transaction."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from random import Random, SystemRandom

from django.db import IntegrityError, transaction

from classrooms.models import Pupil
from game import rules
from game.marking.working import JudgedLine, leads_to, step_after
from game.marking.written import topic_of
from game.maths.numbers import Number
from game.playing import booking, features
from game.playing.models import Move, Progress, Step
from game.playing.notes import RoundNotes
from game.playing.placing import learner_of
from game.playing.ratings import limits_of, ratings_in, topics_for
from game.playing.turns import Overtaken, Turn, progress_of, read_progress
from game.playing.working import StepsButton, has_done_steps
from game.tasks import Pair, storage
from game.tasks.working import Line, LineKind
from game.topics import FIRST, practice, rounds, skills, topics
from game.topics.rounds import Reply
from questions import choosing

# The system's generator, so that no round tells anything about the next.
RNG = SystemRandom()
MOST_LINES = 16
BETWEEN_ROUNDS = (Step.START, Step.INTRO, Step.FEEDBACK)


def take_turn(
    *,
    pupil: Pupil,
    reply: Reply | JudgedLine | StepsButton | int | None,
    now: datetime,
    rng: Random,
    took: float | None = None,
    typed: str = "",
) -> Progress:
    """Plays the pupil's present step, and returns the progress as it is then stored.

    `reply` is a Reply at a task, the chosen option at a question, and None at the other steps.
    A pupil who shows their steps replies with a button, or with a line, which was `typed` so.
    `took` is a move's time by the pupil's device.
    """
    at_start = progress_of(pupil).at_start(now)

    def act(turn: Turn) -> None:
        step = turn.progress.step
        if isinstance(reply, Reply):
            _move(turn, reply, took)
        elif isinstance(reply, JudgedLine):
            turn.note(typed=typed)
            _write_line(turn, reply, took)
        elif isinstance(reply, StepsButton):
            _press(turn, reply)
        elif reply is not None:
            _answer_question(turn, reply)
        elif step in BETWEEN_ROUNDS:
            _deal(turn, rng, introduced=step == Step.INTRO, at_start=at_start)
        elif step == Step.SOLUTION:
            attempt = turn.progress.attempt
            turn.set(step=Step.RESULT if attempt.done else attempt.item.task)
            turn.save()
        elif step == Step.RESULT:
            _ask_question(turn, rng)

    return _as_one_turn(pupil, now, act)


def choose_topic(
    *,
    pupil: Pupil,
    topic: str,
    now: datetime,
    rng: Random,
    assignment_id: int | None = None,
    reviewing: bool = False,
) -> Progress:
    """Sets the topic of the next round, and any assignment that it is for, or else a review.

    An unfinished round or question still comes first.
    """

    def act(turn: Turn) -> None:
        turn.set(topic=topic, assignment_id=assignment_id, reviewing=reviewing)
        if turn.progress.step in BETWEEN_ROUNDS:
            _deal(turn, rng, introduced=False)
        else:
            turn.save()

    return _as_one_turn(pupil, now, act)


def finish(*, pupil: Pupil, now: datetime) -> int | None:
    """Ends the sitting, and returns its game's id. An open round or question is kept for later."""
    progress = progress_of(pupil)
    while progress.playing_since:
        turn, game_id = Turn(pupil, now), progress.game_id
        _end_game(turn)
        with suppress(Overtaken):
            turn.save()
            return game_id
        progress = read_progress(pupil)
    return None


def _as_one_turn(pupil: Pupil, now: datetime, act: Callable[[Turn], None]) -> Progress:
    """Runs `act` as one turn, and returns the progress after it.

    Of two requests that have read the same turn, one acts, and both return its result.
    """
    turn = Turn(pupil, now)
    if not turn.progress.in_game(now):
        _end_game(turn)
        turn.set(playing_since=now)
    turn.set(last_active=now)
    seen = turn.progress.turn
    try:
        act(turn)
    except (Overtaken, IntegrityError):
        # The pupil must forget the rows of the turn that was rolled back.
        pupil.refresh_from_db()
        if (progress := read_progress(pupil)).turn == seen:
            raise
        return progress
    return turn.progress


def _end_game(turn: Turn) -> None:
    turn.set(playing_since=None, game_id=None)
    if turn.progress.in_round:
        turn.set_attempt(rules.carried(turn.progress.attempt))


def _next_round(turn: Turn, rng: Random, *, at_start: bool) -> features.NextRound:
    """What the first feature with a wish asks for, or else the pupil's own topic if it is open."""
    for choose in features.CHOOSERS:
        if chosen := choose(turn, rng, at_start=at_start):
            return chosen
    choices = topics_for(turn.pupil)
    return features.NextRound(
        next(key for key in (turn.progress.topic, FIRST, *choices) if key in choices)
    )


def _deal(turn: Turn, rng: Random, *, introduced: bool, at_start: bool = False) -> None:
    """Starts the next round, or first shows the introduction to what is new in it."""
    chosen = _next_round(turn, rng, at_start=at_start)
    introduced = introduced and chosen.topic == turn.progress.topic
    turn.set(topic=chosen.topic, assignment_id=chosen.assignment_id, reviewing=chosen.reviewing)
    turn.set_notes(
        RoundNotes(
            assignment_id=chosen.assignment_id,
            practised=chosen.mistake,
            skill=chosen.skills[-1] if chosen.skills else "",
            steps_required=chosen.steps_required,
            show_steps=turn.progress.notes.show_steps,
        )
    )
    deal, limits = chosen.deal, limits_of(turn.pupil)
    if chosen.support is not None:
        limits = replace(limits, support=chosen.support)
    ratings = ratings_in(deal.topics if deal else [chosen.topic], turn.pupil)
    learners = {key: learner_of(rating) for key, rating in ratings.items()}
    if deal is None:
        topic, learner = topics()[chosen.topic], learners[chosen.topic]
        first_time = topic.key != FIRST and not ratings[topic.key].pk
        if (chosen.with_example or (first_time and not chosen.mistake)) and not introduced:
            turn.set(step=Step.INTRO)
            turn.save()
            return
        if chosen.mistake:
            deal = practice.deal(topic, learner, limits, rng, mistake=chosen.mistake)
        elif chosen.skills:
            deal = skills.deal(topic, learner, limits, rng, skills=chosen.skills)
        else:
            deal = rounds.deal(topic, learner, limits, rng)
    learners, attempt = rules.begin(learners, deal, limits, turn.now.timestamp())
    turn.set_attempt(attempt)
    turn.set(step=attempt.item.task)
    with transaction.atomic():
        turn.save()
        for key, rating in ratings.items():
            rating.learner = learners[key]
            rating.save()


def _press(turn: Turn, button: StepsButton) -> None:
    """Shows or hides the steps, or gives the next one."""
    if button is StepsButton.NEXT:
        step = step_after(turn.progress.attempt.item.problem, turn.progress.notes.lines)
        if step.math:
            _add_line(turn, Line(step.math, LineKind.GIVEN))
        turn.note(told_last_step=not step.math)
    else:
        turn.note(show_steps=button is StepsButton.SHOW)
    turn.save()


def _add_line(turn: Turn, line: Line) -> None:
    lines = [*turn.progress.notes.lines, line][-MOST_LINES:]
    turn.note(working=storage.dump_lines(lines), told_last_step=False)


def _write_line(turn: Turn, judged: JudgedLine, took: float | None) -> None:
    """Adds a line to the working. An answer is a move, and so is an item's first wrong step.

    That step stands for the wrong answer that it leads to. Any later one is free, so that steps
    never use up more tries than answering at once would.
    """
    attempt, line, now = turn.progress.attempt, judged.line, turn.now.timestamp()
    if attempt.wait(now):
        return
    index, item = attempt.open[0], attempt.item
    is_wrong = line.kind is LineKind.WRONG
    missed = any(move.item == index for move in attempt.moves)
    _add_line(turn, line)
    if judged.answer or (is_wrong and not missed):
        response = judged.answer or leads_to(item.problem, line)
        if not is_wrong and not item.is_right(response):
            # A rounded decimal.
            response = item.answer
        counted = judged.verdict.counted
        key = counted and topic_of(item).key_for(counted.topic, counted.mistake)
        if _move(turn, Reply(index, response), took, mistakes=(key,) if key else ()):
            return
    turn.save()


def _move(turn: Turn, reply: Reply, took: float | None, mistakes: tuple[str, ...] = ()) -> bool:
    """Judges and stores a reply to a task, and returns whether it counted.

    A round's last move also books the round. `mistakes` are those found in a wrong step.
    """
    progress, working = turn.progress, turn.progress.notes.working
    lines = progress.notes.lines if working else []
    more_than_answer = len(lines) > 1 or any(not isinstance(line.math, Number) for line in lines)
    with_steps = more_than_answer and has_done_steps(progress)
    attempt = rounds.respond(
        progress.timed_attempt(turn.now),
        reply,
        turn.now.timestamp(),
        took,
        with_steps=with_steps,
        mistakes=mistakes,
        topic=topic_of(progress.attempt.deal.items[reply.item]),
    )
    if attempt is None:
        return False
    outcome, item = attempt.moves[-1], attempt.deal.items[reply.item]
    if working and reply.item not in attempt.open:
        turn.note(working=[], told_last_step=False)
    elif progress.notes.told_last_step:
        turn.note(told_last_step=False)
    if isinstance(item, Pair):
        # The card ids and decoys mean nothing once the board is gone, so they aren't stored.
        item = replace(item, id="", answer_id="", decoys=())
    turn.set_attempt(attempt)
    shown = working if more_than_answer else None
    if shown and not item.topic:
        turn.note(set_workings=progress.notes.set_workings | {str(reply.item): shown})
    move = Move(
        pupil=turn.pupil,
        turn=progress.turn,
        round_number=progress.rounds_played + 1,
        made_at=turn.now,
        seconds=outcome.seconds,
        topic=item.topic,
        item_data=storage.dump_item(item),
        response=outcome.response,
        correct=outcome.correct,
        first_try=outcome.first_try,
        mistake=outcome.mistake,
        working=shown,
    )
    with transaction.atomic():
        # The answers to a teacher's own problems are kept by the feature that dealt them.
        if item.topic:
            move.save()
        if attempt.done:
            _finish_round(turn)
        else:
            turn.set(step=attempt.item.task)
        if outcome.show_solution:
            turn.set(step=Step.SOLUTION)
        turn.save()
    return True


def _finish_round(turn: Turn) -> None:
    """Books the round, tells the features, and goes on to a worked item or the result."""
    ended = booking.book_round(turn)
    for listen in features.LISTENERS:
        turn.note(news=turn.progress.notes.news | listen(turn, ended))
    turn.set(step=Step.RESULT if turn.progress.notes.revisit is None else Step.SOLUTION)


def _ask_question(turn: Turn, rng: Random) -> None:
    attempt = turn.progress.attempt
    of_item = [topic_of(item) for item in attempt.deal.items]
    made = [of_item[m.item].mistake(m.mistake).term for m in reversed(attempt.moves) if m.mistake]
    asked = choosing.ask(
        pupil=turn.pupil,
        tier=rules.tier_of(attempt.deal.difficulty),
        round_number=turn.progress.rounds_played,
        prefer_terms=[*made, *of_item[-1].terms_of(attempt.deal.items[-1])],
        rng=rng,
    )
    turn.set(step=Step.QUESTION)
    turn.note(asked=asked)
    turn.save()


def _answer_question(turn: Turn, choice: int) -> None:
    turn.set(step=Step.FEEDBACK)
    with transaction.atomic():
        booking.book_answer(turn, choice)
        turn.save()
