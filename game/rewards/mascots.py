"""Picking things for a mascot, and dressing it. Nothing is ever lost, bought or won by chance."""

from dataclasses import dataclass
from functools import lru_cache

from django.db import transaction
from django.db.models import F

from classrooms.models import Pupil
from game.rewards.accessories import SLOT_OF, with_accessory
from game.rewards.models import Mascot
from game.rules import rewards
from leaderboard.models import Standing


@dataclass(frozen=True)
class Savings:
    """How many mascot things a pupil may pick now, and how far they are from the next."""

    picks: int
    saved: int
    price: int
    earned_all: bool
    done_for_today: bool


def mascot_of(pupil: Pupil) -> Mascot:
    """The pupil's mascot, or an unsaved one. It is shared between requests, so only read it."""
    return _kept(pupil.pk, pupil.code_seed, pupil.mascot_version)


@lru_cache(maxsize=2000)
def _kept(pupil_id: int, code_seed: str, version: int) -> Mascot:
    """Every step of the game draws the mascot. The seed tells apart pupils who had the same id."""
    return Mascot.objects.filter(pupil=pupil_id).first() or Mascot(pupil_id=pupil_id)


def picks_earned(effort: int) -> int:
    return min(rewards.accessories_earned(effort)[0], len(SLOT_OF))


def savings_of(pupil: Pupil, standing: Standing) -> Savings:
    earned, saved = rewards.accessories_earned(standing.effort)
    is_today = standing.effort_day == pupil.school.today()
    return Savings(
        picks=max(picks_earned(standing.effort) - len(mascot_of(pupil).owned), 0),
        saved=saved,
        price=rewards.price_of(earned),
        earned_all=earned >= len(SLOT_OF),
        done_for_today=is_today and standing.day_effort >= rewards.DAILY_EFFORT,
    )


def _locked(pupil: Pupil) -> Mascot:
    return Mascot.objects.select_for_update(of=["self"]).get_or_create(pupil_id=pupil.pk)[0]


@transaction.atomic
def put_on(*, pupil: Pupil, key: str) -> None:
    """Puts a thing on the pupil's mascot.

    A thing that the pupil doesn't own takes one of their picks. Without a pick, nothing happens.
    """
    mascot = _locked(pupil)
    if key not in mascot.owned:
        effort = Standing.objects.filter(pupil=pupil).values_list("effort", flat=True).first()
        if len(mascot.owned) >= picks_earned(effort or 0):
            return
        mascot.owned.append(key)
    mascot.worn = with_accessory(mascot.worn, key)
    _save(mascot, pupil)


@transaction.atomic
def take_off(*, pupil: Pupil, key: str) -> None:
    mascot = _locked(pupil)
    mascot.worn = [other for other in mascot.worn if other != key]
    _save(mascot, pupil)


def _save(mascot: Mascot, pupil: Pupil) -> None:
    mascot.save()
    Pupil.objects.filter(pk=pupil.pk).update(mascot_version=F("mascot_version") + 1)
    pupil.refresh_from_db(fields=["mascot_version"])
