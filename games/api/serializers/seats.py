"""Taking and leaving seats before a match starts."""

from games.api.serializers.base import InputSerializer
from games.api.serializers.bots import LevelOrNameField
from games.api.serializers.fields import StrictCharField, salt_field


class JoiningSerializer(InputSerializer):
    salt = salt_field()
    invite = StrictCharField(
        required=False, allow_blank=True, allow_null=True, help_text="For a private match."
    )


class SomebodySerializer(InputSerializer):
    username = StrictCharField()


class BotLevelSerializer(InputSerializer):
    level = LevelOrNameField(help_text="A level, or a name from `bots/`.")
