"""The API of tournaments, on the same ones as their pages."""

from tests.cast import DRAGON


def rows(world):
    # The table imports this module.
    from tests.routes import table as t

    row, pairing = t.row, world.season.pairings.earliest("id")
    empty, entries, season = (
        f"/api/v1/tournaments/{each.slug}/"
        for each in (world.no_entries, world.entries, world.season)
    )
    new = {"name": "1", "game": DRAGON, "format": "swiss"}
    return [
        row(t.ANYONE, "GET /api/v1/tournaments/"),
        row(t.TOKENS, "POST /api/v1/tournaments/", **new),
        row(t.OWNERS_TOKEN, "POST /api/v1/tournaments/", club=world.club.slug, **new),
        row(t.SEATS, f"GET {season}"),
        row(t.SEATS, f"GET {season}matches/"),
        row(t.SEATS, f"GET {season}pairings/"),
        row(t.SEATS, f"GET {season}events/"),
        row(t.OWNERS_TOKEN, f"POST {empty}join/"),
        row(t.OWNERS_TOKEN, f"POST {entries}withdraw/"),
        row(t.OWNERS_TOKEN, f"POST {entries}start/"),
        row(t.OWNERS_TOKEN, f"POST {season}cancel/"),
        row(t.OWNERS_TOKEN, f"POST {season}extend/", seconds=60),
        row(t.OWNERS_TOKEN, f"POST {season}remove/", username="rival"),
        row(
            t.OWNERS_TOKEN,
            f"POST {season}pairings/{pairing.pk}/result/",
            places=[1, 1],
            reason="a test",
        ),
    ]
