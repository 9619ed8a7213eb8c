"""What each step shows. Nothing that tells which cards belong together gets past here."""

from datetime import datetime
from math import ceil
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from classrooms.models import Pupil
from game import cards, hints, rules, stencils
from game.models import Progress, Step
from game.play import limits_of
from leaderboard import ranking, scoring
from leaderboard.models import Level
from questions.choosing import Asked
from questions.entries import Tier

DIFFICULTIES_PER_LEVEL = 3
# The speed bonus, as a share of the base points, from which each of the three stars is lit.
STAR_SHARES = (0, 0.15, 0.3)

Context = dict[str, Any]


class Question(NamedTuple):
    """As much of a question as its step may show."""

    text: str
    options: tuple[str, ...] = ()
    explanation: str = ""
    term: str = ""


def screen(pupil: Pupil, progress: Progress, now: datetime, *, csrf_token: str) -> SafeString:
    step = Step(progress.step)
    if step is Step.FEEDBACK and not progress.in_game(now):
        step = Step.START
    template = f"game/steps/{step}.html"
    wait = ceil(progress.attempt.wait(now.timestamp())) if progress.in_round else 0
    context: Context = {"step": step.value, "wait": wait}
    own: Context = {"turn": progress.token, "csrf_token": csrf_token}
    match step:
        case Step.BOARD:
            shape, blanks = _board(progress.attempt)
            return stencils.fill(template, context | shape, own | blanks)
        case Step.QUESTION | Step.FEEDBACK:
            return stencils.fill(
                template, context | _question(progress), own | {"name": pupil.name}
            )
        case Step.START:
            context |= _start(pupil, progress)
        case Step.SOLUTION:
            context["solution"] = hints.solution_for(progress.attempt.moves[-1].left)
        case Step.RESULT:
            context |= _result(pupil, progress)
    return render_to_string(template, context | own | {"pupil": pupil})


def _start(pupil: Pupil, progress: Progress) -> Context:
    standing = scoring.standing_of(pupil)
    return {
        "first_name": pupil.name.partition(" ")[0],
        "first_time": not progress.rounds_played,
        "score": standing.score,
        "goal": ranking.goal_of(pupil.classroom),
        "climb": climb(pupil, progress, standing.level, bool(standing.set_level)),
    }


def climb(pupil: Pupil, progress: Progress, level: Level, set_by_teacher: bool) -> Context:
    """The pupil's level, and how near the next one is. The bar never shrinks."""
    if pupil.classroom.hide_levels:
        return {}
    goal = level * DIFFICULTIES_PER_LEVEL + 1
    if set_by_teacher or goal > limits_of(pupil).highest:
        return {"level": level}
    # The last stretch is the good round that earns the level.
    share = 1 - max(goal - progress.peak_score, 0) / DIFFICULTIES_PER_LEVEL
    return {"level": level, "next": Level(level + 1), "percent": 5 + round(85 * max(share, 0))}


def _board(attempt: rules.Attempt) -> tuple[Context, Context]:
    """The stencil's shape, and its blanks."""
    board, matches = attempt.board, len(attempt.matched)
    last = attempt.moves[-1] if attempt.moves else None
    miss = last if last and not last.correct and not last.show_solution else None
    shape = {
        "support": board.support,
        "tier": Tier[rules.tier_of(board.difficulty).name],
        "remaining": len(board.lefts) - matches - len(attempt.shown),
        "hint": bool(miss),
        "just_matched": bool(last and last.correct),
    }
    blanks: Context = {
        **cards.draw(attempt, miss),
        "board_id": board.lefts[0].id,
        "difficulty": board.difficulty,
        "rows": len(board.rights),
        "points": rules.MATCH_POINTS * matches,
    }
    if miss:
        hint = hints.hint_for(miss)
        pictures = "".join(number + bars for number, bars in hint.pictures)
        blanks |= {"hint_text": hint.text, "hint_pictures": mark_safe(pictures)}
    return shape, blanks


def _result(pupil: Pupil, progress: Progress) -> Context:
    result = rules.RoundResult(**progress.panel["result"])
    award = scoring.Award(**progress.panel["award"])
    goal = ranking.goal_of(pupil.classroom)
    stars = sum(result.speed > share * result.base for share in STAR_SHARES)
    return {
        "result": result,
        "award": award,
        "stars": stars,
        "goal": goal,
        "reached_goal": goal and goal.reached and goal.matches - result.matches < goal.target,
        "new_level": award.new_level and not pupil.classroom.hide_levels,
        "climb": climb(pupil, progress, Level(award.level), award.level_is_set),
    }


def _question(progress: Progress) -> Context:
    asked = Asked.from_json(progress.panel["asked"])
    if (choice := progress.panel.get("choice")) is None:
        return {"asked": Question(asked.text, asked.options)}
    return {
        "asked": Question(asked.text, explanation=asked.explanation, term=asked.term),
        "correct": choice == asked.right,
        "right_answer": asked.options[asked.right],
        "bonus": rules.QUESTION_POINTS,
    }
