"""Expiring values and counters in an SQLite file that the processes of one host share."""

import os
import sqlite3
import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, value BLOB, expires REAL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS counter (
    key TEXT PRIMARY KEY, here INTEGER, elsewhere INTEGER, expires REAL
) WITHOUT ROWID;
"""
COUNT = """
INSERT INTO counter VALUES (:key, :amount, 0, :expires) ON CONFLICT (key) DO UPDATE SET
    here = iif(expires > :now, here + :amount, :amount),
    elsewhere = iif(expires > :now, elsewhere, 0),
    expires = iif(expires > :now, expires, :expires)
RETURNING here, elsewhere, expires
"""
ADD = """
INSERT INTO entry VALUES (:key, :value, :expires) ON CONFLICT (key) DO UPDATE SET
    value = :value, expires = :expires WHERE expires <= :now
RETURNING 1
"""
CULL_SECONDS = 600
HARMLESS_JUMP_SECONDS = 10
CLEAR = "DELETE FROM entry; DELETE FROM counter"


class Count(NamedTuple):
    here: int
    elsewhere: int
    expires: float

    @property
    def total(self) -> int:
        return self.here + self.elsewhere


class LocalStore:
    def __init__(self, path: str) -> None:
        self.path = path
        self._thread = threading.local()
        self._next_cull = 0.0

    def get(self, key: str) -> bytes | None:
        row = self._run("SELECT value FROM entry WHERE key = ? AND expires > ?", (key, time.time()))
        return row[0] if row else None

    def set(self, key: str, value: bytes, expires: float) -> None:
        self._run("REPLACE INTO entry VALUES (?, ?, ?)", (key, value, expires))

    def add(self, key: str, value: bytes, expires: float) -> bool:
        values = {"key": key, "value": value, "expires": expires, "now": time.time()}
        return bool(self._run(ADD, values))

    def delete(self, key: str) -> bool:
        return bool(self._run("DELETE FROM entry WHERE key = ? RETURNING 1", (key,)))

    def clear(self) -> None:
        self._connection().executescript(CLEAR)

    def count(self, key: str, seconds: float, amount: int = 1) -> Count:
        """Add to a counter, in a window of `seconds` that the first hit opens."""
        now = time.time()
        values = {"key": key, "amount": amount, "now": now, "expires": now + seconds}
        return Count(*self._run(COUNT, values))

    def counts(self, prefix: str) -> dict[str, Count]:
        """The running counters whose keys begin so, by the rest of the key."""
        statement = "SELECT * FROM counter WHERE key BETWEEN ? AND ? AND expires > ?"
        rows = self._connection().execute(statement, (prefix, prefix + "\uffff", time.time()))
        return {key.removeprefix(prefix): Count(*count) for key, *count in rows}

    def note_elsewhere(self, key: str, count: Count) -> None:
        statement = "UPDATE counter SET elsewhere = ?, expires = ? WHERE key = ?"
        self._run(statement, (count.elsewhere, count.expires, key))

    def _run(self, statement: str, values: Any) -> tuple[Any, ...]:
        connection = self._connection()
        if time.monotonic() > self._next_cull:
            self._next_cull = time.monotonic() + CULL_SECONDS
            for table in ("entry", "counter"):
                connection.execute(f"DELETE FROM {table} WHERE expires <= ?", (time.time(),))
        rows = connection.execute(statement, values).fetchall()
        return rows[0] if rows else ()

    def _connection(self) -> sqlite3.Connection:
        if getattr(self._thread, "pid", None) != os.getpid():
            self._thread.connection = self._connect()
            self._thread.pid, self._thread.last_used = os.getpid(), 0
        connection: sqlite3.Connection = self._thread.connection
        with suppress(sqlite3.Error):  # On a full disk, reading goes on and this is tried again.
            if (now := time.time()) < self._thread.last_used - HARMLESS_JUMP_SECONDS:
                # The clock has gone back, so all that is here would last too long by as much.
                connection.executescript(CLEAR)
            self._thread.last_used = now
        return connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=5, isolation_level=None)
        try:
            connection.executescript(SCHEMA)
        except sqlite3.OperationalError:
            # Switching a new file to WAL does not wait for another process that is doing so.
            time.sleep(0.1)
            connection.executescript(SCHEMA)
        return connection
