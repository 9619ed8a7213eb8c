"""The topics. Each is a module here that calls `register`, and is found by being here."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from .topic import REGISTERED, Topic

# What a pupil plays until they choose, and all that a client that can't choose ever gets.
FIRST = "reduce"


@cache
def topics() -> dict[str, Topic[Any]]:
    """Every topic by key, in the suggested order."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return {topic.key: topic for topic in sorted(REGISTERED, key=lambda topic: topic.place)}
