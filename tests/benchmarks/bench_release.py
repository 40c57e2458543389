"""An API move in the working tree, against the same in the release."""

import sys
import tempfile
from contextlib import ExitStack
from functools import partial

from tests.benchmarks.measuring import compare
from tests.benchmarks.release import trees
from tests.benchmarks.release.served import ServedMoves
from tests.compatibility.released import VERSION
from tests.support.needs import need
from tests.support.servers import PostgresServer, RedisServer

AGAINST = f"against {VERSION}"
TARGET = {"at_least": 1, "of": "for each second of CPU"}


def run():
    with trees.both() as sides:
        yield from in_process("SQLite", sides, dict)
        need(sys.platform == "linux", "Linux, which reports another process's CPU time exactly")
        with PostgresServer(durable=True) as postgres:

            def database():
                return {"DATABASE_URL": postgres.new_database()}

            yield from in_process("PostgreSQL", sides, database)
            yield served(sides, database)


def in_process(name, sides, database):
    with ExitStack() as stack:
        probes = [stack.enter_context(tree.probe("moves.Moves", **database())) for tree in sides]
        for how, headers in ("", {}), (" that allow gzip", {"accept_encoding": "gzip"}):
            measures = (partial(ask, "play", count=40, **headers) for ask in probes)
            yield compare(f"{name}: API moves{how} {AGAINST}", *measures, repeats=25, **TARGET)


def served(sides, database):
    """With the web server and the queueing of tasks, which a probe leaves out."""
    with ExitStack() as stack:
        measures = []
        for tree in sides:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            broker = stack.enter_context(RedisServer())
            site = tree.site(folder, REDIS_URL=broker.url, TURNPOST_API_RATE="off", **database())
            stack.callback(site.stop)
            measures.append(partial(ServedMoves(site.start("--role", "web")).play, 100))
        name = f"Served on PostgreSQL and Redis: API moves {AGAINST}"
        return compare(name, *measures, repeats=15, **TARGET)
