"""Finding elements in a page, whatever the order of their attributes."""

import html
import re


def attributes_of(tag):
    """One that has no value, such as `disabled`, is the empty string."""
    pairs = re.findall(r'\s([\w-]+)(?:="([^"]*)")?', tag)
    return {name: html.unescape(value) for name, value in pairs}


def elements(text, **wanted):
    """The attributes of each element that has the wanted ones."""
    found = map(attributes_of, re.findall(r"<\w+\s[^>]*>", text))
    return [attributes for attributes in found if wanted.items() <= attributes.items()]


def values_of(text, name):
    """What the inputs or buttons of this name would send."""
    return [element["value"] for element in elements(text, name=name)]


def hidden_fields(text):
    return {field["name"]: field.get("value", "") for field in elements(text, type="hidden")}
