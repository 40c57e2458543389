"""Charges each request to its account or address, and refuses those that are over budget."""

import math
import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import ngettext

from config.fairness import budget
from config.middleware.proxy import Handler, network_of

# Keys in the WSGI environment. The gateway sets the second from earlier requests with the same
# token or session, for a poll that never asks who the user is.
PAYER = "turnpost.payer"
USUAL_PAYER = "turnpost.usual_payer"
# Without a closer measure, a request that writes is taken to store its body in one row.
ROW_BYTES = 200

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_OPEN_TO_ALL = re.compile("|".join(settings.NEVER_REFUSED))
_OPEN_TO_PLAYERS = re.compile("|".join(settings.NEVER_REFUSED_TO_PLAYERS))


def identify(request: HttpRequest, user: Any) -> None:
    """Say who sent a request: the user who is logged in, or else the address."""
    is_account = user is not None and user.is_authenticated
    request.META[PAYER] = budget.account(user.pk) if is_account else network_of(request)


def payer_of(request: HttpRequest) -> str:
    payer: str = request.META.get(PAYER) or request.META.get(USUAL_PAYER) or network_of(request)
    return payer


def charge_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        meter = budget.Meter()
        response: Any = get_response(request)
        if request.method not in _SAFE_METHODS and response.status_code < 400:
            length = str(request.META.get("CONTENT_LENGTH"))
            budget.note_stored(ROW_BYTES + (int(length) if length.isdecimal() else 0))
        payer = payer_of(request)
        budget.charge(payer, meter.read())
        if is_download(response):
            response.streaming_content = _charged(payer, iter(response))
        return response  # type: ignore[no-any-return]

    return middleware


def is_download(response: Any) -> bool:
    """Whether the content is still to be made, unlike that of a static file."""
    return isinstance(response, StreamingHttpResponse) and "Content-Length" not in response


def refusal(request: HttpRequest) -> tuple[str, int] | None:
    """Why an identified request is refused, and for how many seconds. None lets it through."""
    payer = payer_of(request)
    busy = budget.wait(payer)
    full = 0 if request.method in _SAFE_METHODS else budget.wait(payer, budget.STORAGE)
    if not (busy or full):
        return None
    line, is_account = f"{request.method} {request.path_info}", budget.account_id(payer)
    if _OPEN_TO_ALL.fullmatch(line) or (is_account and _OPEN_TO_PLAYERS.fullmatch(line)):
        return None
    if full > busy:
        hours = math.ceil(full / 3600)
        return ngettext(
            "You have stored more than your share for one day. Try again in %(count)d hour.",
            "You have stored more than your share for one day. Try again in %(count)d hours.",
            hours,
        ) % {"count": hours}, full
    minutes = math.ceil(busy / 60)
    return ngettext(
        "You have used more than your share of this site. Try again in %(count)d minute.",
        "You have used more than your share of this site. Try again in %(count)d minutes.",
        minutes,
    ) % {"count": minutes}, busy


class BudgetMiddleware(MiddlewareMixin):
    """Refuses pages. The API skips it, and asks in `Endpoint.initial`."""

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        if not budget.is_anyone_over():
            return None
        identify(request, request.user)
        if (refused := refusal(request)) is None:
            return None
        detail, seconds = refused
        retry = {"Retry-After": str(seconds)}
        if "X-Shown" in request.headers:  # A match's script, which shows the words itself.
            return JsonResponse({"error": detail}, status=429, headers=retry)
        way_back = request.get_full_path() if request.method == "GET" else "/"
        context = {"detail": detail, "way_back": way_back}
        page = render_to_string("site/over_budget.html", context, request)
        return HttpResponse(page, status=429, headers=retry)


def _charged(payer: str, chunks: Iterator[bytes]) -> Iterator[bytes]:
    meter = budget.Meter()
    for chunk in chunks:
        budget.charge(payer, meter.read())
        yield chunk
        meter = budget.Meter()
