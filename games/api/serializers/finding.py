"""What is asked for a quick match."""

from games.api.serializers.base import InputSerializer
from games.api.serializers.fields import StrictCharField, StrictIntegerField, salt_field
from games.services.lobby import setup


class QuickMatchSerializer(InputSerializer):
    game = StrictCharField()
    players = StrictIntegerField()
    turn_seconds = StrictIntegerField(
        default=setup.DEFAULT_TURN_SECONDS,
        allow_null=True,
        min_value=1,
        max_value=setup.MAX_SECONDS,
        help_text="Only a table with just this time is joined. Null for no limit.",
    )
    salt = salt_field()
