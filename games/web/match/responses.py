"""The match page's responses: a whole page, or a JSON update if its script sent the request."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers

from games.boards import board_for
from games.errors import GameUnavailable, NotFound, Refusal
from games.models import Match
from games.web.formatting import rough_duration
from games.web.match import updates
from games.web.match.match_page import MatchPage

WITHIN_A_TURN = {"status": "match/status.html", "summary": "match/summary.html"}
REGIONS = {
    **WITHIN_A_TURN,
    "waiting": "match/waiting.html",
    "players": "match/players.html",
    "options": "match/options.html",
    "events": "match/events.html",
    "chat-lines": "match/chat_lines.html",
}


def from_script(request: HttpRequest) -> bool:
    return "X-Shown" in request.headers


def render_page(page: MatchPage, template: str, *, status: int = 200, **extra: Any) -> HttpResponse:
    context = {
        **page.context(),
        "board": page.board.context(page.scene),
        "panel": page.board.panel_context(page.scene),
        "marks": updates.marks(page),
        **extra,
    }
    response = render(page.request, template, context, status=status)
    # The back button must not bring back a position that is gone.
    add_never_cache_headers(response)
    return response


def current_position(
    page: MatchPage,
    *,
    refusal: Refusal | None = None,
    known: tuple[int, Any] | None = None,
    regions: Mapping[str, str] = REGIONS,
    **extra: Any,
) -> HttpResponse:
    """Respond with the match as it is now. After a refusal, the form keeps what was typed."""
    status = refusal.status if refusal else 200
    if not from_script(page.request):
        if refusal:
            messages.error(page.request, refusal.detail)
            extra["refused"] = page.request.POST
        return render_page(page, "match/page.html", status=status, **extra)
    answer = updates.update(page, regions, known=known, extra=extra)
    answer |= {"waiting": len(page.waiting), "error": refusal.detail if refusal else None}
    response = JsonResponse(answer, status=status)
    add_never_cache_headers(response)
    return response


def done(request: HttpRequest, match: Match, *, anchor: str = "") -> HttpResponse:
    if from_script(request):
        return current_position(MatchPage(request, match))
    return redirect(match.get_absolute_url() + anchor)


def unavailable(request: HttpRequest, match: Match, *, status: int = 200) -> HttpResponse:
    """Stands in for the page of a match whose game is uninstalled or fails to import."""
    if from_script(request):
        refusal = GameUnavailable()
        return JsonResponse({"error": refusal.detail}, status=refusal.status)
    context = {
        "match": match,
        "board": board_for(match.game),
        "seated": match.seat_of(request.user.pk) is not None,
        "time_left": match.paused_left and rough_duration(match.paused_left.total_seconds()),
    }
    response = render(request, "match/unavailable.html", context, status=status)
    add_never_cache_headers(response)
    return response


def gone(request: HttpRequest, hidden: NotFound) -> HttpResponse:
    """Respond with 404. A visitor can lose access to a match while its page is still open."""
    if from_script(request):
        return JsonResponse({"error": hidden.detail}, status=hidden.status)
    raise hidden
