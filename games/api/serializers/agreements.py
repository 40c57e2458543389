"""What players settle among themselves."""

from games.api.serializers.base import InputSerializer
from games.api.serializers.fields import StrictChoiceField, StrictIntegerField
from games.selectors import proposals
from games.services.matches import agreements


class ProposalSerializer(InputSerializer):
    topic = StrictChoiceField(proposals.Topic.values)


class GiftSerializer(InputSerializer):
    seconds = StrictIntegerField(
        min_value=1, max_value=int(agreements.LONGEST_GIFT.total_seconds())
    )
