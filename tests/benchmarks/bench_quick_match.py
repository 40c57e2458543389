"""A quick match among 100,000 accounts against 1,000, on both databases."""

from django.db import transaction

from accounts.models import User
from games.models import Rating
from games.selectors import matches, opponents
from games.services.limits import Limit
from games.services.lobby import quick_match
from tests.benchmarks import databases
from tests.benchmarks.databases import FIRST_ID, OWN_ID, clone
from tests.benchmarks.measuring import compare, rate
from tests.cast import DRAGON, make_user, open_match, start_match
from tests.support.servers import PostgresServer

SMALL, LARGE = 1000, 100_000
WAITING = 20


def run():
    quick_match.REQUESTS = Limit("quick-matches", times=10**9, minutes=1)
    with databases.on_sqlite() as small, databases.on_sqlite() as large:
        yield from _compare("SQLite", small, large)
    with PostgresServer() as server:
        small, large = databases.on_postgres(server), databases.on_postgres(server)
        yield from _compare("PostgreSQL", small, large)


def _compare(name, small, large):
    for database, size in ((small, SMALL), (large, LARGE)):
        with database:
            _populate(size)
    for what, work in ("a quick match", _join), ("the lobby's list and the invite box", _look):
        yield compare(
            f"{name}: cost of {what}, 100,000 accounts against 1,000",
            large.inside(_milliseconds, work),
            small.inside(_milliseconds, work),
            of="ms",
            at_most=2,
        )


def _milliseconds(work):
    user = User.objects.get(username="ada")
    return 1000 / rate(lambda: work(user))


def _join(user):
    with transaction.atomic():
        found = quick_match.find_opponent(user=user, game=DRAGON, players=2)
        assert found.match.status == "playing"
        transaction.set_rollback(True)


def _look(user):
    assert len(matches.lobby(user)) == WAITING
    assert len(opponents.names_to_invite(user, "user")) == opponents.SUGGESTIONS


def _populate(size):
    """Each account has a rating and a running match. The same number of tables waits in both."""
    match = start_match(make_user("ada"), make_user("bo"))
    databases.clone_user(match.creator, size)
    clone(match, size, id=OWN_ID, slug="'m' || n", creator_id=OWN_ID)
    for seat in match.seating:
        clone(seat, size, match_id=OWN_ID, user_id=OWN_ID)
    rating = Rating.objects.create(user=match.creator, game=DRAGON, mu=25, sigma=1, points=1200)
    clone(rating, size, user_id=OWN_ID, points="800 + n * 37 - n * 37 / 900 * 900")
    for user in User.objects.filter(pk__gt=FIRST_ID)[:WAITING]:
        open_match(user)
    databases.settle()
