"""The five ways in which one account or visitor asks too much. Each is bounded in count."""

import socket
import threading
from collections import Counter
from contextlib import ExitStack, suppress
from http.client import HTTPException

from tests.benchmarks.fairness.stage import ACTIONS, FOUNDING, LARGEST
from tests.cast import DRAGON, WAR

TITLES = {
    1: "135 matches against a bot",
    2: "30 largest matches of nine bots, resigned",
    3: "an import and a copy of 100,000 actions",
    4: "volleys of 20 visitors' requests for 7,000 units' moves",
    5: "ten webhooks that never answer",
}
VOLLEYS = 3


class Greedy:
    """`answers` counts the statuses that it got, to show that the load was real."""

    def __init__(self, site, cast, silent_hook, seconds):
        self.site, self.cast, self.silent_hook, self.seconds = site, cast, silent_hook, seconds
        self.answers, self.over = Counter(), threading.Event()

    def jobs(self, row):
        return {
            1: [self._many_matches],
            2: [self._abandoned_matches],
            3: [self._import, self._play_on],
            4: [self._ask_and_hang_up],
            5: [self._silent_webhooks],
        }[row]

    def _many_matches(self):
        for _ in range(135):
            self._post(1, "matches/", {"game": WAR, "players": 2, "bots": [1]})
            self.over.wait(self.seconds / 135 / 2)

    def _abandoned_matches(self):
        size = {"width": 125, "height": 125}
        wanted = {"game": WAR, "players": 10, "bots": [3] * 9, "options": size}
        for _ in range(30):
            if match := self._post(2, "matches/?view=false", wanted):
                self._post(2, f"matches/{match['id']}/resign/?view=false", {})

    def _import(self):
        log = [*FOUNDING, *["end"] * (ACTIONS - len(FOUNDING))]
        self._post(3, "imports/", {"game": WAR, "players": 2, "options": LARGEST, "actions": log})

    def _play_on(self):
        self._post(3, f"matches/{self.cast.long_match}/play-on/", {"number": ACTIONS})

    def _ask_and_hang_up(self):
        path = f"/api/v1/matches/{self.cast.crowded_match}/?legal=true"
        request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.site.port}\r\n\r\n".encode()
        for _ in range(VOLLEYS):
            with ExitStack() as peers, suppress(OSError):
                for _ in range(20):
                    peer = socket.create_connection(("127.0.0.1", self.site.port), timeout=10)
                    peers.enter_context(peer).sendall(request)
                    self.answers["hung up"] += 1
                self.over.wait(0.5)
            if self.over.wait(self.seconds / VOLLEYS - 0.5):
                return

    def _silent_webhooks(self):
        for number in range(10):
            hook = {"kind": "json", "url": f"{self.silent_hook.url}/{number}"}
            self._post(5, "me/notices/webhooks/", hook)
        for _ in range(10):
            self._post(5, "matches/", {"game": DRAGON, "players": 2, "bots": [1], "seat": 0})

    def _post(self, row, path, body):
        """What was made, or None. A request that the row's end cuts off counts as unanswered."""
        if self.over.is_set():
            return None
        try:
            answer = self.site.api(self.cast.accounts[f"greedy{row}"], "POST", path, body)
        except (OSError, HTTPException):
            answer = None
        self.answers[answer.status if answer and not self.over.is_set() else "unanswered"] += 1
        return answer.json() if answer and answer.status < 300 else None
