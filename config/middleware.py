"""What happens to a request before Django's own middleware sees it."""

import ipaddress
import logging
import time
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from classrooms.tenancy import Handler
from config import logs, views

logger = logging.getLogger("config.requests")
SLOW_SECONDS = 1

Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def _address(text: str) -> Address | None:
    text = text.strip()
    # Some proxies add the client's port.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: Address | None) -> bool:
    return address is not None and any(address in net for net in settings.TRUSTED_PROXIES)


@cache
def _warn_once() -> None:
    logger.warning("Ignored forwarded headers from a proxy not in MATSPIL_TRUSTED_PROXIES")


def proxy_middleware(get_response: Handler) -> Handler:
    """Takes the client's address and scheme from a trusted proxy's headers, and no one else's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        hops = meta.pop("HTTP_X_FORWARDED_FOR", "")
        scheme = meta.pop("HTTP_X_FORWARDED_PROTO", "")
        if hops or scheme:
            # Only a process on this machine can reach a Unix socket, which has no address.
            client = _address(meta.get("REMOTE_ADDR") or "127.0.0.1")
            if _is_proxy(client):
                # Each proxy appends its peer. Whatever stands further left, the client wrote.
                for hop in map(_address, reversed(hops.split(","))):
                    if hop is None or not _is_proxy(client):
                        break
                    client = hop
                meta["REMOTE_ADDR"] = str(client)
                secure = scheme.rpartition(",")[2].strip().lower() == "https"
            else:
                _warn_once()
                secure = False
            meta["wsgi.url_scheme"] = "https" if secure else "http"
        return get_response(request)

    return middleware


def health_middleware(get_response: Handler) -> Handler:
    """Answers /healthz before host and scheme are checked, as a monitor uses a server's address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return (views.healthz if request.path_info == "/healthz" else get_response)(request)

    return middleware


def head_middleware(get_response: Handler) -> Handler:
    """Drops the body of a response to HEAD.

    Django leaves that to the server, and gunicorn warns.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "HEAD":
            if isinstance(response, StreamingHttpResponse):
                response.streaming_content = []
            else:
                response.headers.setdefault("Content-Length", str(len(response.content)))
                response.content = b""
        return response

    return middleware


def log_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - began
        notable = response.status_code >= 400 or seconds > SLOW_SECONDS
        if notable or settings.LOG_EVERY_REQUEST:
            logger.log(
                logging.WARNING if notable else logging.INFO,
                "%s %d %d ms",
                logs.describe(request),
                response.status_code,
                seconds * 1000,
            )
        return response

    return middleware
