"""Secrets that the site generates once and keeps in its data folder."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

KEY_FILES = {"SECRET_KEY": "secret-key", "TURNPOST_VAPID_KEY": "vapid-key"}


def kept(path: Path, generate: Callable[[], str]) -> str:
    """The secret in `path`, generated first if there is none. Racing processes agree on one."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(generate())
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def replace(path: Path, secret: str) -> None:
    """Store a new secret. The previous one is kept in a renamed file."""
    if kept(path, lambda: secret) != secret:
        path.rename(f"{path}.replaced-{time.time_ns()}")
        kept(path, lambda: secret)
