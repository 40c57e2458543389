"""Whose request this is, as far as the gateway can tell before Django has read it."""

import threading
from typing import Any

from django.conf import settings
from django.http import parse_cookie

from config.fairness import budget
from config.fairness.middleware import PAYER, USUAL_PAYER
from config.middleware import proxy

MAX_REMEMBERED = 20_000


class Payers:
    """Remembers whose token or session each was. One that is new or made up counts as its address.

    This decides only the order of requests. It lets nobody in.
    """

    def __init__(self) -> None:
        self._known: dict[int, str] = {}
        self._lock = threading.Lock()

    def guess(self, environ: dict[str, Any]) -> str:
        if payer := self._known.get(_credentials(environ)):
            environ[USUAL_PAYER] = payer
            return payer
        address = proxy.network(proxy.client_address(environ))
        # If the heartbeat waited behind a greedy visitor at its address, that would be an outage.
        return f"{address} heartbeat" if environ.get("PATH_INFO") == "/healthz" else address

    def learn(self, environ: dict[str, Any]) -> str | None:
        """The payer that Django has found for this request, if it looked."""
        payer: str = environ.get(PAYER, "")
        if payer and payer != environ.get(USUAL_PAYER):
            with self._lock:
                self._remember(_credentials(environ), payer)
        return payer or None

    def _remember(self, credentials: int, payer: str) -> None:
        self._known.pop(credentials, None)
        if budget.account_id(payer):
            self._known[credentials] = payer
        if len(self._known) > MAX_REMEMBERED:
            del self._known[next(iter(self._known))]


def _credentials(environ: dict[str, Any]) -> int:
    """The API reads only the token, and pages read only the session."""
    if environ.get("PATH_INFO", "").startswith("/api/v1/"):
        return hash(("token", environ.get("HTTP_AUTHORIZATION")))
    cookies = parse_cookie(environ.get("HTTP_COOKIE", ""))
    return hash(("session", cookies.get(settings.SESSION_COOKIE_NAME)))
