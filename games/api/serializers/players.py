"""Profiles and leaderboards."""

from typing import Any

from rest_framework import serializers

from games.api.serializers.fields import (
    UTCDateTimeField,
)


class RatingChangeSerializer(serializers.Serializer[Any]):
    points = serializers.IntegerField()
    points_after = serializers.IntegerField()
    at = UTCDateTimeField()


class RatingSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    points = serializers.IntegerField()
    matches = serializers.IntegerField()
    history = RatingChangeSerializer(many=True, help_text="The latest changes, the oldest first.")


class HabitsSerializer(serializers.Serializer[Any]):
    matches = serializers.IntegerField(help_text="How many recent matches these figures cover.")
    timeouts = serializers.IntegerField()
    usual_reply_seconds = serializers.IntegerField(allow_null=True)


class ProfileSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    joined_at = UTCDateTimeField()
    ratings = RatingSerializer(many=True)
    habits = HabitsSerializer()


class LeaderSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="user.username")
    points = serializers.IntegerField()
    matches = serializers.IntegerField()


class LeadersSerializer(serializers.Serializer[Any]):
    results = LeaderSerializer(many=True)
