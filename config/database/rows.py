"""Plain SQL for the few statements that every move, poll and turn mail runs.

Building a query costs the ORM several times what running it costs the database. Columns and
conversions still come from the models, so a new field needs no change here. What this module
cannot honour, `checks` refuses. No code outside this package touches Django's private state.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.base import ModelState

from config.database import prepared

Row = TypeVar("Row", bound=models.Model)
Fields = list["models.Field[Any, Any]"]
# A statement, the row that it writes, and the fields whose values are its parameters.
Write = tuple[str, models.Model, Fields]

# The most writes that are joined into one statement. Longer ones would rarely repeat, and
# PostgreSQL must plan each new one.
WRITES_A_TRIP = 8
# The types that each driver takes without conversion.
_PLAIN = {"postgresql": (int, str, bool, bytes, datetime), "sqlite": (int, str, bool)}
# The fields that store such a value unchanged. Any other, subclasses included, converts its own.
_PLAIN_FIELDS = {
    models.BigAutoField,
    models.BinaryField,
    models.BooleanField,
    models.CharField,
    models.DateTimeField,
    models.ForeignKey,
    models.PositiveIntegerField,
    models.PositiveSmallIntegerField,
}


class Columns(Generic[Row]):
    """Some or all of a model's columns. `str()` lists them for a SELECT, and `build` reads them."""

    def __init__(self, model: type[Row], *only: str) -> None:
        _require_listed(model, "PLAIN_SQL_READS")
        self.model = model
        self.fields = [field for field in _fields(model) if not only or field.attname in only]
        self.names = [field.attname for field in self.fields]
        self._converters: dict[str, list[tuple[str, Callable[..., Any], Any]]] = {}

    def __str__(self) -> str:
        return ", ".join(f'{self.model._meta.db_table}."{field.column}"' for field in self.fields)

    def build(self, found: Iterable[Sequence[Any]], *, skip: int = 0) -> list[Row]:
        """Make an instance from each row. `skip` is the number of columns that precede these."""
        database, built = _database(), []
        converters = self._converters_for(database)
        for values in found:
            named = dict(zip(self.names, values[skip:], strict=False))
            for name, convert, column in converters:
                named[name] = convert(named[name], column, database)
            row = _instance(self.model, named)
            row._state.db, row._state.adding = database.alias, False
            built.append(row)
        return built

    def _converters_for(
        self, database: BaseDatabaseWrapper
    ) -> list[tuple[str, Callable[..., Any], Any]]:
        if database.vendor not in self._converters:
            columns = [field.get_col(self.model._meta.db_table) for field in self.fields]
            self._converters[database.vendor] = [
                (name, convert, column)
                for name, column in zip(self.names, columns, strict=True)
                for convert in database.ops.get_db_converters(column)
                + column.get_db_converters(database)
            ]
        return self._converters[database.vendor]


def new(model: type[Row], **values: Any) -> Row:
    """As `model(**values)`, at a fraction of the cost. A relation is given by its ID."""
    fixed, made = _defaults(model)
    named = fixed | {name: make() for name, make in made if name not in values} | values
    if len(named) > len(fixed):
        raise TypeError(f"{model.__name__} has no column {named.keys() - fixed.keys()}")
    return _instance(model, named)


def set_related(row: models.Model, **related: models.Model | None) -> None:
    """Fill the row's cache of related objects, as `select_related` does."""
    row._state.fields_cache = related


@cache
def names(model: type[models.Model]) -> list[str]:
    return [field.attname for field in _fields(model)]


def fetch(sql: str, *params: Any, lock: bool = False) -> list[tuple[Any, ...]]:
    database = _database()
    # SQLite needs no row lock, since a transaction locks the whole file. On PostgreSQL, NO KEY lets
    # others go on adding rows that refer to the locked one.
    if lock and database.features.has_select_for_no_key_update:
        sql += " FOR NO KEY UPDATE"
    return prepared.run(database, sql, params)


def insertion(row: models.Model, *, unless_there: bool = False) -> Write:
    sql, fields = _insert_sql(type(row), unless_there)
    return sql, row, fields


def update(row: models.Model, names: Sequence[str]) -> Write:
    sql, fields = _update_sql(type(row), tuple(names))
    return sql, row, fields


def write(writes: Sequence[Write]) -> None:
    """Run writes that do not depend on each other. PostgreSQL gets several in one statement."""
    database = _database()
    size = WRITES_A_TRIP if database.vendor == "postgresql" else 1
    for start in range(0, len(writes), size):
        group = writes[start : start + size]
        params = [value for _, row, fields in group for value in _values(database, row, fields)]
        prepared.run(database, _chained(*(sql for sql, _, _ in group)), params)


@lru_cache(prepared.MOST_KEPT)
def _chained(*statements: str) -> str:
    *first, last = statements
    steps = ", ".join(f"step{number} AS ({sql})" for number, sql in enumerate(first))
    return f"WITH {steps} {last}" if first else last


def _database() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


def _instance(model: type[Row], values: dict[str, Any]) -> Row:
    """Make an instance without calling `__init__`, which is slow for a model with many fields."""
    row = model.__new__(model)
    row.__dict__ = values
    row._state = ModelState()
    return row


@cache
def _defaults(model: type[models.Model]) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
    """Every column's default, and the callable defaults, which are called again for each row."""
    _require_listed(model, "PLAIN_SQL_WRITES")
    fields = _fields(model)
    made = [(f.attname, f.default) for f in fields if f.has_default() and callable(f.default)]
    return {field.attname: field.get_default() for field in fields}, made


def _values(database: BaseDatabaseWrapper, row: models.Model, fields: Fields) -> list[Any]:
    values, plain = vars(row), _PLAIN[database.vendor]
    return [
        value
        if (value := values[field.attname]) is None
        or (type(value) in plain and type(field) in _PLAIN_FIELDS)
        else field.get_db_prep_save(value, database)
        for field in fields
    ]


def _require_listed(model: type[models.Model], setting: str) -> None:
    if model._meta.label not in getattr(settings, setting):
        raise TypeError(f"{model._meta.label} must be in {setting}, so that it is checked.")


def _fields(model: type[models.Model]) -> Fields:
    return list(model._meta.concrete_fields)


@cache
def _insert_sql(model: type[models.Model], unless_there: bool) -> tuple[str, Fields]:
    _require_listed(model, "PLAIN_SQL_WRITES")
    fields = [field for field in _fields(model) if field is not model._meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})"
    return sql + " ON CONFLICT DO NOTHING" * unless_there, fields


@cache
def _update_sql(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, Fields]:
    _require_listed(model, "PLAIN_SQL_WRITES")
    if model._meta.pk.column != "id":
        raise TypeError(f"{model._meta.label} has no `id`, so plain SQL can only insert it.")
    fields = [field for field in _fields(model) if field.attname in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s"
    return sql, [*fields, model._meta.pk]
