"""Stands between Granian and Django, so that slow clients hold up nobody.

Django runs on one thread in each web process: threads that compete for the interpreter and for
SQLite's lock make the slowest answers far slower. That thread only ever sees whole requests and
gives whole responses. Waiting for an upload is left to Granian's own threads, which cost little.
So is waiting for a change: a poll that finds none is parked there, and holds nothing of Django's.
"""

import json
import threading
import time
from collections.abc import Callable, Iterable
from queue import SimpleQueue
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

from config.waiting import polls
from config.waiting.parking import Parking

CHUNK_BYTES = 64 * 1024

Environ = dict[str, Any]
Headers = list[tuple[str, str]]
Response = tuple[str, Headers, bytes]
Application = Callable[[Environ, Any], Iterable[bytes]]


class Gateway:
    def __init__(self, application: Application, parking: Parking | None = None) -> None:
        self._application = application
        self._parking = parking
        # Woken polls reach Django one at a time, so that a crowd of them holds up no move.
        self._one_recheck = threading.Lock()
        # An executor's futures would cost each request several times what these queues do.
        self._waiting: SimpleQueue[tuple[Environ, SimpleQueue[Response | BaseException]]]
        self._waiting = SimpleQueue()
        threading.Thread(target=self._run_django, name="django", daemon=True).start()

    def __call__(
        self, environ: Environ, start_response: Callable[[str, Headers], Any]
    ) -> list[bytes]:
        with SpooledTemporaryFile(CHUNK_BYTES) as body:
            status, headers, content = _receive(environ, body) or self._answer_or_park(environ)
        start_response(status, headers)
        return [content]  # Granian sends a list without holding a thread.

    def _answer_or_park(self, environ: Environ) -> Response:
        if self._parking is None:
            return self._answer(environ)
        since = self._parking.wakeups
        response = self._answer(environ)
        if (wait := _wait_asked(environ, response)) is None:
            return response
        ends_at = time.monotonic() + wait.seconds
        environ[polls.RECHECK] = True
        with self._parking.place(wait, since=since) as place:
            # The view also runs once more when the time is up, in case a wake-up was lost.
            while (left := ends_at - time.monotonic()) > 0:
                place.woken.wait(left)
                with self._one_recheck:
                    place.woken.clear()
                    if place.is_lost:
                        return response
                    response = self._answer(environ)
                if _wait_asked(environ, response) is None:
                    return response
        status, headers, content = response
        return status, [header for header in headers if header[0] != "Retry-After"], content

    def _answer(self, environ: Environ) -> Response:
        reply: SimpleQueue[Response | BaseException] = SimpleQueue()
        self._waiting.put((environ, reply))
        if isinstance(outcome := reply.get(), BaseException):
            raise outcome
        return outcome

    def _run_django(self) -> None:
        while True:
            environ, reply = self._waiting.get()
            try:
                reply.put(_run_to_the_end(self._application, environ))
            except BaseException as error:
                reply.put(error)


def _wait_asked(environ: Environ, response: Response) -> polls.Wait | None:
    wait: polls.Wait | None = environ.pop(polls.WAIT, None)
    return wait if response[0].startswith("304") else None


def _receive(environ: Environ, body: IO[bytes]) -> Response | None:
    """Read the whole upload into `body` and put it in `environ`, or return an error response."""
    chunked = "HTTP_TRANSFER_ENCODING" in environ
    announced = 0 if chunked else int(environ.get("CONTENT_LENGTH") or 0)
    if not announced and not chunked:
        return None
    limit = settings.MAX_REQUEST_BYTES
    while max(announced, body.tell()) <= limit:
        if 0 < announced <= body.tell() or not (chunk := environ["wsgi.input"].read(CHUNK_BYTES)):
            break
        body.write(chunk)
    else:
        return _refusal("413 Too Large", "too_large", f"A request may hold up to {limit} bytes.")
    if body.tell() < announced:
        return _refusal("400 Bad Request", "invalid", "The request broke off.")
    environ.update({"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body})
    body.seek(0)
    return None


def _run_to_the_end(application: Application, environ: Environ) -> Response:
    started: list[Any] = []
    chunks = application(environ, lambda status, headers: started.extend((status, headers)))
    try:
        content = b"".join(chunks)
    finally:
        if hasattr(chunks, "close"):
            chunks.close()
    status, headers = started
    return status, headers, content


def _refusal(status: str, code: str, detail: str) -> Response:
    headers = [("Content-Type", "application/json"), ("Connection", "close")]
    return status, headers, json.dumps({"code": code, "detail": detail}).encode()
