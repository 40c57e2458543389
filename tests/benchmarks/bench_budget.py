"""What the budget and the gateway's order add to an API move, in CPU time."""

import threading
import time
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from unittest.mock import patch

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.test import override_settings

from config.serving.gateway import Gateway
from config.serving.responses import running
from tests.benchmarks.direct import Players, call
from tests.benchmarks.measuring import compare, scratch_database

# Many short turns, so that noise hits both sides alike.
MOVES, REPEATS = 20, 51
HOOKS = (
    "games.api.authentication.identify",
    "games.api.views.base.refusal",
    "games.services.matches.locked_match.LockedMatch._bytes_added",
)


class FirstComeFirstServed(Gateway):
    """The same hand-over to Django's thread, with no regard for who asks."""

    def __init__(self, application):
        self._application, self._waiting = application, SimpleQueue()
        threading.Thread(target=self._run_django, daemon=True).start()

    def _answer_or_park(self, environ):
        self._waiting.put((environ, reply := SimpleQueue()))
        return reply.get()

    def _run_django(self):
        while True:
            environ, reply = self._waiting.get()
            with running(self._application, environ) as response:
                pass
            reply.put(response)


class TimedPlayers(Players):
    def microseconds_a_move(self, gateway):
        self.gateway, self.spent = gateway, 0
        self.moves_a_second(MOVES)
        return 1e6 * self.spent / MOVES

    def request(self, method, path, body=None, seat=0):
        started = time.process_time()
        path = f"/api/v1/matches/{path}"
        answer = call(self.gateway, method, path, body, authorization=self.tokens[seat])
        self.spent += (time.process_time() - started) * (method == "POST")
        return answer


@contextmanager
def without_hooks():
    with ExitStack() as stack:
        for hook in HOOKS:
            stack.enter_context(patch(hook, lambda *_: 0))
        yield


def run():
    uncharged = [name for name in settings.MIDDLEWARE if ".fairness." not in name]
    with override_settings(MIDDLEWARE=uncharged):
        plain = FirstComeFirstServed(WSGIHandler())
    fair = Gateway(WSGIHandler())

    with scratch_database():
        players = TimedPlayers()

        def with_budget():
            return players.microseconds_a_move(fair)

        @without_hooks()
        def without():
            return players.microseconds_a_move(plain)

        name = "An API move with the budget against one without"
        yield compare(name, with_budget, without, repeats=REPEATS, of="µs", at_most=1.05)
