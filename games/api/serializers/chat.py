"""Chat, notes and blocks."""

from typing import Any

from rest_framework import serializers

from games import models
from games.api.serializers.base import InputSerializer, QuerySerializer
from games.api.serializers.fields import StrictCharField, UTCDateTimeField


class MessageSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    author = serializers.CharField(source="author.username")
    text = serializers.CharField()
    at = UTCDateTimeField()


class WordsSerializer(InputSerializer):
    text = StrictCharField(help_text=f"Up to {models.Message.MAX_LENGTH} characters.")


class NoteTextSerializer(InputSerializer):
    text = StrictCharField(
        allow_blank=True, help_text=f"Up to {models.Note.MAX_LENGTH} characters."
    )


class ComplaintSerializer(InputSerializer):
    reason = StrictCharField(required=False, allow_blank=True)


class BlockedSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()


class ChatFilterSerializer(QuerySerializer):
    unread = serializers.BooleanField(default=False)
