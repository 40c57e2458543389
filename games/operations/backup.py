"""Copying a running site into one file, as of one moment, without holding up a move."""

import gzip
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

from config.serving.keys import KEY_FILES
from games.operations import archive
from games.operations.archive import BackupError, Report


def back_up(path: Path, report: Report) -> None:
    try:
        # For its owner only: it holds the site's keys and the dice secrets.
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        raise BackupError(f"{path} exists, and a backup never overwrites.") from None
    try:
        with open(descriptor, "wb") as file:
            with gzip.GzipFile("", "wb", 4, file) as packed, _snapshot():
                packed.writelines(_content(report))
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        path.unlink()
        raise


def _content(report: Report) -> Iterator[bytes]:
    migrations = archive.applied_migrations()
    if not migrations:
        raise BackupError("There is no site to back up. Are TURNPOST_DATA and DATABASE_URL right?")
    yield archive.line(
        {
            "format": archive.FORMAT,
            "version": archive.VERSION,
            "migrations": sorted(migrations),
            "keys": {name: getattr(settings, name) for name in KEY_FILES},
        }
    )
    for table, model in archive.tables_after(migrations).items():
        fields = list(archive.columns_of(model))
        total = model._base_manager.count()
        yield archive.line({"table": table, "fields": fields, "rows": total})
        rows = model._base_manager.order_by().values_list(*fields).iterator(archive.BATCH_ROWS)
        for batch in archive.batches(rows, table=table, total=total, report=report):
            yield b"".join(map(archive.line, batch))
    yield archive.line(archive.END)


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one state of the database throughout, and locks out no writer."""
    transaction.set_autocommit(False)
    try:
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("BEGIN DEFERRED")
            else:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield
    finally:
        transaction.rollback()
        transaction.set_autocommit(True)
