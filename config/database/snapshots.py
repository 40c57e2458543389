"""Finding the columns of a row that have changed since it was read."""

import json
from functools import cache
from typing import Any

from django.db import models

from config.database import rows


class Snapshot:
    """A row's values at one moment. JSON is kept as text, so that a change in place shows too."""

    def __init__(self, row: models.Model) -> None:
        self.row = row
        self._values = _values(row)

    def changed(self) -> list[str]:
        before, now = self._values, _values(self.row)
        return [name for name in rows.names(type(self.row)) if now[name] != before[name]]


def _values(row: models.Model) -> dict[str, Any]:
    values = vars(row).copy()
    for field in _json_fields(type(row)):
        values[field.attname] = json.dumps(values[field.attname], cls=field.encoder)
    return values


@cache
def _json_fields(model: type[models.Model]) -> "list[models.JSONField[Any, Any]]":
    return [field for field in model._meta.concrete_fields if isinstance(field, models.JSONField)]
