"""What 2,000 waiting match pages cost a site on PostgreSQL and Redis. Needs Node."""

import resource
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from tests.benchmarks import contenders
from tests.benchmarks.contenders import cpu_seconds
from tests.benchmarks.measuring import Result, compare
from tests.support.needs import need, wait_until
from tests.support.servers import PostgresServer, RedisServer
from tests.support.site import Site
from tests.support.waiting import Poll, page_etag

POLLS, MATCHES, ADDRESSES = 2000, 20, 20
REPEATS = 7
IDLE_SECONDS = 3
PAGES_WAIT_SECONDS = 45
CLIENTS = Path(__file__).with_name("peer")


def run():
    need(sys.platform == "linux", "Linux, which reports PSS and has many loopback addresses")
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    need(hard > 2 * POLLS, f"a limit of more than {2 * POLLS} open files")
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with (
        PostgresServer(durable=True) as postgres,
        _site(postgres) as (site, load),
        # Threads outlast their polls for a while, so the comparison is with a site that has none.
        _site(postgres) as (empty, load_of_empty),
    ):
        audience = Audience(site)
        _moves_a_second(load)
        yield from _at_rest(audience, empty)

        def beside_polls():
            with audience.waiting():
                return _moves_a_second(load)

        name = f"Moves a second with {POLLS:,} parked polls, against none"
        alone = partial(_moves_a_second, load_of_empty)
        yield compare(name, beside_polls, alone, repeats=REPEATS, at_least=0.9)
        yield _renewing(audience)


@contextmanager
def _site(postgres):
    with tempfile.TemporaryDirectory() as folder, RedisServer() as redis, ExitStack() as stack:
        servers = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        site = Site(folder, TURNPOST_API_RATE="off", **servers)
        stack.callback(site.stop)
        site.start("--role", "web")
        yield site, stack.enter_context(contenders.site_load(CLIENTS, site, {}))


def _moves_a_second(load):
    load.order("open 2")
    return load.play()["rate"]


class Audience:
    """Open pages of matches in which nobody moves."""

    def __init__(self, site):
        self.site, self.host = site, site.adduser("host")

    @contextmanager
    def waiting(self):
        """The block fails unless every poll waits through it, and is woken afterwards."""
        matches = self.open_matches()
        polls = self.park(matches, wait=50)
        yield
        assert all(poll.is_parked(0) for poll in polls), "a poll was refused, or 50 s ran out"
        self.cancel(matches)
        assert {poll.answer().status for poll in polls} == {200}

    def open_matches(self):
        """Each match's address, with the ETag of its page."""
        wanted = {"game": "way-of-the-dragon", "players": 2}
        opened = [self.site.api(self.host, "POST", "matches/", wanted) for _ in range(MATCHES)]
        return {f"matches/{it.json()['id']}/": page_etag(self.site, it.json()) for it in opened}

    def cancel(self, matches):
        for path in matches:
            assert self.site.api(self.host, "POST", f"{path}cancel/", {}).status == 200

    def park(self, matches, *, wait):
        polls = []
        for number, (path, etag) in enumerate([*matches.items()] * (POLLS // MATCHES)):
            source = (f"127.0.0.{2 + number % ADDRESSES}", 0)
            connection = HTTPConnection("127.0.0.1", self.site.port, 60, source)
            polls.append(Poll(self.site, f"/{path}poll/", etag, wait=wait, connection=connection))
        wait_until(lambda: _share_of_a_core(self.site, 0.5) < 5, "the polls to be parked")
        return polls


def _at_rest(audience, empty):
    site = audience.site
    audience.cancel(audience.open_matches())  # The first pages load code and templates.
    before = _kilobytes(site)
    with audience.waiting():
        each = (_kilobytes(site) - before) / POLLS
        shares = [_share_of_a_core(site, IDLE_SECONDS) for _ in range(3)]
    yield Result("Memory for each parked poll", [each], at_most=100, unit="KB", note="PSS")
    name = f"CPU while {POLLS:,} polls are parked and nothing happens"
    note = f"{_share_of_a_core(empty, IDLE_SECONDS):.2f} with none"
    yield Result(name, shares, at_most=2, unit="% of a core", note=note)


def _renewing(audience):
    matches = audience.open_matches()
    before = cpu_seconds(audience.site.process)
    assert {poll.answer().status for poll in audience.park(matches, wait=5)} == {304}
    spent = cpu_seconds(audience.site.process) - before
    note = (
        f"{spent / PAGES_WAIT_SECONDS:.0%} of a core for {POLLS:,} pages that ask again and again"
    )
    name = "CPU for a poll that connects, waits and runs out"
    return Result(name, [1000 * spent / POLLS], unit="ms", note=note)


def _kilobytes(site):
    return sum(process.memory_full_info().pss for process in site.processes()) / 1000


def _share_of_a_core(site, seconds):
    before = cpu_seconds(site.process)
    time.sleep(seconds)
    return 100 * (cpu_seconds(site.process) - before) / seconds
