"""Moves a second against boardgame.io, on one PostgreSQL and the same cores. Needs Node and npm."""

import os
import statistics
import tempfile
from pathlib import Path

from tests.benchmarks import contenders
from tests.benchmarks.measuring import Result, interleaved
from tests.support.servers import PostgresServer

# Node goes on getting faster for some thousands of moves.
WARM_UPS = 3
REPEATS = 7


def run():
    # As docs/performance.md advises for PostgreSQL: a process waits for the disk at each commit.
    settings = {"TURNPOST_WEB_PROCESSES": 2 * os.cpu_count()}
    with tempfile.TemporaryDirectory() as temporary, PostgresServer(durable=True) as postgres:
        contenders.install_peer(folder := Path(temporary))
        with (
            contenders.peer(folder, postgres) as peer,
            contenders.turnpost(folder, postgres, sending=False, **settings) as quiet,
            contenders.turnpost(folder, postgres, sending=True, **settings) as sending,
        ):
            for _ in range(WARM_UPS - 1):
                peer()
            theirs, *ours = interleaved(peer, quiet, sending, repeats=REPEATS)
    yield _cpu("boardgame.io", theirs)
    for name, runs in zip(("no notices sent", "notices being sent"), ours, strict=True):
        against = f"against boardgame.io, {name}"
        yield _ratio(f"Moves a second {against}", runs, theirs, "rate", "a second", at_least=1)
        yield _ratio(f"99th percentile {against}", runs, theirs, "p99", "ms")
        yield _cpu(f"Turnpost, {name}", runs)
    yield Result(
        "Mails sent during a run, for each 100 moves",
        [100 * run["mails"] / run["moves"] for run in ours[1]],
        unit="mails",
        note="A turn that is over before a worker comes to it gets none.",
    )


def _ratio(name, ours, theirs, figure, unit, **target):
    ratios = [our[figure] / their[figure] for our, their in zip(ours, theirs, strict=True)]
    top, bottom = (statistics.median(run[figure] for run in runs) for runs in (ours, theirs))
    return Result(name, ratios, note=f"{top:.0f} against {bottom:.0f} {unit}", **target)


def _cpu(name, runs):
    parts = {part: statistics.median(run["cpu"][part] for run in runs) for part in runs[0]["cpu"]}
    note = ", ".join(f"{part} {spent:.2f}" for part, spent in parts.items())
    totals = [sum(run["cpu"].values()) for run in runs]
    return Result(f"CPU for a move, {name}", totals, unit="ms", note=note)
