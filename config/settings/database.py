"""SQLite in the data folder, or PostgreSQL."""

from typing import Any

import environ

from . import environment

# Timeouts after which a PostgreSQL server that does not respond counts as down.
PATIENCE = {
    "connect_timeout": 3,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
}
# Only what `config.database.rows` runs is prepared, from its second use on.
PREPARING = {"prepare_threshold": 1}


def _database() -> dict[str, Any]:
    if environment.STATELESS:
        return sqlite_at(":memory:")
    url = environment.url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    if not url:
        return sqlite_at(str(environment.DATA_DIR / "turnpost.sqlite3"))
    given = environ.Env.db_url_config(url)
    if url.startswith("sqlite"):
        return sqlite_at(given["NAME"])
    return {**given, "OPTIONS": PATIENCE | PREPARING | given.get("OPTIONS", {})}


def sqlite_at(name: str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": name,
        "OPTIONS": {
            # Otherwise a transaction that reads and then writes fails as locked instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL: an accepted move survives a power cut.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


# Each thread keeps its connection: opening one costs more than a move does.
DATABASES = {"default": {**_database(), "CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# The models that `config.database.rows` may read and write. A system check refuses the features of
# theirs that it would skip.
PLAIN_SQL_WRITES = ["games.LogEntry", "games.Match", "games.Notice", "games.Receipt", "games.Seat"]
PLAIN_SQL_READS = [*PLAIN_SQL_WRITES, "accounts.User", "games.Channel", "games.NoticePreferences"]
