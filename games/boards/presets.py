"""Sets of a game's options that the form for a new match fills in with one tap."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine.protocol import Json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

STANDARD = _("Standard")
QUICK = _("Quick")


@dataclass(frozen=True, slots=True)
class Preset:
    key: str
    title: StrOrPromise
    options: Json
    """Values for the fields of `options_form`. None empties a field."""
    turns: int
    """How many turns each of two players usually has."""
