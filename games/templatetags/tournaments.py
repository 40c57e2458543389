"""What other pages show of tournaments."""

from typing import Any

from django import template

from accounts.models import User
from games.models import Club
from games.selectors import tournament_pages, tournaments
from games.web.tournaments.cards import cards

register = template.Library()

TOURNAMENTS_SHOWN = 12
CHAMPIONS_SHOWN = 20


@register.inclusion_tag("tournaments/of_club.html")
def club_tournaments(club: Club, organises: bool) -> dict[str, Any]:
    found = tournament_pages.of_club(club)
    return {"club": club, "organises": organises, "rows": cards(found[:TOURNAMENTS_SHOWN])}


@register.inclusion_tag("tournaments/champions.html")
def club_champions(club: Club) -> dict[str, Any]:
    return {"champions": tournament_pages.champions_of_club(club)[:CHAMPIONS_SHOWN]}


@register.inclusion_tag("tournaments/titles.html", takes_context=True)
def titles(context: template.RequestContext, player: User) -> dict[str, Any]:
    return {"titles": tournaments.titles_of(player, context.request.user)}
