"""Running Django for one request, and holding a download until its reader takes it."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings

from config.fairness.middleware import is_download

CHUNK_BYTES = 64 * 1024

Environ = dict[str, Any]
Headers = list[tuple[str, str]]
Application = Callable[[Environ, Any], Iterable[bytes]]
# The content is whole, or a download that comes in pieces.
Response = tuple[str, Headers, bytes | Iterable[bytes]]


@contextmanager
def running(application: Application, environ: Environ) -> Iterator[Response]:
    """Django's response. A download is made as it is read, which must be inside the block."""
    started: list[Any] = []
    chunks = application(environ, lambda status, headers: started.extend((status, headers)))
    try:
        content = chunks if is_download(chunks) else b"".join(chunks)
        status, headers = started
        yield status, headers, content
    finally:
        if hasattr(chunks, "close"):
            chunks.close()


class Spool:
    """A download on its way through a file, so that a slow reader holds no process or memory."""

    def __init__(self) -> None:
        self._file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115
        self._changed = threading.Condition()
        self._size = 0
        self._has_ended = False
        self._error: Exception | None = None

    def fill(self, chunks: Iterable[bytes]) -> None:
        """Stops early if the reader has gone. A failure is raised to the reader."""
        try:
            for chunk in chunks:
                with self._changed:
                    if self._file.closed:
                        return
                    self._size += self._file.write(chunk)
                    self._file.flush()
                    self._changed.notify()
        except Exception as error:
            self._error = error
        finally:
            with self._changed:
                self._has_ended = True
                self._changed.notify()

    def __iter__(self) -> Iterator[bytes]:
        sent = 0
        while chunk := self._read(sent):
            sent += len(chunk)
            yield chunk
        if self._error:
            raise self._error

    def close(self) -> None:
        with self._changed:
            self._file.close()

    def _read(self, start: int) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self._has_ended or self._size > start)
            return os.pread(self._file.fileno(), CHUNK_BYTES, start)
