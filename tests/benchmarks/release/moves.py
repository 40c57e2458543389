"""A probe that posts moves straight into the WSGI application."""

import gzip
import json

from tests.benchmarks.direct import Players
from tests.benchmarks.release.stopwatch import Stopwatch
from tests.cast import start_match, turn_ending


class Moves:
    def __init__(self):
        self.players = Players()
        self.seen = {"to_move": None}

    def play(self, count, **headers):
        """Moves for each second of CPU. Each ends a turn of Way of the Dragon."""
        players, stopwatch = self.players, Stopwatch()
        with players.generous:
            for _ in range(count):
                if self.seen["to_move"] is None:
                    match = start_match(*players.users, options={"length": 8})
                    self.seen = _read(*players.request("GET", f"{match.slug}/?legal=true"))
                seen = self.seen
                action = turn_ending(seen["legal"], players.rng)
                move = {"version": seen["version"], "actions": [action]}
                path = f"{seen['id']}/actions/?legal=true"
                with stopwatch.step():
                    answer = players.request("POST", path, move, seen["to_move"], **headers)
                self.seen = _read(*answer)
        return stopwatch.rate


def _read(status, headers, body):
    assert status == 200, body
    return json.loads(gzip.decompress(body) if headers.get("Content-Encoding") == "gzip" else body)
