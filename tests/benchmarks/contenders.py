"""Turnpost and boardgame.io as real servers, each with the clients that play on it."""

import json
import os
import shutil
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.mail import MailServer
from tests.support.needs import free_port, listens, need_program, wait_until
from tests.support.servers import RedisServer
from tests.support.site import Site

PRODUCTION = os.environ | {"NODE_ENV": "production"}
MATCHES_A_LANE = 4
MAKE_USERS = """
from accounts.services import create_confirmed_user, make_token
for letter in "abcdefghjkmnpqrs":
    user = create_confirmed_user(name=f"user{letter}", email=f"{letter}@example.org", password=None)
    print(make_token(user=user))
"""


def install_peer(folder):
    shutil.copytree(Path(__file__).with_name("peer"), folder, dirs_exist_ok=True)
    options = ["--silent", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
    subprocess.run([need_program("npm"), "install", *options], cwd=folder, check=True, timeout=300)


@contextmanager
def node(folder, *arguments):
    command = [need_program("node"), *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=PRODUCTION, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()


# Nobody waits for these, so their parent never learns what they spent.
_slow_processes = defaultdict(dict)


def cpu_seconds(process):
    """Of a process and all below it, with those that have ended."""
    root, seconds = psutil.Process(process.pid), 0
    for member in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            spent = sum(member.cpu_times()[:4])
            if member != root and member.parent().name() == "slow":
                _slow_processes[root][member] = spent
            else:
                seconds += spent
    return seconds + sum(_slow_processes[root].values())


class Load:
    """The clients live through all runs, so that Node has compiled them before the first."""

    def __init__(self, clients, parts):
        self.clients, self.parts = clients, {**parts, "clients": clients}

    def order(self, text):
        print(text, file=self.clients.stdin, flush=True)
        return json.loads(self.clients.stdout.readline())

    def open(self):
        self.order(f"open {MATCHES_A_LANE}")

    def play(self):
        """The run's figures, with the milliseconds of CPU that each part spent on a move."""
        before = {name: cpu_seconds(part) for name, part in self.parts.items()}
        figures = self.order("play")
        figures["cpu"] = {
            name: 1000 * (cpu_seconds(part) - before[name]) / figures["moves"]
            for name, part in self.parts.items()
        }
        self.order("leave")
        return figures


@contextmanager
def peer_load(folder, postgres, database):
    port = free_port()
    with (
        node(folder, "server.js", port, database) as server,
        node(folder, "load.js", "peer", port) as clients,
    ):
        wait_until(lambda: listens(port), "boardgame.io", timeout=60)
        yield Load(clients, {"server": server, "PostgreSQL": postgres.process})


@contextmanager
def site_load(folder, site, parts):
    tokens = site.run("shell", "--no-imports", "-c", MAKE_USERS).stdout.split()
    with node(folder, "load.js", "turnpost", site.port, *tokens) as clients:
        yield Load(clients, parts)


@contextmanager
def peer(folder, postgres):
    """Gives a function that makes one run."""
    database = postgres.new_database()
    with peer_load(folder, postgres, database) as load:
        saved = "SELECT sum((state->>'_stateID')::int) FROM \"Games\""

        def run():
            load.open()
            before = _ask(database, saved)
            figures = load.play()
            wait_until(lambda: _ask(database, saved) == before + figures["moves"], "its saving")
            time.sleep(1)  # It also writes down that each client has left.
            return figures

        yield run


class CountingMailServer(MailServer):
    """Parsing the mail would take its share of the cores."""

    count = with_pictures = 0

    async def handle_DATA(self, server, session, envelope):
        self.count += 1
        self.with_pictures += b"image/png" in envelope.content
        return "250 OK"


@contextmanager
def turnpost(folder, postgres, *, sending, **settings):
    """Gives a function that makes one run. Notices are written and queued, `sending` or not."""
    database = postgres.new_database()
    with RedisServer() as broker, CountingMailServer() as smtp:
        settings |= {"DATABASE_URL": database, "REDIS_URL": broker.url, "EMAIL_URL": smtp.url}
        place = folder / f"site{broker.port}"
        web, workers = (Site(place, TURNPOST_API_RATE="off", **settings) for _ in range(2))
        try:
            web.start("--role", "web")
            parts = {"server": web.process, "PostgreSQL": postgres.process, "Redis": broker.process}
            if sending:
                parts["workers"] = workers.launch("--role", "worker", "--role", "scheduler").process
            with site_load(folder, web, parts) as load:
                yield lambda: _run_on_turnpost(load, database, broker, smtp)
        finally:
            workers.stop()
            web.stop()


def _run_on_turnpost(load, database, broker, smtp):
    saved = "SELECT count(*) FROM games_logentry WHERE source = 'player'"
    load.open()
    _forget_backlog(database, broker)
    moves, mails = _ask(database, saved), smtp.count
    figures = load.play() | {"mails": smtp.count - mails}
    assert _ask(database, saved) == moves + figures["moves"], "a move was answered but not saved"
    _forget_backlog(database, broker)
    return figures


def _forget_backlog(database, broker):
    """Or the workers would go on into the next run."""
    with redis.Redis(port=broker.port) as client:
        client.delete("default")
    with psycopg.connect(database) as connection:
        dropped = "due_at = NULL, status = 'dropped'"
        connection.execute(f"UPDATE games_notice SET {dropped} WHERE due_at IS NOT NULL")
    time.sleep(0.5)


def _ask(database, sql):
    with psycopg.connect(database) as connection:
        return connection.execute(sql).fetchone()[0]
