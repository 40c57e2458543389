"""Lists in pages. A cursor is the last row's key, so a page costs the same however deep it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.encoding import escape_uri_path
from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers.base import QuerySerializer, validated

# REST framework's views import this module, through the settings.
if TYPE_CHECKING:
    from rest_framework.views import APIView


class PageQuerySerializer(QuerySerializer):
    cursor = serializers.IntegerField(
        required=False, min_value=0, max_value=2**53, help_text="Taken from a page's `next`."
    )
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)


class NamePageQuerySerializer(PageQuerySerializer):
    cursor = serializers.CharField(required=False, help_text="Taken from a page's `next`.")  # type: ignore[assignment]


class KeyPagination(BasePagination):
    """Orders by the view's `ordering`, one unique integer field: by default the newest first.

    REST framework's `CursorPagination` hides the key, and `log/?cursor=N` promises it.
    """

    query_serializer: type[QuerySerializer] = PageQuerySerializer

    def paginate_queryset(
        self, queryset: Any, request: Request, view: APIView | None = None
    ) -> list[Any]:
        query = validated(self.query_serializer(data=request.query_params))
        ordering, limit = getattr(view, "ordering", "-id"), query["limit"]
        # One row more than the page tells whether another page follows.
        rows = self.get_rows(queryset, ordering, cursor=query.get("cursor"), count=limit + 1)
        self.next = None
        if len(rows) > limit:
            self.next = _link(request, getattr(rows[limit - 1], ordering.removeprefix("-")))
        return rows[:limit]

    def get_rows(
        self, source: QuerySet[Any], ordering: str, *, cursor: int | None, count: int
    ) -> list[Any]:
        if cursor is not None:
            beyond = "lt" if ordering.startswith("-") else "gt"
            source = source.filter(**{f"{ordering.removeprefix('-')}__{beyond}": cursor})
        return list(source.order_by(ordering)[:count])

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        return {
            "type": "object",
            "properties": {"results": schema, "next": link},
            "required": ["next", "results"],
        }


class NamePagination(KeyPagination):
    """For an `ordering` that is a unique text."""

    query_serializer = NamePageQuerySerializer


class SelectorPagination(KeyPagination):
    """For a selector that finds its own page. The view's queryset is `select(before=, count=)`."""

    def get_rows(self, source: Any, ordering: str, *, cursor: int | None, count: int) -> list[Any]:
        return list(source(before=cursor, count=count))


def _link(request: Request, cursor: int) -> str:
    query = request.query_params.copy()
    query["cursor"] = str(cursor)
    return f"{settings.SITE_URL}{escape_uri_path(request.path)}?{query.urlencode()}"
