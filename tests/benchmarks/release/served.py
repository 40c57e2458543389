"""One client that plays over HTTP on a real `serve`."""

import json
from contextlib import closing
from http.client import HTTPConnection
from random import Random

from tests.benchmarks.contenders import cpu_seconds
from tests.cast import DRAGON, turn_ending


class ServedMoves:
    def __init__(self, site):
        self.site, self.rng = site, Random(1)
        self.accounts = {name: site.adduser(name) for name in ("ada", "bo")}
        self.seen = {"to_move": None}

    def play(self, count):
        """Moves for each second of the web processes' CPU, with the few matches that it opens."""
        with closing(HTTPConnection("127.0.0.1", self.site.port, timeout=60)) as self.connection:
            before = cpu_seconds(self.site.process)
            for _ in range(count):
                if self.seen["to_move"] is None:
                    self._start_match()
                self._move()
            return count / (cpu_seconds(self.site.process) - before)

    def _start_match(self):
        wanted = {"game": DRAGON, "players": 2, "options": {"length": 20}}
        opened = self._post("ada", "matches/", wanted)
        joining = f"matches/{opened['id']}/join/?legal=true"
        self.seen = self._post("bo", joining, {"invite": opened["invite"]})

    def _move(self):
        seen = self.seen
        move = {"version": seen["version"], "actions": [turn_ending(seen["legal"], self.rng)]}
        mover = seen["seats"][seen["to_move"]]["username"]
        self.seen = self._post(mover, f"matches/{seen['id']}/actions/?legal=true", move)

    def _post(self, name, path, body):
        token = self.accounts[name].token
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        self.connection.request("POST", f"/api/v1/{path}", json.dumps(body).encode(), headers)
        answer = self.connection.getresponse()
        content = answer.read()
        assert answer.status in (200, 201), content
        return json.loads(content)
