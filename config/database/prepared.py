"""Running frequent statements as prepared statements."""

import threading
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorDebugWrapper, CursorWrapper

# As many as psycopg keeps prepared on a connection.
MOST_KEPT = 100

_thread = threading.local()


class _LoggingCursor(CursorDebugWrapper):
    def execute(self, sql: Any, params: Any = None) -> Any:
        # Django would ask psycopg for the text, which it does not keep for a prepared statement.
        with self.debug_sql(sql, params):
            return CursorWrapper.execute(self, sql, params)


def run(database: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Run a statement, and return its rows if it has any."""
    database.ensure_connection()
    if getattr(_thread, "connection", None) is not database.connection:
        _thread.connection = database.connection
        make = _for_postgresql if database.vendor == "postgresql" else _for_sqlite
        _thread.statement = lru_cache(MOST_KEPT)(partial(make, database))
    raw, native = _thread.statement(sql)
    # Django's wrappers translate errors and log queries, so a test that counts them sees this path.
    cursor = (_LoggingCursor if database.queries_logged else CursorWrapper)(raw, database)
    cursor.execute(native, params)
    has_rows = raw.rownumber is not None if database.vendor == "postgresql" else raw.description
    return list(cursor.fetchall()) if has_rows else []


def _for_sqlite(database: BaseDatabaseWrapper, sql: str) -> tuple[Any, str]:
    """Django's cursor would search the whole text for placeholders at each use."""
    with database.wrap_database_errors:
        return database.connection.cursor(), sql.replace("%s", "?")


def _for_postgresql(database: BaseDatabaseWrapper, sql: str) -> tuple[Any, str]:
    """Make a cursor for this statement alone, and number its placeholders as `$1`, `$2` and so on.

    The cursor remembers how to convert the values. Django's own puts them into the text, so nothing
    could be prepared, and psycopg's usual one parses a long statement again at each use.
    """
    from psycopg import RawCursor, adapters, pq

    first, *others = sql.split("%s")
    numbered = first + "".join(f"${number}{text}" for number, text in enumerate(others, 1))
    with database.wrap_database_errors:
        cursor: Any = RawCursor(database.connection)
    # Django's connections are in UTC, so psycopg's own reader gives the same, and is written in C.
    moment = adapters.types["timestamptz"].oid
    cursor.adapters.register_loader(moment, adapters.get_loader(moment, pq.Format.TEXT))
    return cursor, numbered
