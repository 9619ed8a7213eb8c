"""The site, with its clock at the time that a request's X-Now header gives."""

import time_machine

from config import wsgi


def application(environ, start_response):
    if now := environ.get("HTTP_X_NOW"):
        with time_machine.travel(float(now), tick=False):
            return wsgi.application(environ, start_response)
    return wsgi.application(environ, start_response)
