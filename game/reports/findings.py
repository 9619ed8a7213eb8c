"""The mistakes that pupils make now, each with its evidence."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import F

from classrooms.models import Pupil
from game import rules
from game.models import Move
from game.reports.advice import ADVICE, Advice
from game.turns import progress_of

EXAMPLES = 2
# About a hundred rounds. Looking no further back keeps a year's report as quick as a week's.
EXAMPLE_TURNS = 1000


@dataclass(frozen=True, slots=True)
class Miss:
    """A card, and what the pupil matched it with."""

    numerator: int
    denominator: int
    picked: Fraction

    @property
    def answer(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


@dataclass(frozen=True, slots=True)
class Case:
    pupil: Pupil
    flag: rules.Flag
    examples: list[Miss]


@dataclass(frozen=True, slots=True)
class Finding:
    advice: Advice
    cases: list[Case]

    @property
    def headline(self) -> str:
        return self.advice.headline_for(len(self.cases))


def flags_of(pupil: Pupil) -> list[rules.Flag]:
    """Free after `select_related("progress")`."""
    return rules.flagged(progress_of(pupil).learner)


def findings_for(pupils: Sequence[Pupil], *, with_examples: bool = True) -> list[Finding]:
    """The mistake with the most pupils first."""
    flags = [(pupil, flag) for pupil in pupils for flag in flags_of(pupil)]
    wanted = {(pupil.pk, flag.mistake.value) for pupil, flag in flags if with_examples}
    examples = _examples(wanted)
    cases: dict[rules.Mistake, list[Case]] = {mistake: [] for mistake in rules.Mistake}
    for pupil, flag in flags:
        cases[flag.mistake].append(Case(pupil, flag, examples[pupil.pk, flag.mistake.value]))
    findings = [Finding(ADVICE[mistake], found) for mistake, found in cases.items() if found]
    return sorted(findings, key=lambda finding: -len(finding.cases))


def _examples(wanted: set[tuple[int, str]]) -> dict[tuple[int, str], list[Miss]]:
    """The latest different cards on which each pupil made each mistake."""
    hits = Move.objects.filter(
        pupil__in={pupil_id for pupil_id, _ in wanted},
        mistake__in={mistake for _, mistake in wanted},
        first_try=True,
        turn__gt=F("pupil__progress__turn") - EXAMPLE_TURNS,
    )
    columns = ["numerator", "denominator", "picked_numerator", "picked_denominator"]
    rows = hits.order_by("-turn").values_list("pupil", "mistake", *columns)
    examples: dict[tuple[int, str], list[Miss]] = defaultdict(list)
    for pupil_id, mistake, numerator, denominator, *picked in rows:
        found = examples[pupil_id, mistake]
        if len(found) < EXAMPLES:
            miss = Miss(numerator, denominator, Fraction(*picked))
            if miss not in found:
                found.append(miss)
    return examples
