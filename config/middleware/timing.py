"""How many requests each view answered, and how fast. Counted only if metrics are set up."""

import os
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from prometheus_client import Histogram

from config.middleware.proxy import Handler

BUCKETS = (0.005, 0.025, 0.1, 0.5, 2.5)
FILE_BYTES = 1 << 20
# A process that comes and goes would leave a file behind each time. It has this key in the WSGI
# environment, and leaves its timing there for the web process to record.
DEFERRED = "turnpost.timing"

_recording = threading.Lock()


def time_requests(get_response: Handler) -> Handler:
    if not settings.TURNPOST_METRICS_TOKEN:
        raise MiddlewareNotUsed
    _forget_ended_processes(settings.METRICS_DIR)

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        view = request.resolver_match.view_name if request.resolver_match else "other"
        timing = view, response.status_code, time.perf_counter() - started
        if DEFERRED in request.META:
            request.META[DEFERRED] = timing
        else:
            _record(*timing)
        return response

    return middleware


def record_deferred(environ: dict[str, Any]) -> None:
    if timing := environ.pop(DEFERRED, None):
        _record(*timing)


def _record(view: str, status: int, seconds: float) -> None:
    with _recording, suppress(OSError):
        _reserve_file(settings.METRICS_DIR, os.getpid())
        _durations().labels(view, status).observe(seconds)


@cache
def _durations() -> Histogram:
    return Histogram(
        "turnpost_request_seconds",
        "Time taken to answer a request.",
        ["view", "status"],
        buckets=BUCKETS,
        registry=None,
    )


@cache
def _reserve_file(folder: Path, pid: int) -> None:
    """Allocate the metrics file in full.

    prometheus_client would map a sparse file, and a write to that on a full disk kills the process.
    """
    path, draft = folder / f"histogram_{pid}.db", folder / f"{pid}.part"
    if not path.exists():
        try:
            draft.write_bytes(bytes(FILE_BYTES))
            draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)


def _forget_ended_processes(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for path in folder.glob("histogram_*.db"):
        try:
            os.kill(int(path.stem.rpartition("_")[2]), 0)
        except OSError:
            path.unlink(missing_ok=True)
