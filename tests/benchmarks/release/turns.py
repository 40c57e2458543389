"""A probe that plays whole turns as a person does: the mail, two pages and three actions."""

import gzip
import json
import re
from collections import defaultdict
from datetime import timedelta
from io import BytesIO
from random import Random
from urllib.parse import urlencode

from django.utils import timezone

from config.wsgi import application
from games.bots import bot_for
from games.models import Notice
from games.notifications import delivery
from tests.benchmarks.direct import Players, cookie_of
from tests.benchmarks.release.stopwatch import Stopwatch
from tests.cast import DRAGON, WAR, act, fresh, start_match, turn_ending

MATCHES = 20
WAR_ROUNDS = 8
CSRF = "c" * 32


def only_mail_due(match):
    """The turn's notice. The others are put off, since a backlog would shed its picture."""
    notice = match.notices.get(kind=Notice.Kind.TURN, turn_serial=match.turn_serial)
    now = timezone.now()
    Notice.objects.filter(due_at__lte=now).update(due_at=now + timedelta(days=1))
    Notice.objects.filter(pk=notice.pk).update(due_at=now)
    return notice


class Turns:
    def __init__(self):
        self.users = Players().users
        self.cookies = [f"{cookie_of(user)}; csrftoken={CSRF}" for user in self.users]
        self.rng = Random(1)
        self.matches = []

    def start(self, game):
        """Each player has twenty matches. Art of War's are some rounds old, on default islands."""
        for number in range(MATCHES):
            options = {"length": 20} if game == DRAGON else {"seed": number}
            match = start_match(*self.users, game=game, options=options)
            while game == WAR and match.turn_serial <= 2 * WAR_ROUNDS:
                match = act(match, *self._bot_turn(match))
            self.matches.append(match)

    def play(self, count):
        """The milliseconds of CPU for each step, over so many turns."""
        self.watches = defaultdict(Stopwatch)
        for _ in range(count):
            self.matches.append(match := fresh(self.matches.pop(0)))
            self._turn(match)
        return {step: 1000 / watch.rate for step, watch in self.watches.items()}

    def _turn(self, match):
        notice = only_mail_due(match)
        with self.watches["mail"].step():
            delivery.deliver(notice.key)
        notice.refresh_from_db()
        assert notice.status == Notice.Status.SENT, notice.status
        seat, url = match.to_move, match.get_absolute_url()
        self._request("home page", seat, "/")
        page = self._request("match page", seat, url)
        marks = json.loads(re.search(r'<script id="marks"[^>]*>(.*?)</script>', page)[1])
        for action in self._three_actions(match):
            match = fresh(match)
            action = action or turn_ending(match.engine.legal(match.state), self.rng)
            form = {"version": match.version, "typed": action, "nonce": "1"}
            answer = self._request("action", seat, f"{url}act/", form, marks["shown"])
            marks = json.loads(answer)

    def _three_actions(self, match):
        """The last ends the turn. None stands for any action that does."""
        if match.game == DRAGON:
            for _ in range(2):
                match = fresh(match)
                yield next(it for it in match.engine.legal(match.state) if it.startswith("reroll"))
            yield None
        else:
            *steps, end = self._bot_turn(match)
            yield from [*steps[:2], end]

    def _bot_turn(self, match):
        return bot_for(match.game).play(match.state, 1, self.rng)

    def _request(self, step, seat, path, form=None, shown=None):
        content = urlencode(form or {}).encode()
        environ = {
            "REQUEST_METHOD": "POST" if form else "GET",
            "PATH_INFO": path,
            "SERVER_NAME": "testserver",
            "SERVER_PORT": "80",
            "REMOTE_ADDR": "127.0.0.1",
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(content)),
            "HTTP_ACCEPT_ENCODING": "gzip",
            "HTTP_COOKIE": self.cookies[seat],
            "HTTP_X_CSRFTOKEN": CSRF,
            "wsgi.url_scheme": "http",
            "wsgi.input": BytesIO(content),
        } | ({"HTTP_X_SHOWN": shown} if shown else {})
        statuses = []
        with self.watches[step].step():
            response = application(environ, lambda status, headers: statuses.append(status))
            body = b"".join(response)
            response.close()
        assert statuses == ["200 OK"], (statuses, gzip.decompress(body)[-500:])
        return gzip.decompress(body).decode()
