"""Serializer parts that take a value only in its own JSON type, and refuse in one sentence."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from games import errors
from games.api import wire
from games.engine.protocol import Json
from games.text import excerpt


class Whole(serializers.IntegerField):
    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid", input=data)
        return data


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return data


class Choice(serializers.ChoiceField):
    default_error_messages = {"unlisted": gettext_lazy("The choices are: {choices}.")}

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str) or data not in self.choices:
            self.fail("unlisted", choices=", ".join(self.choices))
        return data


class Moment(serializers.DateTimeField):
    def to_representation(self, value: Any) -> Any:
        return wire.moment(value)


class Shape(serializers.Serializer[Any]):
    @classmethod
    def checked(cls, data: Mapping[str, Any]) -> Json:
        serializer = cls(data=data)
        if not serializer.is_valid():
            name, reasons = next(iter(serializer.errors.items()))
            raise refused(name, _first(reasons))
        return dict(serializer.validated_data)


class Query(Shape):
    """The parameters of an address. Unknown ones are ignored."""


class Input(Shape):
    """A body. An unknown key is refused: a misspelt `private` must not make a public match."""

    @classmethod
    def checked(cls, data: Mapping[str, Any]) -> Json:
        for key in data:
            if key not in cls._declared_fields:
                raise errors.Invalid(
                    _("This request takes no “%(key)s”. It takes: %(known)s.")
                    % {"key": excerpt(key), "known": ", ".join(cls._declared_fields)}
                )
        return super().checked(data)


def refused(name: str, why: object) -> errors.Invalid:
    return errors.Invalid(_("“%(name)s”: %(why)s") % {"name": name, "why": why})


def flag(query: Mapping[str, Any], name: str, *, default: bool) -> bool:
    """A parameter read as a `Query` would read it, without the cost of a serializer."""
    if name not in query:
        return default
    value, field = query[name].lower(), serializers.BooleanField
    if value not in field.TRUE_VALUES and value not in field.FALSE_VALUES:
        raise refused(name, field.default_error_messages["invalid"])
    return value in field.TRUE_VALUES


def _first(reasons: Any) -> str:
    while not isinstance(reasons, str):
        reasons = next(iter(reasons.values() if isinstance(reasons, dict) else reasons))
    return reasons
