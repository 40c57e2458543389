"""A sweep with nothing due, among 100,000 running matches against 1,000, on both databases."""

from datetime import timedelta

from django.utils import timezone

from games.models import Match, Notice, NoticePreferences, Outage
from games.services.upkeep import sweep
from tests.benchmarks import databases
from tests.benchmarks.databases import OWN_ID, clone
from tests.benchmarks.measuring import compare, rate
from tests.cast import make_user, start_match
from tests.support.servers import PostgresServer

SMALL, LARGE = 1000, 100_000


def run():
    with databases.on_sqlite() as small, databases.on_sqlite() as large:
        yield _compare("SQLite", small, large)
    with PostgresServer(durable=True) as server:
        yield _compare("PostgreSQL", databases.on_postgres(server), databases.on_postgres(server))


def _compare(name, small, large):
    for database, size in ((small, SMALL), (large, LARGE)):
        with database:
            _populate(size)

    def milliseconds(database):
        with database:
            taken = 1000 / rate(sweep.sweep)
            assert not Outage.objects.filter(cause=Outage.Cause.MAIL).exists()
        return taken

    return compare(
        f"{name}: cost of a sweep with nothing due, 100,000 matches against 1,000",
        lambda: milliseconds(large),
        lambda: milliseconds(small),
        of="ms",
        at_most=2,
    )


def _populate(size):
    """Each match has a player and a sent notice. One in ten has a turn that waits for a digest."""
    match, now = start_match(make_user("ada"), make_user("bo")), timezone.now()
    later = now + timedelta(hours=6)
    databases.clone_user(match.creator, size)
    clone(match, size, id=OWN_ID, slug="'m' || n", creator_id=OWN_ID)
    for seat in match.seating:
        clone(seat, size, match_id=OWN_ID, user_id=OWN_ID)
    chosen = NoticePreferences.objects.create(user=match.creator, next_digest_at=later)
    clone(chosen, size // 10, user_id=OWN_ID)
    turn, started = (match.notices.filter(kind=kind) for kind in ("turn", "started"))
    started.update(status=Notice.Status.SENT, due_at=None, closed_at=now)
    turn.update(waits_for=Notice.Wait.DIGEST, due_at=later)
    clone(started.get(), size, key="'sent' || n", match_id=OWN_ID, user_id=OWN_ID)
    clone(turn.get(), size // 10, key="'waiting' || n", match_id=OWN_ID, user_id=OWN_ID)
    databases.settle()
    assert Match.objects.filter(wake_at__gt=now).count() == size + 1
