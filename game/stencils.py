"""Templates that are rendered once for each shape, with blanks to fill in at every use."""

import secrets
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

# Random, so that no teacher's text can pass for a blank.
_MARK = secrets.token_hex(8)


def fill(template: str, shape: Mapping[str, Hashable], blanks: Mapping[str, Any]) -> SafeString:
    """The template sees these values alone. It may do anything with those of `shape`, which
    should often recur, but `blanks` it may only print."""
    parts = list(_cut(template, get_language(), tuple(blanks), **shape))
    parts[1::2] = [conditional_escape(blanks[name]) for name in parts[1::2]]
    return mark_safe("".join(parts))


@lru_cache(maxsize=1024, typed=True)
def _cut(template: str, language: str, blanks: tuple[str, ...], /, **shape: object) -> list[str]:
    """Text and the names of blanks, by turns."""
    marks = {name: f"{_MARK}{name}{_MARK}" for name in blanks}
    return render_to_string(template, shape | marks).split(_MARK)
