"""Chat, notes and blocks."""

from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from games import errors, models
from games.api import paging, wire
from games.api.endpoint import Endpoint
from games.api.fields import Input, Moment, Query, Shape, Text
from games.api.showing import MatchEndpoint, answers_match
from games.api.views.play import Switch
from games.api.views.players import player_named
from games.selectors import chat as selectors
from games.services.players import blocks, chat


class Message(Shape):
    id = serializers.IntegerField()
    author = serializers.CharField(source="author.username")
    text = serializers.CharField()
    at = Moment()


class Words(Input):
    text = Text(help_text=f"Up to {models.Message.MAX_LENGTH} characters.")


class NoteText(Input):
    text = Text(allow_blank=True, help_text=f"Up to {models.Note.MAX_LENGTH} characters.")


class Complaint(Input):
    reason = Text(required=False, allow_blank=True)


class Blocked(Shape):
    username = serializers.CharField()


class ChatFilter(Query):
    unread = serializers.BooleanField(default=False)


class Chat(Endpoint):
    @extend_schema(parameters=[ChatFilter, paging.PageQuery], responses=paging.page_of(Message))
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Read the chat

        For the match's players, the oldest message first. `cursor=ID` begins after that message.
        """
        match = self.visible(slug)
        if match.seat_of(self.user.pk) is None:
            raise errors.NotSeated
        read = selectors.unread if self.asked(ChatFilter)["unread"] else selectors.messages
        found = read(match=match, user=self.user)
        return paging.page(request, found, Message().to_representation, order="id")

    @extend_schema(request=Words, responses={201: Message})
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Say something"""
        message = chat.say(match=slug, user=self.user, words=self.given(Words)["text"])
        return wire.answer(Message(message).data, status=201)


class MarkRead(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, message: int) -> HttpResponse:
        """Mark the chat as read up to this message"""
        match = self.visible(slug)
        if not selectors.messages(match=match, user=self.user).filter(pk=message).exists():
            raise errors.NotFound(_("There is no such message."))
        chat.mark_read(match=match, user=self.user, up_to=message)
        return wire.nothing()


class Report(Endpoint):
    @extend_schema(request=Complaint, responses={204: None})
    def post(self, request: Request, slug: str, message: int) -> HttpResponse:
        """Report a message to the admins"""
        given = self.given(Complaint)
        chat.report(match=self.visible(slug), user=self.user, message_id=message, **given)
        return wire.nothing()


class Mute(MatchEndpoint):
    @answers_match(Switch)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Mute this match's notices, or hear them again"""
        return self.answer(chat.set_muted(match=slug, user=self.user, **self.given(Switch)))


class Note(Endpoint):
    @extend_schema(responses=NoteText)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Read your private note"""
        return wire.answer({"text": selectors.note(match=self.visible(slug), user=self.user)})

    @extend_schema(request=NoteText, responses=NoteText)
    def put(self, request: Request, slug: str) -> HttpResponse:
        """Write your private note

        An empty text removes it.
        """
        words = self.given(NoteText)["text"]
        saved = chat.save_note(match=self.visible(slug), user=self.user, words=words)
        return wire.answer({"text": saved})


class Blocks(Endpoint):
    @extend_schema(parameters=[paging.PageQuery], responses=paging.page_of(Blocked))
    def get(self, request: Request) -> HttpResponse:
        """List the users whom you have blocked"""
        return paging.page(request, selectors.blocked_by(self.user), Blocked().to_representation)


class Block(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, username: str) -> HttpResponse:
        """Block a user

        You get no invitations or chat from them, and share no new table.
        """
        blocks.block(user=self.user, other=player_named(username))
        return wire.nothing()

    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request, username: str) -> HttpResponse:
        """Lift a block"""
        blocks.unblock(user=self.user, other=player_named(username))
        return wire.nothing()
