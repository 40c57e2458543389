"""Players who go about their matches, and note how long each thing takes."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from queue import Empty, SimpleQueue
from random import Random

from tests.support.hooks import HookServer
from tests.support.mail import MailServer

MEASURES = ("move", "page", "turn mail", "bot reply", "webhook")
# What has not come by then is counted as if it had taken this long.
PATIENCE_SECONDS = 10


class Mailboxes(MailServer):
    """Notes only when each address gets a mail."""

    def __init__(self):
        super().__init__()
        self.arrivals = defaultdict(SimpleQueue)

    async def handle_DATA(self, server, session, envelope):
        self.arrivals[envelope.rcpt_tos[0]].put(time.perf_counter())
        return "250 OK"


class _Arrivals(SimpleQueue):
    def append(self, request):
        self.put(time.perf_counter())


class TimedHook(HookServer):
    def __init__(self):
        super().__init__()
        self.requests = _Arrivals()


class Bystanders:
    def __init__(self, site, cast, mailboxes, hook):
        self.site, self.cast, self.mailboxes, self.hook = site, cast, mailboxes, hook
        self.players = [cast.accounts["ada"], cast.accounts["bo"]]
        self.bot_matches = list(cast.bot_matches)
        for player in self.players:
            made = site.api(
                player, "POST", "me/notices/webhooks/", {"kind": "json", "url": hook.url}
            )
            assert made.status == 201, made.body
        self.duel = site.api(self.players[0], "GET", f"matches/{cast.duel}/").json()

    def warm_up(self):
        """Wait for the workers, and let each web process learn whose tokens and session these are.

        Until then it takes them for visitors, and here the greedy visitor has the same address.
        """
        accounts = [*self.players, self.cast.accounts["cy"]]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda account: self.site.api(account, "GET", "me/"), accounts * 8))
            list(pool.map(lambda _: self._open_page(), range(6)))
        self.measure(0)

    def measure(self, seconds):
        """The times of each measure. Each player does their thing at least once."""
        times, ends = defaultdict(list), time.perf_counter() + seconds

        def repeat(step):
            rng = Random(step.__name__)
            while True:
                # At any point between two polls of the queue, and too seldom to count as greedy.
                time.sleep(rng.uniform(0.3, 0.4))
                for measure, taken in step().items():
                    times[measure].append(taken)
                if time.perf_counter() > ends:
                    return

        with ThreadPoolExecutor() as pool:
            list(pool.map(repeat, [self._move, self._open_page, self._play_the_computer]))
        return times

    def _move(self):
        seat, began = self.duel["to_move"], time.perf_counter()
        body = {"version": self.duel["version"], "actions": ["end"]}
        answer = self.site.api(
            self.players[seat], "POST", f"matches/{self.cast.duel}/actions/", body
        )
        if not _served(answer):
            return {"move": PATIENCE_SECONDS}
        self.duel, moved = answer.json(), time.perf_counter()
        mailbox = self.mailboxes.arrivals[self.players[1 - seat].email]
        return {
            "move": moved - began,
            "turn mail": _time_until(mailbox, began),
            "webhook": _time_until(self.hook.requests, began),
        }

    def _open_page(self):
        began = time.perf_counter()
        answer = self.site.request("GET", self.cast.page, headers={"Cookie": self.cast.cookie})
        taken = time.perf_counter() - began
        if not _served(answer):
            return {"page": PATIENCE_SECONDS}
        assert b'id="dragon-turn"' in answer.body, "The page is not the mover's."
        return {"page": taken}

    def _play_the_computer(self):
        if not self.bot_matches:
            return {}
        (slug, turn), player = self.bot_matches.pop(), self.cast.accounts["cy"]
        began = time.perf_counter()
        answer = self.site.api(player, "POST", f"matches/{slug}/actions/", turn)
        while _served(answer) and time.perf_counter() < began + PATIENCE_SECONDS:
            if answer.status == 200 and answer.json()["to_move"] == 0:
                return {"bot reply": time.perf_counter() - began}
            seen = {"If-None-Match": answer.headers["ETag"]}
            answer = self.site.api(player, "GET", f"matches/{slug}/?wait=2", headers=seen)
        return {"bot reply": PATIENCE_SECONDS}


def _served(answer):
    """Being turned away counts as slow. Any other error is the benchmark's or the site's fault."""
    assert answer.status in (200, 304, 429, 503), (answer.status, answer.body[:300])
    return answer.status < 400


def _time_until(arrivals, began):
    try:
        while True:
            at = arrivals.get(timeout=max(0, began + PATIENCE_SECONDS - time.perf_counter()))
            if at > began:
                return at - began
    except Empty:
        return PATIENCE_SECONDS
