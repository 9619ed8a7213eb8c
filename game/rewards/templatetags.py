"""A pupil's mascot and a game's summary, for the pages of any app."""

from collections.abc import Collection, Sequence
from typing import Any

from django import template

from classrooms.models import Classroom, Pupil
from game.playing.models import Game
from game.playing.turns import progress_of
from game.rewards.accessories import layers_of
from game.rewards.mascots import mascot_of, savings_of
from game.rewards.models import Mascot
from game.rewards.summary import ROUNDS_TO_SUMMARY, Summary, summary_of
from leaderboard.models import Standing
from leaderboard.ranking import RankingRow

register = template.Library()


@register.inclusion_tag("game/rewards/_mascot.html")
def mascot_in(outfit: Collection[str]) -> dict[str, Any]:
    return {"layers": layers_of(outfit)}


@register.inclusion_tag("game/rewards/_mascot.html")
def mascot(pupil: Pupil) -> dict[str, Any]:
    """Draws the pupil's mascot, or the site's if it wears nothing or mascots are switched off."""
    worn = not pupil.classroom.hide_mascots and mascot_of(pupil).worn
    return {"layers": worn and layers_of(worn)}


@register.simple_tag
def with_outfits(
    rows: Sequence[RankingRow], classroom: Classroom
) -> list[tuple[RankingRow, list[str] | None]]:
    """A leaderboard's rows, each with its mascot's outfit, or with None where none may show."""
    # Classmates know each other's mascots, which would give an alias away.
    if classroom.hide_mascots or classroom.use_aliases:
        return [(row, None) for row in rows]
    mascots = Mascot.objects.filter(pupil__in=[row.pupil_id for row in rows])
    worn = dict(mascots.values_list("pupil", "worn"))
    return [(row, worn.get(row.pupil_id, [])) for row in rows]


@register.inclusion_tag("game/rewards/_savings.html")
def savings(pupil: Pupil, standing: Standing, *, linked: bool = True) -> dict[str, Any]:
    shown = not pupil.classroom.hide_mascots
    return {"savings": shown and savings_of(pupil, standing), "linked": linked}


@register.simple_tag
def summary_if_due(pupil: Pupil) -> Summary | None:
    """The summary of the latest rounds, after every tenth round of the game in play."""
    progress = progress_of(pupil)
    if progress.rounds_played < ROUNDS_TO_SUMMARY or progress.game_id is None:
        return None
    played = Game._base_manager.values_list("round_count", flat=True).get(pk=progress.game_id)
    if played % ROUNDS_TO_SUMMARY:
        return None
    rounds = pupil.rounds.filter(number__gt=progress.rounds_played - ROUNDS_TO_SUMMARY)
    return summary_of(pupil, list(rounds.order_by("number")))


@register.simple_tag
def game_summary(pupil: Pupil, game: Game) -> Summary:
    return summary_of(pupil, list(game.rounds.order_by("number")))
