"""Rate limits. REST framework's own counters can race, so these count in `config.caching.rates`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from config.caching import rates
from config.waiting import polls

# REST framework's views import this module, through the settings.
if TYPE_CHECKING:
    from rest_framework.views import APIView

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class SharedThrottle(BaseThrottle):
    """Counts an account's requests, or those of a visitor's address, over all processes."""

    scope: str
    limit: int
    seconds: int

    def allow_request(self, request: Request, view: APIView) -> bool:
        who = request.user.pk or request.META.get("REMOTE_ADDR")
        self._wait = rates.hit(f"{self.scope}:{who}", limit=self.limit, seconds=self.seconds)
        return not self._wait

    def wait(self) -> int:
        return self._wait

    def check(self, request: Request, view: APIView) -> None:
        """For a handler that counts only some of its requests."""
        if not self.allow_request(request, view):
            raise Throttled(self.wait())


class RequestThrottle(SharedThrottle):
    """`TURNPOST_API_RATE`, which every request counts against once, however long it waits."""

    scope = "api"

    def allow_request(self, request: Request, view: APIView) -> bool:
        if settings.TURNPOST_API_RATE is None or polls.is_recheck(request):
            return True
        limit, period = settings.TURNPOST_API_RATE.split("/")
        self.limit, self.seconds = int(limit), _SECONDS[period[0]]
        return super().allow_request(request, view)


class ExportThrottle(SharedThrottle):
    scope, limit, seconds = "api-export", 10, 3600


class PasswordThrottle(SharedThrottle):
    scope, limit, seconds = "api-password", 5, 300
