"""Wake-ups within one host: each web process reads a named pipe in the data folder."""

import errno
import os
import secrets
from collections.abc import Callable, Set
from contextlib import suppress
from pathlib import Path

# Every system keeps a write of up to 512 bytes in one piece, and a topic has fewer than 32.
TOPICS_A_WRITE = 16
PIPE_BYTES = 64 * 1024


class Pipe:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._path = folder / f"{secrets.token_hex(8)}.pipe"
        # It gets its name once it is open, since senders remove a pipe that has no reader.
        draft = self._path.with_suffix(".new")
        os.mkfifo(draft, 0o600)
        # Open for writing too, so that a read waits while no sender has it open.
        self._descriptor = os.open(draft, os.O_RDWR)
        draft.rename(self._path)

    def listen(self, wake: Callable[[Set[str]], None]) -> None:
        while True:
            wake(set(os.read(self._descriptor, PIPE_BYTES).decode(errors="replace").split()))

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)


def send(folder: Path, topics: Set[str]) -> None:
    """Never waits and never raises. A process whose pipe is full misses the wake-up."""
    listed = list(topics)
    lines = [
        f"{' '.join(listed[start : start + TOPICS_A_WRITE])}\n".encode()
        for start in range(0, len(listed), TOPICS_A_WRITE)
    ]
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.endswith(".pipe"):
                with suppress(OSError):
                    _write(folder / name, lines)


def _write(path: Path, lines: list[bytes]) -> None:
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
    except OSError as error:
        if error.errno == errno.ENXIO:  # Its process was killed.
            path.unlink()
        return
    try:
        for line in lines:
            os.write(descriptor, line)
    finally:
        os.close(descriptor)
