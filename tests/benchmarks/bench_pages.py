"""How the home page, a profile and the leaderboard grow with the number of matches."""

from itertools import repeat

from games.models import RatingChange
from tests.benchmarks import databases
from tests.benchmarks.databases import FIRST_ID, OWN_ID, clone
from tests.benchmarks.direct import cookie_of, milliseconds
from tests.benchmarks.measuring import compare
from tests.cast import make_user, play_out, start_match
from tests.support.servers import PostgresServer

MATCHES_A_RIVAL = 10


def run():
    with databases.on_sqlite() as large, databases.on_sqlite() as small:
        yield from measure("SQLite", large, small)
    with PostgresServer() as server:
        yield from measure("PostgreSQL", *(databases.on_postgres(server) for _ in range(2)))


def measure(name, large, small):
    with small:
        many, few = player_with(200), player_with(2)
        yield compare(
            f"{name}: home page, 200 running matches against 2",
            lambda: milliseconds(repeat("/"), cookie=many),
            lambda: milliseconds(repeat("/"), cookie=few),
            of="ms",
            at_most=3,
        )
        add_finished(1000)
    with large:
        add_finished(100_000)
    for page, path in ("profile", "/players/regular/"), ("leaderboard", "/leaderboard/"):
        yield compare(
            f"{name}: {page}, 100,000 finished matches against 1,000",
            large.inside(milliseconds, repeat(path)),
            small.inside(milliseconds, repeat(path)),
            of="ms",
            at_most=2,
        )


def player_with(running):
    """It is their turn in half of them."""
    player, rival = make_user(f"player{running}"), make_user(f"rival{running}")
    for _ in range(running // 2):
        start_match(player, rival)
        start_match(rival, player)
    return cookie_of(player)


def add_finished(count):
    """Copies of a rated match. One player sat in them all, against a rival for every ten."""
    regular, rival = make_user("regular"), make_user("rival")
    match, rivals = play_out(start_match(regular, rival, rated=True)), count // MATCHES_A_RIVAL
    databases.clone_user(rival, rivals)
    clone(
        rival.ratings.get(), rivals, user_id=OWN_ID, points="1000 + n %% 900", provisional="FALSE"
    )
    clone(match, count, id=OWN_ID, slug="'m' || n")
    clone(match.seating[0], count, match_id=OWN_ID)
    clone(match.seating[1], count, match_id=OWN_ID, user_id=f"{FIRST_ID} + 1 + n %% {rivals}")
    clone(match.log.exclude(reply_seconds=None).first(), count, match_id=OWN_ID)
    clone(RatingChange.objects.get(rating__user=regular), count, match_id=OWN_ID)
    databases.settle()
