"""A planned turn."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games import errors
from games.api.serializers.plans import NewPlanSerializer, PlanSerializer
from games.api.views.base import Endpoint
from games.models import Plan
from games.selectors import plans
from games.services.plans import editing


class NextTurn(Endpoint):
    @extend_schema(responses=PlanSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Read your plan for your next turn"""
        match = self.get_match(slug)
        seat = match.seat_of(self.user.pk)
        if seat is None:
            raise errors.NotSeated
        return Response(PlanSerializer(plans.plan_of(match, seat) or Plan()).data)

    @extend_schema(request=NewPlanSerializer, responses=PlanSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Plan your next turn

        To its end, while you wait in a game without dice. It is played when the turn opens, if all
        of it is legal and you have lost nothing since. Otherwise none of it is.
        """
        plan = editing.set_plan(
            match=slug, user=self.user, **self.validated_body(NewPlanSerializer)
        )
        return Response(PlanSerializer(plan).data)

    @extend_schema(request=None, responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Discard your plan"""
        editing.discard(match=slug, user=self.user)
        return Response(status=204)
