"""What a poll compares, to tell whether a page is out of date."""

from django.db.models import Count, Max

from games.models import Tournament


def of_tournament(tournament: Tournament) -> tuple[object, ...]:
    """Results and new matches raise its revision. Entries and an organiser's acts may not."""
    entrants = tournament.entrants.aggregate(count=Count("pk"), last=Max("pk"))
    events = tournament.events.aggregate(last=Max("pk"))
    return tournament.revision, tournament.status, tournament.ends_by, entrants, events
