"""Logs that hold no names, codes, searches or one-time links.

Any of those can turn up in an address or in an exception's text, so neither is written: a request
is logged by its route, and an exception by its type and traceback.
"""

import logging
import traceback
from typing import Any

from config import OWN_PACKAGES

# The text of these says what is wrong with the server, and quotes no row.
PLAIN_ERRORS = {"OperationalError", "InterfaceError", "TemplateDoesNotExist", "ImportError"}
# gunicorn follows these words with what the client sent.
GUNICORN_QUOTES = ("Invalid request", "Error handling request")
HINTS = {
    "django.security.DisallowedHost": "Refused a host name other than MATSPIL_SITE_URL's",
    "django.security.csrf": "Refused a form that was stale, or not sent from MATSPIL_SITE_URL",
}


def describe(request: Any) -> str:
    """The request's method and route, as in `POST /admin/classrooms/classroom/<int:class_id>/`."""
    match = getattr(request, "resolver_match", None)
    method = request.method if request.method in ("GET", "HEAD", "POST") else "OTHER"
    return f"{method} /{match.route}" if match else f"{method} (no route)"


def _message(record: logging.LogRecord) -> str:
    source = record.name.partition(".")[0]
    if source in OWN_PACKAGES:
        return record.getMessage()
    if source == "gunicorn":
        text = record.getMessage()
        return next(filter(text.startswith, GUNICORN_QUOTES), text)
    if record.name in HINTS:
        return HINTS[record.name]
    if hasattr(request := getattr(record, "request", None), "method"):
        return describe(request)
    # A library's wording, without the values that it would fill in.
    return record.msg if record.args and isinstance(record.msg, str) else "(text withheld)"


def _traceback(error: BaseException) -> str:
    chain: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in chain:
        chain.append(cause)
        cause = cause.__cause__ or cause.__context__
    lines = []
    for link in reversed(chain):
        name = type(link).__name__
        if name in PLAIN_ERRORS:
            name += ": " + str(link).partition("\n")[0]
        elif isinstance(link, OSError) and link.errno:
            name += f": {link.strerror}"
        lines += ["Traceback:\n", *traceback.format_tb(link.__traceback__), f"{name}\n"]
    return "".join(lines).rstrip()


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        when = self.formatTime(record, "%Y-%m-%dT%H:%M:%S%z")
        line = f"{when} {record.levelname} {record.name}: {_message(record)}"
        if record.exc_info and record.exc_info[1] and record.name not in HINTS:
            line += "\n" + _traceback(record.exc_info[1])
        return line


def has_traceback(record: logging.LogRecord) -> bool:
    return bool(record.exc_info)


CONFIGURATION: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": DiscreetFormatter}},
    "handlers": {
        "stdout": {
            "class": "logging.StreamHandler",
            "stream": "ext://sys.stdout",
            "formatter": "discreet",
        }
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # config.middleware already writes a line for every request that fails.
        "django.request": {"filters": [has_traceback]},
        "axes": {"level": "ERROR"},
        "config": {"level": "INFO"},
        "gunicorn.error": {"handlers": [], "level": "INFO", "propagate": True},
        "gunicorn.access": {"handlers": [], "level": "ERROR", "propagate": False},
    },
}
