"""Waiting for a change: what such views share, and the list of turns."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.http import HttpResponse, QueryDict
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from config.waiting import polls
from games import wakeups
from games.api.serializers.base import validated
from games.api.serializers.waiting import TurnsSerializer, WaitQuerySerializer
from games.api.views.base import Endpoint
from games.selectors import matches


def seconds_to_wait(request: Request) -> int:
    return _read_wait(request.META.get("QUERY_STRING", ""))


@lru_cache(maxsize=32)
def _read_wait(query_string: str) -> int:
    """A client sends the same query with every poll, so it is checked once."""
    return int(validated(WaitQuerySerializer(data=QueryDict(query_string))).get("wait", 0))


def waiting_schema(answer: type[Serializer[Any]], *parameters: Any) -> Callable[[Any], Any]:
    """`extend_schema` for a handler that has an `ETag` and takes `wait`."""
    could_not_wait = "The request could not wait. Ask again after this many seconds."
    return extend_schema(
        parameters=[
            *parameters,
            WaitQuerySerializer,
            OpenApiParameter("If-None-Match", location="header"),
            OpenApiParameter("ETag", location="header", response=[200, 304]),
            OpenApiParameter(
                "Retry-After", int, location="header", response=[304], description=could_not_wait
            ),
        ],
        responses={200: answer, 304: OpenApiResponse(description="Nothing has changed.")},
    )


class Turns(Endpoint):
    @waiting_schema(TurnsSerializer)
    def get(self, request: Request) -> HttpResponse:
        """List the matches that wait for you

        To wait for a change, send the last answer's `ETag` as `If-None-Match`, and `wait`.
        """
        wait, user = seconds_to_wait(request), self.user
        # The serial tells a new turn in a match from the one that the client has just played.
        turns = [(turn.slug, turn.serial) for turn in matches.turns_of(user)]
        etag = polls.etag_of(turns)
        if polls.holds(request, etag):
            topics = [wakeups.user_topic(user.pk)]
            return polls.not_modified(request, etag, wait=wait, topics=topics, account=user.pk)
        answer = TurnsSerializer({"results": [slug for slug, _serial in turns]})
        return Response(answer.data, headers={"ETag": etag})
