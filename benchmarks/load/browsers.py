"""Many browsers on loopback in one thread, cheap enough to share two cores with the server.

A script is a generator. It yields a `Request` and is sent the `Response`, or it yields the time
(by `time.monotonic`) until which it sleeps.
"""

import heapq
import re
import selectors
import socket
import time
import zlib
from collections import defaultdict
from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urlencode

_COOKIE = re.compile(rb"\r\nSet-Cookie: *([^=]+)=([^;]*)")
HEADERS = (
    "Accept: */*\r\nAccept-Encoding: gzip, deflate, br\r\nAccept-Language: da,en;q=0.8\r\n"
    "User-Agent: MatSpil benchmark\r\n"
)
# A server that is silent for this long is stuck, and the run ends.
PATIENCE = 30


class Request(NamedTuple):
    port: int
    kind: str
    data: bytes


class Response(NamedTuple):
    head: bytes
    body: bytes


Script = Generator[Request | float, Any, Any]


class Failed(Exception):
    """The server's answer was not the one that a pupil should get."""


class Browser:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}
        # Of the latest response.
        self.head = b""

    def fetch(
        self,
        kind: str,
        path: str,
        form: dict[str, Any] | None = None,
        *,
        fragment: bool = False,
        expect: tuple[int, ...] = (200,),
    ) -> Script:
        """Gets the path, or posts the form to it. Returns the page."""
        host = f"127.0.0.1:{self.port}"
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        text = f"{path} HTTP/1.1\r\nHost: {host}\r\n{HEADERS}Cookie: {cookies}\r\n"
        text += "HX-Request: true\r\n" if fragment else ""
        if form is None:
            text = f"GET {text}\r\n"
        else:
            body = urlencode(form, doseq=True)
            text = (
                f"POST {text}Origin: http://{host}\r\nContent-Length: {len(body)}\r\n"
                f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
            )
        head, page = yield Request(self.port, kind, text.encode())
        if int(head[9:12] or 0) not in expect:
            raise Failed(f"{kind}: {head[9:12].decode() or 'no answer'}")
        self.head = head
        self.cookies |= {name.decode(): value.decode() for name, value in _COOKIE.findall(head)}
        if b"Content-Encoding: gzip" in head:
            page = zlib.decompress(page, wbits=31)
        return page.decode()


@dataclass
class Run:
    """`times` holds, by kind, the seconds from when each request was due until its answer."""

    seconds: float = 0.0
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    @property
    def all_times(self) -> list[float]:
        return [seconds for times in self.times.values() for seconds in times]


class Crowd:
    """Scripts that can be run for a while, and go on from there in the next run."""

    def __init__(self, scripts: Iterable[Script]) -> None:
        self._order = count()
        self._waiting: list[tuple[float, int, Script, Request | None]] = []
        self.add(scripts)

    def add(self, scripts: Iterable[Script]) -> None:
        for script in scripts:
            heapq.heappush(self._waiting, (0.0, next(self._order), script, None))

    def run(self, seconds: float = PATIENCE, at_once: int = 500) -> Run:
        """Until the time is up or every script has ended. Raises at the first failed request."""
        run, began, waiting = Run(), time.monotonic(), self._waiting
        with selectors.DefaultSelector() as selector:
            in_flight = selector.get_map()
            while (now := time.monotonic()) < began + seconds or in_flight:
                if not waiting and not in_flight:
                    break
                timeout: float = PATIENCE
                if waiting and len(in_flight) < at_once and now < began + seconds:
                    timeout = min(waiting[0][0], began + seconds) - now
                    if timeout <= 0:
                        due, _order, script, request = heapq.heappop(waiting)
                        if request := request or self._resume(script, None):
                            chunks: list[bytes] = []
                            sent = (script, request.kind, max(due, began), chunks)
                            selector.register(_send(request), selectors.EVENT_READ, sent)
                        continue
                ready = selector.select(timeout)
                if not ready and timeout == PATIENCE:
                    raise Failed("The server stopped answering.")
                for key, _events in ready:
                    self._receive(selector, key, run)
        run.seconds = time.monotonic() - began
        return run

    def _receive(self, selector: selectors.BaseSelector, key: Any, run: Run) -> None:
        script, kind, due, chunks = key.data
        if chunk := key.fileobj.recv(1 << 18):
            chunks.append(chunk)
            return
        now = time.monotonic()
        selector.unregister(key.fileobj)
        key.fileobj.close()
        run.times[kind].append(now - due)
        head, _, body = b"".join(chunks).partition(b"\r\n\r\n")
        if request := self._resume(script, Response(head, body)):
            heapq.heappush(self._waiting, (now, next(self._order), script, request))

    def _resume(self, script: Script, response: Response | None) -> Any:
        """The script's next request, unless it sleeps or ends."""
        try:
            wanted = script.send(response)
        except StopIteration:
            return None
        if isinstance(wanted, Request):
            return wanted
        due = max(wanted, time.monotonic())
        heapq.heappush(self._waiting, (due, next(self._order), script, None))
        return None


def _send(request: Request) -> socket.socket:
    connection = socket.socket()
    connection.connect(("127.0.0.1", request.port))
    connection.sendall(request.data)
    return connection
