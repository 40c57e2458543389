"""What the admins announce."""

from typing import Any

from rest_framework import serializers

from games.api.serializers.fields import UTCDateTimeField


class SiteAnnouncementSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    created_at = UTCDateTimeField()
    ends_at = UTCDateTimeField()
