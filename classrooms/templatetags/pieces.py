from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def piece(name: str, /, **values: object) -> SafeString:
    """Like `include … only`, but rendered once for each language and set of values.

    The template sees nothing else, so what is kept can't be anyone's in particular. Pass plain
    values that recur: numbers, choices and fixed texts.
    """
    return _rendered(name, get_language(), **values)


@lru_cache(maxsize=2048, typed=True)
def _rendered(name: str, language: str, /, **values: object) -> SafeString:
    return render_to_string(name, values)
