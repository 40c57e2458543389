"""Where and when the account hears from its matches."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from accounts.models import User
from games.api import wire
from games.api.endpoint import Endpoint
from games.api.fields import Choice, Flag, Input, Shape, Text, Whole
from games.engine.protocol import Json
from games.models import Channel
from games.models.channel import Subject
from games.notifications import recipients
from games.notifications.transports import push, webhook
from games.selectors import notices
from games.services.players import channels as channel_services
from games.services.players import notice_choices

HOURS = ("digest_hour", "quiet_from", "quiet_until")


def _hour() -> Whole:
    about = "An hour in the account's time zone, or null for none."
    return Whole(min_value=0, max_value=23, allow_null=True, required=False, help_text=about)


def _subjects() -> serializers.ListField:
    return serializers.ListField(child=Choice(Subject.values), required=False, max_length=50)


class NoticeChannel(Shape):
    id = serializers.IntegerField()
    kind = serializers.CharField()
    url = serializers.CharField()
    secret = serializers.CharField(help_text="Signs a webhook's requests.")
    on = serializers.BooleanField()
    subjects = serializers.ListField(child=serializers.CharField())
    problem = serializers.CharField(help_text="Why the site turned it off, or empty.")


class NoticeSettings(Shape):
    mail = serializers.BooleanField()
    mail_subjects = serializers.ListField(child=serializers.CharField())
    mail_problem = serializers.CharField(help_text="Why the site turned mail off, or empty.")
    digest_hour = serializers.IntegerField(allow_null=True)
    quiet_from = serializers.IntegerField(allow_null=True)
    quiet_until = serializers.IntegerField(allow_null=True)
    channel_services = NoticeChannel(many=True)
    push_key = serializers.CharField(help_text="The site's public VAPID key.")


class NoticeChanges(Input):
    mail = Flag(required=False)
    mail_subjects = _subjects()
    digest_hour = _hour()
    quiet_from = _hour()
    quiet_until = _hour()


class NewWebhook(Input):
    kind = Choice([str(kind) for kind in webhook.FORMATS])
    url = Text(max_length=Channel.MAX_URL_LENGTH)


class NewSubscription(Input):
    endpoint = Text(max_length=Channel.MAX_URL_LENGTH)
    p256dh = Text(max_length=100)
    auth = Text(max_length=100)


class ChannelChanges(Input):
    on = Flag(required=False)
    subjects = _subjects()


def _settings(user: User) -> HttpResponse:
    preferences = recipients.preferences_of(user)
    shown: dict[str, Any] = {
        **vars(preferences),
        "mail_subjects": preferences.mail_subjects,
        "channels": user.channels.order_by("pk"),
        "push_key": push.public_key(),
    }
    return wire.answer(NoticeSettings(shown).data)


class Settings(Endpoint):
    @extend_schema(responses=NoticeSettings)
    def get(self, request: Request) -> HttpResponse:
        """Read your notice settings"""
        return _settings(self.user)

    @extend_schema(request=NoticeChanges, responses=NoticeSettings)
    def patch(self, request: Request) -> HttpResponse:
        """Change your mail, digest and quiet hours"""
        given, before = self.given(NoticeChanges), recipients.preferences_of(self.user)
        hours = {name: given.get(name, getattr(before, name)) for name in HOURS}
        with transaction.atomic():
            notice_choices.set_times(user=self.user, **hours)
            if "mail" in given or "mail_subjects" in given:
                on, subjects = given.get("mail", before.mail), given.get("mail_subjects")
                notice_choices.set_mail(user=self.user, on=on, subjects=subjects)
        return _settings(self.user)


class MailTest(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> HttpResponse:
        """Send a test mail"""
        notice_choices.send_test(user=self.user, channel=None)
        return wire.nothing()


class Webhooks(Endpoint):
    @extend_schema(request=NewWebhook, responses={201: NoticeChannel})
    def post(self, request: Request) -> HttpResponse:
        """Add a webhook"""
        channel = channel_services.add_webhook(user=self.user, **self.given(NewWebhook))
        return wire.answer(NoticeChannel(channel).data, status=201)


class Subscriptions(Endpoint):
    @extend_schema(request=NewSubscription, responses={201: NoticeChannel})
    def post(self, request: Request) -> HttpResponse:
        """Add a Web Push subscription"""
        channel = channel_services.subscribe(user=self.user, **self.given(NewSubscription))
        return wire.answer(NoticeChannel(channel).data, status=201)


class OneChannel(Endpoint):
    @extend_schema(request=ChannelChanges, responses=NoticeChannel)
    def patch(self, request: Request, channel_id: int) -> HttpResponse:
        """Change what a channel gets"""
        channel = notices.channel_of(user=self.user, channel_id=channel_id)
        before: Json = {"on": channel.on, "subjects": channel.subjects}
        channel_services.change(channel=channel, **before | self.given(ChannelChanges))
        return wire.answer(NoticeChannel(channel).data)

    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request, channel_id: int) -> HttpResponse:
        """Remove a channel"""
        channel_services.remove(channel=notices.channel_of(user=self.user, channel_id=channel_id))
        return wire.nothing()


class ChannelTest(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, channel_id: int) -> HttpResponse:
        """Send a test to a channel"""
        channel = notices.channel_of(user=self.user, channel_id=channel_id)
        notice_choices.send_test(user=self.user, channel=channel)
        return wire.nothing()
