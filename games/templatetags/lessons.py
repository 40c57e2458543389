"""What a newcomer is told on a match's page."""

from django import template

from games.web.match.match_page import MatchPage

register = template.Library()

_ROUNDS_WITH_GOAL = 2


@register.filter
def early_goal(page: MatchPage) -> str:
    """How the match is won, for one of its players in its first rounds."""
    match = page.match
    if page.plays and match.engine.turn(page.state) < _ROUNDS_WITH_GOAL * match.players:
        return page.board.goal_in_words(page.state)
    return ""
