from types import SimpleNamespace

import pytest
from rest_framework import serializers

from games.api.serializers.base import AttributeSerializer


class Stock(serializers.Serializer):
    plain = serializers.IntegerField()
    dotted = serializers.CharField(source="user.name", allow_null=True)
    called = serializers.CharField()
    optional = serializers.CharField(required=False)
    secret = serializers.CharField(write_only=True)
    computed = serializers.SerializerMethodField()

    def get_computed(self, instance):
        return "computed"


class Quick(AttributeSerializer, Stock):
    pass


@pytest.mark.parametrize("kind", [SimpleNamespace, dict])
@pytest.mark.parametrize("user", [None, SimpleNamespace(name="ada")])
def test_an_attribute_serializer_shows_what_a_stock_one_would(kind, user):
    instance = kind(plain="3", user=user, called=lambda: "called", secret="hush")
    assert Quick(instance).data == Stock(instance).data
    assert Quick(instance).data.keys() == {"plain", "dotted", "called", "computed"}


def test_a_missing_required_value_is_still_an_error():
    with pytest.raises(AttributeError, match="plain"):
        Quick().to_representation(SimpleNamespace())
