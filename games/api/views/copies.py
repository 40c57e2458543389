"""New matches from old ones."""

from django.conf import settings
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from games.api import shapes, wire
from games.api.fields import Input, Whole
from games.api.showing import MatchEndpoint, ShowQuery, answers_match
from games.api.views.matches import salt_field
from games.services.matches import copies


class Salt(Input):
    salt = salt_field()


class FromPosition(Input):
    number = Whole(min_value=0, help_text="How many of the log's entries to keep.")


class Import(MatchEndpoint):
    takes_json = False

    @extend_schema(request=shapes.Record, parameters=[ShowQuery], responses={201: shapes.Match})
    def post(self, request: Request) -> HttpResponse:
        """Import a record

        The body is the file as it was saved. It becomes a private match on one device.
        """
        data = wire.raw_body(request._request, limit=settings.MAX_REQUEST_BYTES)
        return self.answer(copies.import_record(user=self.user, data=data), status=201)


class PlayOn(MatchEndpoint):
    @answers_match(FromPosition, status=201)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Play on from a position

        In a private match on one device, with new dice. Not while other people still play.
        """
        given = self.given(FromPosition)
        copy = copies.play_on(match=self.visible(slug), user=self.user, **given)
        return self.answer(copy, status=201)


class Rematch(MatchEndpoint):
    @answers_match(Salt)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Offer or accept a rematch

        The answer is the new match. Its seats are rotated.
        """
        salt = self.given(Salt).get("salt") or ""
        return self.answer(copies.rematch(match=slug, user=self.user, salt=salt))
