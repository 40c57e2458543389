"""What has happened in a match."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from games import errors, models
from games.api import paging, shapes, wire
from games.api.endpoint import Endpoint
from games.api.fields import Moment, Query, Shape
from games.engine.protocol import Json
from games.notifications.text import event_text
from games.selectors import history, records
from games.services.matches import reviews


class Entry(Shape):
    number = serializers.IntegerField(help_text="From 1: that of the position after the entry.")
    turn = serializers.IntegerField()
    seat = serializers.IntegerField(allow_null=True)
    action = serializers.CharField()
    vars()["source"] = serializers.ChoiceField(models.LogEntry.Source.values)
    at = Moment()


class Event(Shape):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(models.Event.Kind.values)
    seat = serializers.IntegerField(allow_null=True)
    text = serializers.SerializerMethodField()
    at = Moment()

    def get_text(self, event: models.Event) -> str:
        return event_text.describe(event, self.context["match"], with_reason=self.context["seated"])


class PositionQuery(Query):
    legal = serializers.BooleanField(default=False)


class Record(Endpoint):
    visitors_may_read = True

    @extend_schema(responses=shapes.Record)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Download the record

        The secrets of its dice are in it once the match is over.
        """
        return wire.answer(records.record(self.visible(slug)))


class Log(Endpoint):
    visitors_may_read = True

    @extend_schema(parameters=[paging.PageQuery], responses=paging.page_of(Entry))
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Read the log

        The oldest entry first. `cursor=N` begins after entry N.
        """
        entries = self.visible(slug).log.defer("checkpoint")
        return paging.page(request, entries, Entry().to_representation, order="number")


class Position(Endpoint):
    visitors_may_read = True

    @extend_schema(parameters=[PositionQuery], responses=shapes.Position)
    def get(self, request: Request, slug: str, number: int) -> HttpResponse:
        """Read the position after a number of log entries"""
        match = self.visible(slug)
        if number > match.length:
            raise errors.NotFound(_("This match has no position with that number."))
        engine, state = match.engine, history.position_at(match, number)
        own = match.seat_of(request.user.pk)
        shown: Json = {
            "to_move": engine.to_move(state),
            "winners": engine.winners(state),
            "view": engine.view(state, own.number if own else None),
        }
        if self.asked(PositionQuery)["legal"]:
            shown["legal"] = engine.legal(state)
        return wire.answer(shown)


class Events(Endpoint):
    visitors_may_read = True

    @extend_schema(parameters=[paging.PageQuery], responses=paging.page_of(Event))
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Read what happened beside the log

        Proposals, pauses, timeouts and what admins did, the oldest first. Only the players see an
        admin's reason.
        """
        match = self.visible(slug)
        events = match.events.select_related("actor", "subject")
        context = {"match": match, "seated": match.seat_of(request.user.pk) is not None}
        return paging.page(request, events, Event(context=context).to_representation, order="id")


class Review(Endpoint):
    @extend_schema(
        responses={
            200: OpenApiTypes.OBJECT,
            202: OpenApiResponse(description="A worker is at it. Ask again."),
        }
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Read a computer's review of a finished match"""
        review = reviews.ask(match=self.visible(slug))
        if review is None:
            return HttpResponse(status=202, headers={"Retry-After": "2"})
        return wire.answer(review)
