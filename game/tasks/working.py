"""The lines that a pupil writes on the way to a typed answer."""

from dataclasses import dataclass
from enum import StrEnum

from game.maths.expressions import Expression


class LineKind(StrEnum):
    # It has the value that the problem asks for.
    HOLDS = "holds"
    # A true calculation on the way, such as 30 ÷ 5 for 2/5 of 30.
    PART = "part"
    WRONG = "wrong"
    # The pupil asked for the next step, and got this one.
    GIVEN = "given"


@dataclass(frozen=True)
class Line:
    """One step, or a `Chain` of them with equals signs. Databases hold the fields' names."""

    math: Expression
    kind: LineKind
