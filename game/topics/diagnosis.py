"""Named mistakes, and which of them best explains a wrong response."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from game.maths.numbers import Number, Response
from game.tasks import Entry, Item

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Frequency(IntEnum):
    """How often children make a mistake, beside the topic's others."""

    RARE = 0
    USUAL = 1
    COMMON = 2


@dataclass(frozen=True, eq=False)
class Mistake:
    # Stored, and unique within the topic: never change one.
    key: str
    # For the teacher: what the pupil does, and something to try in class.
    name: "StrOrPromise"
    tip: "StrOrPromise"
    # For the pupil. It must be true of every item and response that it is shown with.
    hint: "StrOrPromise"
    # A `questions.terms.Term`, which the round's bonus question then prefers.
    term: str
    # What a pupil who makes the mistake responds to an item, the most typical response first.
    # Nothing, if it can't show there.
    responses: Callable[[Any], Iterable[Response]]
    frequency: Frequency = Frequency.USUAL


class HasMistakes(Protocol):
    @property
    def mistakes(self) -> tuple[Mistake, ...]: ...

    def __hash__(self) -> int: ...


class Likelihood(NamedTuple):
    """How likely a mistake is to be behind a response. The first field that differs decides."""

    needs_no_further_step: bool
    made_before: bool
    frequency: Frequency


# Dealing a round asks about the same few items many times. Each takes some kilobytes to keep.
@lru_cache(maxsize=256)
def wrong_responses(topic: HasMistakes, item: Item) -> dict[Mistake, list[Response]]:
    """For each mistake that can show on the item, the responses that it leads to."""
    found = {
        mistake: [r for r in mistake.responses(item) if item.can_give(r) and not item.is_right(r)]
        for mistake in topic.mistakes
    }
    return {mistake: responses for mistake, responses in found.items() if responses}


def explanations(
    topic: HasMistakes, item: Item, response: Response, made_before: Collection[str] = ()
) -> dict[str, Likelihood]:
    """The keys of the mistakes that explain a response, the likeliest first."""
    found = {}
    for mistake, results in wrong_responses(topic, item).items():
        if fitting := [result for result in results if item.could_be(response, result)]:
            as_it_is = plainly(response) in map(plainly, fitting)
            found[mistake.key] = Likelihood(as_it_is, mistake.key in made_before, mistake.frequency)
    return dict(sorted(found.items(), key=lambda pair: pair[1], reverse=True))


def further_explanations(
    mistakes: Iterable[Mistake], item: Entry, response: Any
) -> dict[str, Likelihood]:
    """The keys of a topic's further mistakes that lead to just this response."""
    return {
        mistake.key: Likelihood(True, False, mistake.frequency)
        for mistake in mistakes
        if not response.equals(item.answer)
        and plainly(response) in map(plainly, mistake.responses(item.problem))
    }


def plainly(response: Any) -> Any:
    """3/1 as 3, since leaving out a denominator of 1 is no step."""
    if isinstance(response, Number) and response.part and response.denominator == 1:
        return Number(response.whole + response.numerator)
    return response


def likeliest(found: dict[str, Likelihood]) -> tuple[str, ...]:
    """The key of the one explanation that is likelier than the rest, or those of a real tie."""
    best = max(found.values(), default=None)
    return tuple(key for key, likelihood in found.items() if likelihood == best)


@lru_cache(maxsize=256)
def diagnostic_answers(topic: HasMistakes, item: Item) -> dict[str, list[Response]]:
    """For each mistake that the item can tell from the others, the responses that name it."""
    own = {
        mistake.key: [
            r for r in results if likeliest(explanations(topic, item, r)) == (mistake.key,)
        ]
        for mistake, results in wrong_responses(topic, item).items()
    }
    return {key: responses for key, responses in own.items() if responses}


@lru_cache(maxsize=256)
def tells_mistakes_apart(topic: HasMistakes, item: Item) -> bool:
    """Whether each mistake's most typical response to the item is named as that mistake."""
    return all(
        likeliest(explanations(topic, item, results[0])) == (mistake.key,)
        for mistake, results in wrong_responses(topic, item).items()
    )
