"""Sorting text alike on every database."""

from typing import Any

from django.db import models
from django.db.models.functions import Collate


class CodePointOrder(models.Func):
    """Text that compares by code point, so that all that begins alike is one range of an index.

    SQLite always compares so. PostgreSQL would follow its locale, which skips punctuation.
    """

    template = "%(expressions)s"
    arity = 1
    output_field = models.TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return compiler.compile(Collate(self.get_source_expressions()[0], "C"))
