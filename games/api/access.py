"""Who is asking, and how often they may."""

from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts import selectors
from accounts.models import User
from config.caching import rates
from games.api import failures

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Any] | None:
        header = request._request.META.get("HTTP_AUTHORIZATION", "")
        scheme, _space, token = header.strip().partition(" ")
        # A proxy's own Basic credentials are not meant for this site.
        if scheme.lower() not in ("token", "bearer"):
            return None
        user = selectors.user_of_token(token.strip())
        if user is None:
            raise failures.NotAuthenticated(
                _("This token is unknown or revoked, or its account is suspended.")
            )
        return user, None


def count_request(request: Request) -> None:
    """Against the account's rate, or for a visitor that of their address."""
    if settings.TURNPOST_API_RATE is None:
        return
    limit, seconds = _parse(settings.TURNPOST_API_RATE)
    who = request.user.pk or request.META.get("REMOTE_ADDR")
    if wait := rates.hit(f"api:{who}", limit=limit, seconds=seconds):
        raise failures.OverRate(wait)


@cache
def _parse(rate: str) -> tuple[int, int]:
    limit, period = rate.split("/")
    return int(limit), _SECONDS[period[0]]
