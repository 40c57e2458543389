"""Kombu's filesystem transport, made safe against half-written and damaged files.

`_put` and `_get` are the methods that every virtual transport of Kombu implements.
"""

import json
import logging
import os
import time
import uuid
from collections import defaultdict
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps

logger = logging.getLogger(__name__)


class Channel(filesystem.Channel):
    # Without broadcasts there is no table of bindings on disk to be damaged.
    supports_fanout = False
    get_table = virtual.Channel.get_table

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)  # type: ignore[no-untyped-call]
        self.folder = Path(self.data_folder_in)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.listed: defaultdict[str, list[str]] = defaultdict(list)

    def _put(self, queue: str, payload: dict[str, Any], **_: Any) -> None:  # type: ignore[override]
        """Write, then rename: a reader sees a whole message or none."""
        stem = f"{self.folder}/{time.time_ns()}_{uuid.uuid4().hex}"
        try:
            with open(f"{stem}.part", "w") as draft:
                draft.write(dumps(payload))
            os.rename(f"{stem}.part", f"{stem}.{queue}.msg")
        except OSError:
            Path(f"{stem}.part").unlink(missing_ok=True)
            raise

    def _get(self, queue: str, timeout: float | None = None) -> dict[str, Any]:
        # One listing serves a whole backlog.
        names = self.listed[queue]
        if not names:
            waiting = (name for name in os.listdir(self.folder) if name.endswith(f".{queue}.msg"))
            names.extend(sorted(waiting, reverse=True))
        while names:
            if message := _take(self.folder / names.pop()):
                return message
        raise Empty


def _take(path: Path) -> dict[str, Any] | None:
    try:
        content = path.read_bytes()
        path.unlink()  # Of two workers that read it, only one succeeds here.
    except OSError:
        return None
    try:
        message: dict[str, Any] = json.loads(content)
        if "body" in message and message["properties"]["delivery_tag"]:
            return message
    except (ValueError, LookupError, TypeError):
        pass
    logger.warning("Dropped the unreadable queue file %s.", path.name)
    return None


class Transport(filesystem.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        # A worker acknowledges only between two calls, and takes no more messages until it has.
        super().drain_events(connection, timeout=self.polling_interval)  # type: ignore[no-untyped-call]
