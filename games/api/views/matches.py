"""Making, finding and reading matches."""

from functools import partial

from django.db.models import Q, QuerySet
from django.http import HttpResponse, HttpResponseNotModified
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from games.api import failures, paging, shapes, showing
from games.api.fields import Choice, Flag, Input, Query, Text, Whole
from games.api.showing import MatchEndpoint, ShowQuery, answers_match
from games.bots.protocol import LEVELS
from games.engine.protocol import Json
from games.models import Match, Seat
from games.selectors import hot_path, matches
from games.services import lobby
from games.services.lobby import setup

INVITE = OpenApiParameter("invite", description="Opens a private match that has not begun.")


def salt_field() -> Text:
    return Text(
        required=False,
        allow_blank=True,
        allow_null=True,
        max_length=Seat.MAX_SALT_LENGTH,
        help_text="Your part in the dice: Latin letters and digits.",
    )


class NewMatch(Input):
    game = Text(help_text="`way-of-the-dragon` or `art-of-war`.")
    players = Whole()
    options = serializers.DictField(required=False)
    title = Text(required=False, allow_blank=True)
    salt = salt_field()
    private = Flag(default=False)
    hot_seat = Flag(default=False, help_text="You play every seat that is not a bot's.")
    names = serializers.ListField(
        child=Text(allow_blank=True), required=False, help_text="For the seats of a `hot_seat`."
    )
    bots = serializers.ListField(
        child=Whole(min_value=min(LEVELS), max_value=max(LEVELS)),
        required=False,
        help_text="A level for each seat that a computer takes.",
    )
    invitees = serializers.ListField(
        child=Text(), required=False, max_length=lobby.MAX_INVITATIONS, help_text="User names."
    )
    rated = Flag(default=True, help_text="A match that cannot be rated is casual.")
    turn_seconds = Whole(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=setup.MAX_SECONDS,
        help_text="Null for no limit. By default three days, and no limit for a `hot_seat`.",
    )
    on_timeout = Choice(Match.OnTimeout.values, default=Match.OnTimeout.FORFEIT.value)
    reserve_seconds = Whole(default=0, min_value=0, max_value=setup.MAX_SECONDS)
    weekends_off = Flag(default=False)


class MatchFilter(Query):
    status = Choice(Match.Status.values, required=False, help_text="`open` is the lobby.")
    my_turn = serializers.BooleanField(default=False)
    mine = serializers.BooleanField(default=False, help_text="Where you have a seat.")
    invited = serializers.BooleanField(default=False, help_text="Where you are invited.")
    game = serializers.CharField(required=False)
    players = serializers.IntegerField(required=False, min_value=1, max_value=100)
    rated = serializers.BooleanField(required=False)
    min_turn_seconds = serializers.IntegerField(
        required=False, min_value=1, max_value=setup.MAX_SECONDS
    )
    max_turn_seconds = serializers.IntegerField(
        required=False, min_value=1, max_value=setup.MAX_SECONDS
    )
    view = serializers.BooleanField(default=True, help_text="`false` leaves out `options`.")


class Matches(MatchEndpoint):
    visitors_may_read = True

    @extend_schema(
        parameters=[MatchFilter, paging.PageQuery], responses=paging.page_of(shapes.MatchSummary)
    )
    def get(self, request: Request) -> HttpResponse:
        """List matches

        Those that you may see, the newest first. Without a token, give a `status`.
        """
        asked = self.asked(MatchFilter)
        if not (request.user.is_authenticated or "status" in asked):
            raise failures.NotAuthenticated
        found = _narrowed(self._source(asked), asked)
        return paging.page(request, matches.listed(found), partial(showing.row, request))

    @answers_match(NewMatch, status=201)
    def post(self, request: Request) -> HttpResponse:
        """Create a match

        You have a seat in it.
        """
        given = self.given(NewMatch)
        salt, invitees = given.pop("salt", None) or "", given.pop("invitees", ())
        if given["hot_seat"]:
            given.setdefault("turn_seconds", None)
        wanted = setup.Setup(**given)
        match = lobby.create(user=self.user, wanted=wanted, salt=salt, invitees=invitees)
        return self.answer(match, status=201)

    def _source(self, asked: Json) -> QuerySet[Match]:
        viewer = self.request.user
        if asked["my_turn"]:
            return matches.waiting_for(self.user)
        if asked["mine"]:
            return matches.matches_of(self.user)
        if asked["invited"]:
            return matches.invited_to(self.user)
        visible = matches.visible_matches(viewer)
        if asked.get("status") == Match.Status.OPEN:
            return matches.lobby(viewer) | visible.filter(private=True)
        return visible


def _narrowed(found: QuerySet[Match], asked: Json) -> QuerySet[Match]:
    exact = {name: asked[name] for name in ("status", "game", "players", "rated") if name in asked}
    if "min_turn_seconds" in asked:
        found = found.filter(Q(turn_seconds__gte=asked["min_turn_seconds"]) | Q(turn_seconds=None))
    if "max_turn_seconds" in asked:
        found = found.filter(turn_seconds__lte=asked["max_turn_seconds"])
    return found.filter(**exact)


class OneMatch(MatchEndpoint):
    visitors_may_read = True

    @extend_schema(
        parameters=[
            ShowQuery,
            INVITE,
            OpenApiParameter("If-None-Match", location="header"),
            OpenApiParameter("ETag", location="header", response=[200, 304]),
        ],
        responses={200: shapes.Match, 304: OpenApiResponse(description="Nothing has changed.")},
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Read a match

        To poll, send the last answer's `ETag` as `If-None-Match`.
        """
        known = request._request.META.get("HTTP_IF_NONE_MATCH")
        if known and (revision := hot_path.revision_of(slug)) is not None:
            etag = self.etag(slug, revision)
            if etag in known:
                return HttpResponseNotModified(headers={"ETag": etag})
        return self.answer(self.visible(slug))
