"""The record of what happened: admins' acts, timeouts, failed bot turns and outages."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin.base import ReadOnlyAdmin, link
from games.models import Event, Outage


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin[Event]):
    list_display = ("kind", "at", "in_match", "actor", "subject", "why")
    list_filter = ("kind",)
    list_select_related = ("match", "actor", "subject")
    linked_lookups = ("match__slug",)
    fields = ("kind", "at", "match", "seat", "actor", "subject", "reason", "data")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        bulky = ("match__position", "match__options", "match__deals")
        return super().get_queryset(request).defer(*bulky)

    @admin.display(description=_("match"))
    def in_match(self, event: Event) -> str | None:
        return link(event.match)

    @admin.display(description=_("reason"))
    def why(self, event: Event) -> str:
        return event.reason or event.data.get("error", "")


@admin.register(Outage)
class OutageAdmin(ReadOnlyAdmin[Outage]):
    list_display = fields = ("cause", "starts_at", "ends_at", "given_back", "detail")
    list_filter = ("cause",)
