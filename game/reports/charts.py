"""The geometry of a small line chart. Templates draw it as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil

# The plot's edges within a view box of 320 by 170.
LEFT, RIGHT, TOP, BOTTOM = 44, 298, 10, 142


@dataclass(frozen=True)
class Chart:
    """A line chart's coordinates: whole numbers, which no language writes with a decimal comma."""

    title: object
    # (x, y)
    points: list[tuple[int, int]]
    # (y, value) and (x, day)
    grid: list[tuple[int, int]]
    days: list[tuple[int, date]]


def line_chart(
    title: object, values: Sequence[tuple[date, float | None]], ticks: Sequence[int] = ()
) -> Chart:
    """Lays out a chart of values by day.

    The days must be in order, and are drawn to scale. A day without a value gets no point, but
    keeps its place.
    """
    known = [(day, value) for day, value in values if value is not None]
    if not ticks:
        step = ceil(max((value for _, value in known), default=0) / 4) or 1
        ticks = range(0, 5 * step, step)
    first, last = values[0][0], values[-1][0]

    def x(day: date) -> int:
        return round(
            LEFT + (RIGHT - LEFT) * ((day - first) / (last - first) if last > first else 0.5)
        )

    def y(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]))

    return Chart(
        title,
        points=[(x(day), y(value)) for day, value in known],
        grid=[(y(tick), tick) for tick in ticks],
        days=[(x(day), day) for day in sorted({first, first + (last - first) / 2, last})],
    )
