"""A planned turn."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from games.api.serializers.base import InputSerializer
from games.api.serializers.fields import StrictCharField
from games.models import Plan


class NewPlanSerializer(InputSerializer):
    actions = serializers.ListField(
        child=StrictCharField(allow_blank=True),
        allow_empty=False,
        error_messages={"empty": _("No action was given.")},
    )


class PlanSerializer(serializers.Serializer[Any]):
    actions = serializers.ListField(child=serializers.CharField(), help_text="Empty: no plan.")
    status = serializers.ChoiceField(Plan.Status.values, help_text="Only `ready` is played.")
    reason = serializers.CharField(source="failure", help_text="Why it was not played.")
