"""Waiting for a change."""

from typing import Any

from rest_framework.serializers import CharField, IntegerField, ListField, Serializer

from config.waiting import polls
from games.api.serializers.base import QuerySerializer


class WaitQuerySerializer(QuerySerializer):
    wait = IntegerField(
        required=False,
        min_value=1,
        max_value=polls.MAX_SECONDS,
        help_text="With `If-None-Match`: wait up to this many seconds for a change.",
    )


class TurnsSerializer(Serializer[Any]):
    results = ListField(child=CharField(), help_text="IDs of matches, the most urgent first.")
