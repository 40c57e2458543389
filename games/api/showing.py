"""A match as the API shows it. Plain dictionaries, because every move is answered with one."""

import hmac
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from games.api import fields, shapes, wire
from games.api.endpoint import Endpoint
from games.engine.protocol import Json
from games.models import Match, Seat
from games.selectors import proposals, records


class ShowQuery(fields.Query):
    legal = serializers.BooleanField(
        default=False, help_text="Add the actions of the seat to move."
    )
    view = serializers.BooleanField(
        default=True, help_text="`false` leaves out `view` and `options`, which may be large."
    )


class MatchEndpoint(Endpoint):
    """A view that answers with the match."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        # Read before the handler runs, so that a bad parameter changes nothing.
        query = request.query_params
        self.with_legal = fields.flag(query, "legal", default=False)
        self.with_view = fields.flag(query, "view", default=True)

    def answer(self, match: Match, *, status: int = 200) -> HttpResponse:
        own = match.seat_of(self.request.user.pk)
        shown = summary(match, own, with_options=self.with_view)
        shown["commitment"] = records.commitment(match)
        if self.with_view:
            shown["view"] = match.engine.view(match.state, own.number if own else None)
        if self.with_legal:
            shown["legal"] = [] if match.to_move is None else match.engine.legal(match.state)
        etag = self.etag(match.slug, match.revision)
        return wire.answer(shown, status=status, headers={"ETag": etag})

    def etag(self, slug: str, revision: int) -> str:
        """Signed: whoever has the present one was shown the match, so a poll need not ask again."""
        seen = (
            slug,
            revision,
            self.request.user.pk,
            self.language,
            self.with_legal,
            self.with_view,
        )
        digest = hmac.digest(settings.SECRET_KEY.encode(), f"etag:{seen}".encode(), "sha256")
        return f'"{digest[:12].hex()}"'


def answers_match(
    body: type[fields.Input] | None = None, *, status: int = 200, parameters: tuple[Any, ...] = ()
) -> Callable[[Any], Any]:
    """For the schema."""
    return extend_schema(
        request=body, parameters=[ShowQuery, *parameters], responses={status: shapes.Match}
    )


def row(request: Request, match: Match) -> Json:
    """One of `selectors.matches.listed`."""
    with_options = fields.flag(request.query_params, "view", default=True)
    return summary(match, match.seat_of(request.user.pk), with_options=with_options)


def summary(match: Match, own: Seat | None, *, with_options: bool) -> Json:
    """All of `shapes.MatchSummary`, from the match and its seats alone."""
    may_invite = own and (match.private or match.status == Match.Status.OPEN)
    shown = {
        "id": match.slug,
        "url": f"{settings.SITE_URL}/matches/{match.slug}/",
        "game": match.game,
        "title": match.title,
        "status": match.status,
        "version": match.version,
        "length": match.length,
        "players": match.players,
        "private": match.private,
        "hot_seat": match.hot_seat,
        "rated": match.rated,
        "seats": [_seat(seat) for seat in match.seating],
        "you": own and _own_seat(match, own),
        "invite": match.invite if may_invite else None,
        "turn_seconds": match.turn_seconds,
        "on_timeout": match.on_timeout,
        "reserve_seconds": match.reserve_seconds,
        "weekends_off": match.weekends_off,
        "deadline": wire.moment(match.deadline),
        "paused": match.paused,
        "proposals": match.proposals,
        "vote_opens_at": wire.moment(proposals.vote_opens_at(match)),
        "to_move": match.to_move,
        "winners": match.winners,
    }
    if with_options:
        shown["options"] = match.options
    return shown


def _seat(seat: Seat) -> Json:
    return {
        "seat": seat.number,
        "username": seat.user.username if seat.user else None,
        "name": seat.name,
        "bot": seat.bot_level,
        "stand_in": seat.stand_in,
        "out": seat.out,
        "place": seat.place,
        "reserve_seconds": int(seat.reserve.total_seconds()),
        "away_until": wire.moment(seat.away_until),
    }


def _own_seat(match: Match, seat: Seat) -> Json:
    to_move = seat.number == match.to_move
    return {
        "seat": seat.number,
        "to_move": to_move and not match.automatic,
        "can_undo": to_move and match.can_undo,
        "autoplay": seat.autoplay,
        "muted": seat.muted,
    }
