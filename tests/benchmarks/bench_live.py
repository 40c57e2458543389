"""How soon a waiting client has a move, beside boardgame.io's socket. Needs Node and npm."""

import statistics
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.benchmarks import contenders
from tests.benchmarks.measuring import Result, interleaved
from tests.support.servers import PostgresServer, RedisServer
from tests.support.site import Site

REPEATS = 7


def run():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        contenders.install_peer(folder)
        postgres = stack.enter_context(PostgresServer(durable=True))
        redis = stack.enter_context(RedisServer())
        set_ups = {
            "SQLite": {},
            "PostgreSQL": {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url},
        }
        peer = contenders.peer_load(folder, postgres, postgres.new_database())
        loads = [stack.enter_context(peer)]
        for name, settings in set_ups.items():
            site = Site(folder / name, TURNPOST_API_RATE="off", **settings)
            stack.callback(site.stop)
            site.start("--role", "web")
            loads.append(stack.enter_context(contenders.site_load(folder, site, {})))
        relays = (partial(load.order, "relay") for load in loads)
        theirs, *ours = interleaved(*relays, repeats=REPEATS)
    for name, runs in zip(set_ups, ours, strict=True):
        heard = [run["heard"] for run in runs]
        title = f"{name}: from a move being sent to a waiting client having it, against"
        yield _ratio(
            f"{title} a move's own time", heard, [run["alone"] for run in runs], at_most=10
        )
        yield _ratio(f"{title} boardgame.io's socket", heard, [run["heard"] for run in theirs])


def _ratio(name, tops, bottoms, **target):
    ratios = [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]
    note = f"{statistics.median(tops):.1f} against {statistics.median(bottoms):.1f} ms"
    return Result(name, ratios, note=note, **target)
