"""Buffering one request and its response in memory, so that a slow client blocks no worker."""

import re
import socket
import ssl
import time
from contextlib import suppress
from typing import Any

HEAD_LIMIT = 64 * 1024
# Well above the import limit, so that a file that is too large still gets the page that says so.
BODY_LIMIT = 32 * 1024 * 1024
CONTENT_LENGTH = re.compile(rb"\r\ncontent-length:[ \t]*(\d{1,20})[ \t]*\r\n", re.IGNORECASE)
EXPECT = re.compile(rb"\r\nexpect:[ \t]*100-continue[ \t]*(?=\r\n)", re.IGNORECASE)
CONTINUE = b"HTTP/1.1 100 Continue\r\n\r\n"
NOT_READY = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
TOO_LARGE = (
    b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
    b"Content-Length: 19\r\n\r\nToo large (> 5 MB)\n"
)


class Connection:
    """A socket-like buffer around a client's socket, so gunicorn's reads and writes never block."""

    def __init__(self, client: socket.socket, address: Any, listener: Any) -> None:
        client.setblocking(False)
        self.client, self.address, self.listener = client, address, listener
        self.incoming, self.outgoing = bytearray(), bytearray()
        self.length: int | None = None
        self.answered = False
        self.last_active = time.monotonic()

    @property
    def size(self) -> int:
        return len(self.incoming) + len(self.outgoing)

    @property
    def has_request(self) -> bool:
        return not self.answered and self.length is not None and len(self.incoming) >= self.length

    def read(self) -> None:
        """Buffers what the client has sent.

        After the answer, input is read and discarded, as closing with it unread would reset the
        connection.
        """
        with suppress(*NOT_READY):
            if not (data := self.client.recv(256 * 1024)):
                raise ConnectionAbortedError
            self.last_active = time.monotonic()
            if not self.answered:
                self.incoming += data
                if self.length is None:
                    self._measure()

    def _measure(self) -> None:
        """Sets the request's `length` once its head has arrived. gunicorn's parser validates it."""
        end = self.incoming.find(b"\r\n\r\n", 0, HEAD_LIMIT)
        if end < 0:
            if len(self.incoming) >= HEAD_LIMIT:
                self.length = 0
            return
        header = CONTENT_LENGTH.search(self.incoming, 0, end + 2)
        body = int(header[1]) if header else 0
        if body > BODY_LIMIT:
            self.sendall(TOO_LARGE)
            self.close()
        elif expect := EXPECT.search(self.incoming, 0, end + 2):
            # gunicorn would answer it only once the body is here, which the client holds back.
            if b" HTTP/1.1\r\n" in self.incoming[: self.incoming.find(b"\n") + 1]:
                self.sendall(CONTINUE)
            del self.incoming[expect.start() : expect.end()]
            end -= expect.end() - expect.start()
        self.length = end + 4 + body

    def write(self) -> None:
        with suppress(*NOT_READY):
            del self.outgoing[: self.client.send(self.outgoing)]
            self.last_active = time.monotonic()
            if self.answered and not self.outgoing:
                self.client.shutdown(socket.SHUT_WR)

    # The part of a socket that gunicorn uses.

    def recv(self, size: int) -> bytes:
        data = bytes(self.incoming[:size])
        del self.incoming[:size]
        return data

    def sendall(self, data: bytes) -> None:
        self.outgoing += data

    send = sendall

    def close(self) -> None:
        self.answered = True
        self.incoming.clear()

    def gettimeout(self) -> float:
        return 0.0

    def settimeout(self, value: object) -> None:
        pass

    setblocking = shutdown = settimeout
