"""At the board."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request

from games import errors
from games.api import wire
from games.api.endpoint import Endpoint
from games.api.fields import Flag, Input, Text, Whole
from games.api.showing import MatchEndpoint, answers_match
from games.engine.protocol import Json
from games.services.matches import computer_turns, play, stand_ins

KEY = OpenApiParameter(
    "Idempotency-Key",
    location="header",
    description="Up to 255 printable ASCII characters. The same key and body again change nothing.",
)


class AtVersion(Input):
    version = Whole(help_text="That of the position which you saw.")


class Move(AtVersion):
    actions = serializers.ListField(child=Text(), allow_empty=False)


class Switch(Input):
    on = Flag()


class Actions(MatchEndpoint):
    @answers_match(Move, parameters=(KEY,))
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Play

        All of the actions or none. The list may not go on past a throw or the end of the turn.
        """
        move = self.body if _is_move(self.body) else self.given(Move)
        key = request._request.META.get("HTTP_IDEMPOTENCY_KEY")
        # Granian hands over an empty value for a header that is not ASCII.
        if key == "":
            raise errors.Invalid(_("The idempotency key is empty, or is not ASCII text."))
        return self.answer(play.submit(match=slug, user=self.user, key=key, **move))


def _is_move(body: Json) -> bool:
    """Spares a good move the serializer, which is left to word what is wrong with a bad one."""
    actions = body.get("actions")
    return (
        len(body) == 2
        and type(body.get("version")) is int
        and isinstance(actions, list)
        and all(isinstance(action, str) for action in actions)
    )


class Undo(MatchEndpoint):
    @answers_match(AtVersion)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Take back your last action

        Only within your turn, and never past a throw, an elimination or another's entry.
        """
        return self.answer(play.undo(match=slug, user=self.user, **self.given(AtVersion)))


class Resign(MatchEndpoint):
    @answers_match()
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Resign"""
        return self.answer(play.resign(match=slug, user=self.user))


class Hint(Endpoint):
    @extend_schema(
        responses=inline_serializer("Hint", {"actions": serializers.ListField(child=Text())})
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Ask what the strongest bot would play

        On your turn, where no other person is at the table.
        """
        return wire.answer(
            {"actions": computer_turns.hint(match=self.visible(slug), user=self.user)}
        )


class TakeBack(MatchEndpoint):
    @answers_match()
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Take your seat back from a stand-in"""
        return self.answer(stand_ins.take_back_seat(match=slug, user=self.user))


class Autoplay(MatchEndpoint):
    @answers_match(Switch)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Let turns with no real choice be played for you"""
        return self.answer(stand_ins.set_autoplay(match=slug, user=self.user, **self.given(Switch)))
