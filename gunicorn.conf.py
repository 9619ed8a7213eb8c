"""Gives plain `gunicorn config.wsgi` in a checkout the settings that `matspil serve` uses."""

from config.server.gunicorn import *  # noqa: F403
