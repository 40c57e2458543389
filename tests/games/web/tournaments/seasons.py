"""Short ways to set up a tournament for a page's test."""

from accounts.models import User
from games.models import Pairing
from games.services import tournaments
from games.services.matches import play
from games.services.tournaments import advancing
from tests.cast import DRAGON


def players(count):
    return [User.objects.create_user(f"p{n:02}", f"p{n}@example.org") for n in range(1, count + 1)]


def opened(organiser, entrants=(), **plan):
    plan = {"name": "Spring", "game": DRAGON, "format": "round_robin", **plan}
    tournament = tournaments.create(user=organiser, plan=tournaments.Plan(**plan))
    for user in entrants:
        tournaments.join(tournament=tournament, user=user)
    return tournament


def started(organiser, entrants, **plan):
    return advanced(
        tournaments.start(tournament=opened(organiser, entrants, **plan), user=organiser)
    )


def advanced(tournament):
    """As the worker leaves it."""
    while tournament.pk in advancing.due():
        advancing.advance(tournament.pk)
    tournament.refresh_from_db()
    return tournament


def next_results(tournament):
    """In each running duel, the player whose name comes last resigns."""
    for pairing in tournament.pairings.filter(state=Pairing.State.PLAYING):
        loser = max(pairing.match.seating, key=lambda seat: seat.name)
        play.resign(match=pairing.match, user=loser.user)
    return advanced(tournament)


def finished(tournament):
    while not tournament.is_over:
        tournament = next_results(tournament)
    return tournament
