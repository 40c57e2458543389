"""Narrowing the list of matches, without a query to find the choices."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.boards import board_for
from games.engine import registry
from games.models import Match


class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(key, board_for(key).title) for key in registry.installed()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(game=self.value()) if self.value() else queryset


class IdleFilter(admin.SimpleListFilter):
    title = _("idle time")
    parameter_name = "idle"
    DAYS = {
        "1": _("Over a day"),
        "3": _("Over three days"),
        "7": _("Over a week"),
        "30": _("Over a month"),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(self.DAYS.items())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        days = self.value()
        if days is None or days not in self.DAYS:
            return queryset
        return queryset.filter(
            status__in=[Match.Status.OPEN, Match.Status.PLAYING],
            moved_at__lt=timezone.now() - timedelta(days=int(days)),
        ).exclude(creator__is_guest=True)
