"""A system check that refuses model features which the plain SQL of `rows` would skip.

`rows` builds instances without `__init__` and writes them without `save()`. The settings
`PLAIN_SQL_READS` and `PLAIN_SQL_WRITES` name the models that it may do this for.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core import checks
from django.db import models
from django.db.models import signals
from django.db.models.fields.related_descriptors import ForeignKeyDeferredAttribute
from django.db.models.query_utils import DeferredAttribute

TAG = "plain_sql"

Model = type[models.Model]

# These `pre_save` methods only read the attribute, unless `auto_now` or `auto_now_add` is set.
_PASSIVE_PRE_SAVES = {
    kind.pre_save
    for kind in (models.Field, models.DateField, models.DateTimeField, models.TimeField)
}


@checks.register(TAG, checks.Tags.models)
def check_plain_sql(**_: Any) -> list[checks.Error]:
    errors = []
    if settings.DATABASE_ROUTERS:
        message = "Plain SQL always uses the default database, and would ignore DATABASE_ROUTERS."
        errors.append(checks.Error(message, id="database.E003"))
    for label in settings.PLAIN_SQL_READS:
        errors += check_model(apps.get_model(label), written=label in settings.PLAIN_SQL_WRITES)
    return errors


def check_model(model: Model, *, written: bool) -> list[checks.Error]:
    errors = [
        checks.Error(
            f"This model is read by plain SQL, which cannot honour {feature}.",
            hint="Use a property, or do the work in a selector.",
            obj=model,
            id="database.E001",
        )
        for feature in _skipped_by_reads(model)
    ]
    if written:
        errors += [
            checks.Error(
                f"This model is written by plain SQL, which cannot honour {feature}.",
                hint="Use `default`, or do the work in the service that changes the row.",
                obj=model,
                id="database.E002",
            )
            for feature in _skipped_by_writes(model)
        ]
    return errors


def _skipped_by_reads(model: Model) -> Iterator[str]:
    yield from _receivers(model, "pre_init", "post_init")
    yield from _overrides(model, "__init__", "from_db")
    if model._meta.concrete_fields != model._meta.local_concrete_fields:
        yield "fields that are inherited from another table"
    for field in model._meta.concrete_fields:
        if field.descriptor_class not in (DeferredAttribute, ForeignKeyDeferredAttribute):
            yield f"the descriptor of `{field.name}`"
        if not type(field).select_format.__module__.startswith("django."):
            yield f"`select_format` on `{field.name}`"


def _skipped_by_writes(model: Model) -> Iterator[str]:
    yield from _receivers(model, "pre_save", "post_save")
    yield from _overrides(model, "save", "save_base")
    if model._meta.order_with_respect_to:
        yield "`order_with_respect_to`"
    for field in model._meta.concrete_fields:
        used = {
            "`auto_now`": getattr(field, "auto_now", False),
            "`auto_now_add`": getattr(field, "auto_now_add", False),
            "`db_default`": field.db_default is not models.NOT_PROVIDED,
            "a generated value": isinstance(field, models.GeneratedField),
            "`pre_save`": type(field).pre_save not in _PASSIVE_PRE_SAVES,
            "`get_placeholder`": hasattr(field, "get_placeholder")
            and not isinstance(field, models.BinaryField),
        }
        yield from (f"{feature} on `{field.name}`" for feature, is_used in used.items() if is_used)


def _receivers(model: Model, *names: str) -> list[str]:
    connected = [name for name in names if getattr(signals, name).has_listeners(model)]
    return [f"a receiver of `{name}`" for name in connected]


def _overrides(model: Model, *names: str) -> list[str]:
    own = [kind for kind in model.__mro__ if kind not in models.Model.__mro__]
    return [f"its own `{name}`" for name in names if any(name in vars(kind) for kind in own)]
