"""Running a statement that is run again and again, with as little as possible done anew."""

import threading
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

# As many as psycopg keeps prepared on a connection.
MOST_KEPT = 100

_thread = threading.local()


def run(database: BaseDatabaseWrapper, sql: str, params: Sequence[Any]) -> list[tuple[Any, ...]]:
    """The rows that it gives, if any."""
    # Django can log only a statement that was not prepared.
    if database.vendor != "postgresql" or database.queries_logged:
        with database.cursor() as cursor:
            cursor.execute(sql, params)
            return list(cursor.fetchall()) if cursor.description else []
    if database.connection is None:
        database.ensure_connection()
    if getattr(_thread, "connection", None) is not database.connection:
        _thread.connection = database.connection
        _thread.statement = lru_cache(MOST_KEPT)(partial(_statement, database))
    kept, numbered = _thread.statement(sql)
    kept.execute(numbered, params)
    return [] if kept.cursor.rownumber is None else list(kept.cursor.fetchall())


def _statement(database: BaseDatabaseWrapper, sql: str) -> tuple[Any, str]:
    """A cursor of its own, which remembers how to convert this statement's values.

    Django's cursor puts the values into the text, so nothing could be prepared, and psycopg's
    usual one reads a long statement's placeholders again at each use.
    """
    from psycopg import RawCursor, adapters, pq

    first, *others = sql.split("%s")
    numbered = first + "".join(f"${number}{text}" for number, text in enumerate(others, 1))
    with database.wrap_database_errors:
        cursor: Any = RawCursor(database.connection)
    # Django's connections are in UTC, so psycopg's own reader gives the same, and is written in C.
    moment = adapters.types["timestamptz"].oid
    cursor.adapters.register_loader(moment, adapters.get_loader(moment, pq.Format.TEXT))
    return database.make_cursor(cursor), numbered
