"""Each named mistake in a teacher's words, with something to try in class."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from game.rules import Mistake


@dataclass(frozen=True)
class Advice:
    name: object
    # Takes the number of pupils as `count`.
    headline: object
    tip: object

    def headline_for(self, count: int) -> str:
        return self.headline % {"count": count}  # type: ignore[operator]


ADVICE = {
    Mistake.ONE_SIDE: Advice(
        _("Divides only the numerator, or only the denominator"),
        ngettext_lazy(
            "%(count)d pupil divides only the numerator, or only the denominator",
            "%(count)d pupils divide only the numerator, or only the denominator",
            "count",
        ),
        _("Shade 6/8 and 3/8 on equal strips, and ask why the second got smaller."),
    ),
    Mistake.SUBTRACTS: Advice(
        _("Subtracts the same number from both"),
        ngettext_lazy(
            "%(count)d pupil subtracts the same number from numerator and denominator",
            "%(count)d pupils subtract the same number from numerator and denominator",
            "count",
        ),
        _("Put 3/4, 2/3 and 1/2 on a number line: taking 1 from both moves the fraction."),
    ),
    Mistake.DIFFERENT_DIVISORS: Advice(
        _("Divides the two by different numbers"),
        ngettext_lazy(
            "%(count)d pupil divides numerator and denominator by different numbers",
            "%(count)d pupils divide numerator and denominator by different numbers",
            "count",
        ),
        _("Have them list the factors of both numbers, and circle a shared one before dividing."),
    ),
    Mistake.TURNS_OVER: Advice(
        _("Turns the fraction over"),
        ngettext_lazy(
            "%(count)d pupil turns the fraction over",
            "%(count)d pupils turn the fraction over",
            "count",
        ),
        _("Before any working, ask: is it more or less than one whole? So is the answer."),
    ),
    Mistake.SWAPS_PARTS: Advice(
        _("Swaps whole part and remainder"),
        ngettext_lazy(
            "%(count)d pupil swaps the whole part and the remainder",
            "%(count)d pupils swap the whole part and the remainder",
            "count",
        ),
        _("Build 17/5 from paper fifths, and have them say “3 wholes and 2 left” before writing."),
    ),
    Mistake.MISSING_PART: Advice(
        _("Uses the missing part as the remainder"),
        ngettext_lazy(
            "%(count)d pupil uses the missing part as the remainder",
            "%(count)d pupils use the missing part as the remainder",
            "count",
        ),
        _("Mark 17/5 on a number line, and count on from 3 rather than back from 4."),
    ),
    Mistake.DROPS_WHOLE: Advice(
        _("Drops the whole part"),
        ngettext_lazy(
            "%(count)d pupil drops the whole part",
            "%(count)d pupils drop the whole part",
            "count",
        ),
        _("Draw 17/5 and 2/5 as bars side by side, and ask where the three full bars went."),
    ),
}
