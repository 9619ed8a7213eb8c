"""Pictures as inline SVG."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from game.maths import pictures
from questions.drawing import bars

from . import geometry
from .descriptions import describe

_GEOMETRY: dict[type, Callable[[Any], geometry.Drawing]] = {
    pictures.Rows: geometry.rows,
    pictures.Circles: geometry.circles,
    pictures.UnequalBar: geometry.unequal_bar,
    pictures.Counters: geometry.counters,
    pictures.Grid: geometry.grid,
    pictures.BarModel: geometry.bar_model,
    pictures.Area: geometry.area,
    pictures.NumberLine: geometry.number_line,
}


def picture(shown: pictures.Picture | None, described: bool = True) -> SafeString:
    """The picture as inline SVG, or nothing for None.

    With `described` false a screen reader skips it, which suits a picture that repeats the number
    beside it.
    """
    return _picture(shown, described, get_language()) if shown else SafeString()


@lru_cache(maxsize=512)
def _picture(shown: pictures.Picture, described: bool, language: str) -> SafeString:
    description = describe(shown) if described else ""
    if isinstance(shown, pictures.Bars):
        return bars(**vars(shown), description=description)
    context = {"drawing": _GEOMETRY[type(shown)](shown), "description": description}
    return mark_safe(render_to_string("game/maths/drawing.html", context).strip())
