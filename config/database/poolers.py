"""Working behind a pooler such as PgBouncer, where each transaction may get another session."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver


@receiver(connection_created)
def keep_nothing_in_a_shared_session(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Prepared statements and server-side cursors would be looked for in the wrong session."""
    if connection.vendor == "postgresql" and _is_pooled(connection):
        connection.connection.prepare_threshold = None
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True


def _is_pooled(connection: BaseDatabaseWrapper) -> bool:
    """A pooler greets its client with a made-up process ID, as no one process will serve it."""
    raw = connection.connection
    with connection.wrap_database_errors:
        (serving,) = raw.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return bool(serving != raw.info.backend_pid)
