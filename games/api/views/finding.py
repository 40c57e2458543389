"""Finding an opponent, and nudging one."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.serializers.finding import QuickMatchSerializer
from games.api.serializers.matches import MatchSerializer, ShowQuerySerializer
from games.api.views.base import Endpoint, MatchEndpoint
from games.services.lobby import quick_match
from games.services.matches import nudges


class QuickMatch(MatchEndpoint):
    @extend_schema(
        request=QuickMatchSerializer,
        parameters=[ShowQuerySerializer],
        responses={200: MatchSerializer, 201: MatchSerializer},
    )
    def post(self, request: Request) -> Response:
        """Find an opponent

        200 if you joined a waiting table or already wait at one, 201 if one was opened for you.
        """
        given = self.validated_body(QuickMatchSerializer)
        given["salt"] = given.get("salt") or ""
        match, is_new = quick_match.find_opponent(user=self.user, **given)
        return self.match_response(match, status=201 if is_new else 200)


class Nudge(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Remind the mover that you wait

        Once a day in a match.
        """
        nudges.nudge(match=slug, user=self.user)
        return Response(status=204)
