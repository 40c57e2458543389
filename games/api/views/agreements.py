"""What players settle among themselves."""

from django.http import HttpResponse
from rest_framework.request import Request

from games.api.fields import Choice, Input, Whole
from games.api.showing import MatchEndpoint, answers_match
from games.selectors import proposals
from games.services.matches import agreements


class Proposal(Input):
    topic = Choice(proposals.Topic.values)


class Gift(Input):
    seconds = Whole(min_value=1, max_value=int(agreements.LONGEST_GIFT.total_seconds()))


class Agree(MatchEndpoint):
    @answers_match(Proposal)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Propose or agree to a draw, a pause, or a vote on an absent player

        It takes effect as soon as enough players have agreed.
        """
        return self.answer(agreements.agree(match=slug, user=self.user, **self.given(Proposal)))


class Disagree(MatchEndpoint):
    @answers_match(Proposal)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Refuse a proposal, or take back your own word"""
        return self.answer(agreements.decline(match=slug, user=self.user, **self.given(Proposal)))


class Resume(MatchEndpoint):
    @answers_match()
    def post(self, request: Request, slug: str) -> HttpResponse:
        """End a pause"""
        return self.answer(agreements.resume(match=slug, user=self.user))


class GiveTime(MatchEndpoint):
    @answers_match(Gift)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Give the player to move more time"""
        return self.answer(agreements.give_time(match=slug, user=self.user, **self.given(Gift)))
