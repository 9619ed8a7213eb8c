"""gunicorn's settings: `gunicorn -c python:config.server.gunicorn`."""

import sys

from config import logs
from config.server.preparation import prepare_once

wsgi_app = "config.wsgi"
workers = 2
worker_class = "config.server.worker.BufferingWorker"
timeout = 60
graceful_timeout = 10
# A worker's heap fragments by some 25 bytes a request, which would add up over a school year.
max_requests = 200_000
max_requests_jitter = 50_000
# Responses are buffered, so there is no socket to send a file to.
sendfile = False
# config.middleware decides which proxies to believe.
forwarded_allow_ips = ""
# It would be written to the home folder, and shared by every server that the user runs.
control_socket_disable = True
logconfig_dict = logs.CONFIGURATION


def on_starting(server: object) -> None:
    if not prepare_once():
        sys.exit(1)
