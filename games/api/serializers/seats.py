"""Taking and leaving seats before a match starts."""

from games.api.serializers.base import InputSerializer
from games.api.serializers.fields import StrictCharField, StrictIntegerField, salt_field
from games.bots.protocol import LEVELS


class JoiningSerializer(InputSerializer):
    salt = salt_field()
    invite = StrictCharField(
        required=False, allow_blank=True, allow_null=True, help_text="For a private match."
    )


class SomebodySerializer(InputSerializer):
    username = StrictCharField()


class BotLevelSerializer(InputSerializer):
    level = StrictIntegerField(min_value=min(LEVELS), max_value=max(LEVELS))
