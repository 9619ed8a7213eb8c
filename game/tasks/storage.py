"""Rounds, items and mistake memories as JSON values that carry their version.

Databases hold these, without the fields that have their default. To change a layout or a default,
give it a new version, and write a migration for the old one.
"""

from functools import lru_cache, partial
from typing import Any, cast

from cattrs import Converter

from game.maths.expressions import PRECEDENCE, Chain, Expression, Gap, Operation, Stacked
from game.maths.numbers import Number, read_response
from game.rules import Attempt, Memory, Outcome, Trace

from . import TASKS
from .choice import Option
from .item import Item
from .working import Line

ATTEMPT_VERSION, ITEM_VERSION, MEMORY_VERSION = 3, 2, 1


def _dump_expression(expression: Expression) -> Any:
    """A number or a gap as its text, and anything else as a list that starts with its sign."""
    match expression:
        case Operation(left, sign, right):
            return [sign, _dump_expression(left), _dump_expression(right)]
        case Stacked(top, bottom, whole):
            return ["/", *map(_dump_expression, filter(None, (top, bottom, whole)))]
        case Chain(sign, sides):
            return [sign, *map(_dump_expression, sides)]
    return str(expression)


def _load_expression(data: Any) -> Expression:
    if isinstance(data, str):
        return Gap(percent=data == "?%") if data in ("?", "?%") else _load_number(data)
    sign, parts = data[0], tuple(map(_load_expression, data[1:]))
    if sign == "/":
        return Stacked(*cast(Any, parts))
    return Operation(parts[0], sign, parts[1]) if sign in PRECEDENCE else Chain(sign, parts)


# Every move loads its whole round, and the same few numbers come again and again.
_load_number = lru_cache(maxsize=1024)(partial(Number.parse, most_digits=200))

_converter = Converter(omit_if_default=True, unstruct_collection_overrides={tuple: list})
_converter.register_unstructure_hook(Number, str)
_converter.register_structure_hook(Number, lambda text, _type: _load_number(text))
_converter.register_unstructure_hook(Option, str)
_converter.register_structure_hook(Option, lambda text, _type: read_response(text))
_converter.register_unstructure_hook(Expression, _dump_expression)
_converter.register_structure_hook(Expression, lambda data, _type: _load_expression(data))
_converter.register_unstructure_hook_func(
    lambda kind: kind is Item, lambda item: {"task": item.task, **_converter.unstructure(item)}
)
_converter.register_structure_hook_func(
    lambda kind: kind is Item, lambda data, _type: _converter.structure(data, TASKS[data["task"]])
)


def dump_attempt(attempt: Attempt[Any]) -> list[Any]:
    return [ATTEMPT_VERSION, _converter.unstructure(attempt, Attempt[Item])]


def load_attempt(data: list[Any]) -> Attempt[Any]:
    (fields,) = _body(data, ATTEMPT_VERSION)
    return _converter.structure(fields, Attempt[Item])


def load_outline(data: list[Any]) -> tuple[str, int, list[Outcome]]:
    """The topic and difficulty of a stored attempt's latest item, and the attempt's moves.

    It skips loading the items, which is slow for a whole class.
    """
    (fields,) = _body(data, ATTEMPT_VERSION)
    moves, deal = [Outcome(**move) for move in fields.get("moves", ())], fields["deal"]
    latest = moves[-1].item if moves else 0
    return deal["items"][latest].get("topic", ""), deal["difficulties"][latest], moves


def dump_item(item: Item) -> dict[str, Any]:
    return {"version": ITEM_VERSION, **_converter.unstructure(item, Item)}


def load_item(data: dict[str, Any]) -> Any:
    _body([data["version"]], ITEM_VERSION)
    return _converter.structure(data, TASKS[data["task"]])


def dump_lines(lines: list[Line]) -> list[Any]:
    return _converter.unstructure(lines, list[Line])


def load_lines(data: list[Any]) -> list[Line]:
    return _converter.structure(data, list[Line])


def dump_memory(memory: Memory) -> list[Any]:
    rows = [
        [
            trace.mistake,
            trace.offered,
            "".join("01"[hit] for hit in trace.recent),
            trace.passes_due,
            trace.flagged,
            trace.was_flagged,
        ]
        for trace in memory
    ]
    return [MEMORY_VERSION, *rows]


def load_memory(data: list[Any] | None) -> Memory:
    """Loads a stored memory of mistakes. An empty value gives a new pupil's memory."""
    if not data:
        return ()
    return tuple(
        Trace(mistake, offered, tuple(hit == "1" for hit in recent), *probe)
        for mistake, offered, recent, *probe in _body(data, MEMORY_VERSION)
    )


def _body(data: list[Any], version: int) -> list[Any]:
    if data[0] != version:
        raise ValueError(f"Stored in format {data[0]}, which needs a newer MatSpil.")
    return data[1:]
