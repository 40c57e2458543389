"""Permissions beyond REST framework's own. Who may change a match is decided by the services."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from games import errors
from games.models import Match

# REST framework's views import this module, through the settings.
if TYPE_CHECKING:
    from rest_framework.views import APIView


class IsSeated(BasePermission):
    """The caller has a seat in the match that `Endpoint.get_match` found."""

    code = errors.NotSeated.code
    message = errors.NotSeated.default_detail

    def has_object_permission(self, request: Request, view: APIView, obj: Match) -> bool:
        return obj.seat_of(request.user.pk) is not None
