"""The CPU of a whole turn as a person plays it, against the same in the release."""

import statistics
import sys
from contextlib import ExitStack
from functools import partial

from tests.benchmarks.contenders import CountingMailServer
from tests.benchmarks.measuring import Result, interleaved
from tests.benchmarks.release import trees
from tests.cast import DRAGON, WAR
from tests.support.needs import need
from tests.support.servers import PostgresServer

STEPS_IN_A_TURN = {"mail": 1, "home page": 1, "match page": 1, "action": 3}


def run():
    need(sys.platform == "linux", "Linux, which reports another process's CPU time exactly")
    with trees.both() as sides, PostgresServer(durable=True) as postgres:
        for game in DRAGON, WAR:
            with CountingMailServer() as smtp, ExitStack() as stack:
                measures = []
                for tree in sides:
                    settings = {"DATABASE_URL": postgres.new_database(), "EMAIL_URL": smtp.url}
                    ask = stack.enter_context(tree.probe("turns.Turns", **settings))
                    ask("start", game=game)
                    measures.append(partial(ask, "play", count=12))
                ours, theirs = interleaved(*measures, repeats=7)
                assert smtp.with_pictures == smtp.count, (smtp.with_pictures, smtp.count)
            yield result(f"{game}: a whole turn", ours, theirs, STEPS_IN_A_TURN, at_most=0.333)
            for step in STEPS_IN_A_TURN:
                yield result(f"{game}: {step}", ours, theirs, {step: 1}, at_most=0.5)


def result(name, ours, theirs, steps, **target):
    now, then = (
        [sum(count * taken[step] for step, count in steps.items()) for taken in side]
        for side in (ours, theirs)
    )
    note = f"{statistics.median(now):.1f} against {statistics.median(then):.1f} ms of CPU"
    ratios = [new / old for new, old in zip(now, then, strict=True)]
    return Result(f"{name}, against the release", ratios, note=note, **target)
