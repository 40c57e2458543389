"""A load like a real site's: the turns a second that this machine carries, now and in the release.

People log in, follow their turn mail to the home page and the match, think, and play. In one turn
of four the opponent watches. Turns begin at random moments, however slow the answers are. A rate
is carried if 99% of the answers come within 10 times their idle time, and the mail keeps up.
"""

import asyncio
import email
import os
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict, deque
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass
from itertools import count
from random import Random

from tests.benchmarks.browsing import THINKING_SECONDS, Person
from tests.benchmarks.contenders import cpu_seconds
from tests.benchmarks.measuring import Result
from tests.benchmarks.release import trees
from tests.cast import PASSWORD
from tests.compatibility.released import VERSION
from tests.support.mail import MailServer
from tests.support.needs import need
from tests.support.servers import PostgresServer, RedisServer

PEOPLE, MATCHES = 24, 120
WATCHED_ONE_IN = 4
SLOWDOWN, SHARE_IN_TIME = 10, 0.99
MAIL_SECONDS = 3
IDLE_TURNS = 8
TRIALS, TRIAL_SECONDS = 6, 9
SET_UP = f"""
from django.db import transaction
from accounts.models import User
from accounts.services import create_confirmed_user
from django.contrib.auth.hashers import make_password
from games.models import Notice
from tests.cast import start_match
with transaction.atomic():
    names = ["player" + chr(ord("a") + number) * 2 + str(number) for number in range({PEOPLE})]
    users = [create_confirmed_user(name=n, email=n + "@example.org", password=None) for n in names]
    for number in range({MATCHES}):
        pair = users[number % {PEOPLE}], users[(number + 1 + number // {PEOPLE}) % {PEOPLE}]
        match = start_match(*pair, options=dict(length=20))
        seats = [seat.user.username for seat in match.seating]
        print(match.slug, seats[match.to_move], seats[1 - match.to_move])
    User.objects.update(password=make_password({PASSWORD!r}))
    Notice.objects.all().delete()
"""


class Mailboxes(MailServer):
    """A turn can be taken once its mail has come."""

    def __init__(self):
        super().__init__()
        self.turns, self.movers = deque(), {}

    def add_turn(self, slug, name):
        # A perfection earns a second turn with its own mail, but its player plays straight on.
        if self.movers.get(slug) != name:
            self.movers[slug] = name
            self.turns.append((slug, name))

    async def handle_DATA(self, server, session, envelope):
        parts = email.message_from_bytes(envelope.content).walk()
        text = next(part for part in parts if part.get_content_type() == "text/plain")
        slug = re.search(rb"/matches/(\w+)/", text.get_payload(decode=True))[1].decode()
        self.add_turn(slug, envelope.rcpt_tos[0].partition("@")[0])
        return "250 OK"


@dataclass
class Trial:
    rate: float
    in_time: float
    has_mail_kept_up: bool
    cpu: dict[str, float]

    @property
    def is_carried(self):
        return self.in_time >= SHARE_IN_TIME and self.has_mail_kept_up

    def __str__(self):
        mail = "" if self.has_mail_kept_up else " (late mail)"
        return f"{self.in_time:.1%} at {self.rate:.1f}{mail}"


class Side:
    """One tree's site with all its roles, and the people who play on it."""

    def __init__(self, name, tree, postgres, stack, *, polls_wait):
        self.name, self.polls_wait = name, polls_wait
        self.mail, redis = stack.enter_context(Mailboxes()), stack.enter_context(RedisServer())
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        settings |= {"EMAIL_URL": self.mail.url, "TURNPOST_WEB_PROCESSES": 2 * os.cpu_count()}
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        self.web, self.workers = (tree.site(folder, **settings) for _ in range(2))
        stack.callback(self.web.stop)
        stack.callback(self.workers.stop)
        self.servers = {"PostgreSQL": postgres.process, "Redis": redis.process}
        self.seats, self.people, self.answers, self.trials = {}, {}, [], []
        self.rng, self.turn_numbers = Random(1), count(1)

    def start(self):
        self.web.start("--role", "web")
        for line in self.web.run("shell", "--no-imports", "-c", SET_UP).stdout.splitlines():
            slug, mover, opponent = line.split()
            self.seats[slug] = {mover, opponent}
            self.mail.add_turn(slug, mover)
        self.workers.launch("--role", "worker", "--role", "scheduler")

    async def log_in(self, stack):
        for number, name in enumerate(sorted(set().union(*self.seats.values()))):
            address = f"127.0.0.{2 + number}"
            person = Person(self.web.url, address, self.answers, polls_wait=self.polls_wait)
            stack.push_async_callback(person.close)
            self.people[name] = person
        await asyncio.gather(*(one.log_in(name, PASSWORD) for name, one in self.people.items()))

    async def turn(self, thinking=THINKING_SECONDS):
        def think():
            return asyncio.sleep(thinking * self.rng.uniform(0.5, 1.5))

        while not self.mail.turns:
            await asyncio.sleep(0.05)
        slug, name = self.mail.turns.popleft()
        [opponent] = self.seats[slug] - {name}
        if next(self.turn_numbers) % WATCHED_ONE_IN:
            await self.people[name].take_turn(slug, think)
        else:
            async with self.people[opponent].at_match(slug) as table:
                await table.shows(await self.people[name].take_turn(slug, think))

    async def all_mail(self):
        """Wait until every turn has been mailed, and give the seconds that it took."""
        started = time.monotonic()
        async with asyncio.timeout(120):
            while len(self.mail.turns) < MATCHES:
                await asyncio.sleep(0.05)
        return time.monotonic() - started

    async def measure_idle(self):
        """Also bounds the search: no rate can be carried that needs more than all the cores."""
        await asyncio.gather(*(self.turn(thinking=0) for _ in range(PEOPLE)))  # A warm-up.
        await self.all_mail()
        self.answers.clear()
        before = self.cpu()
        for _ in range(IDLE_TURNS):
            await self.turn(thinking=0.05)
            await self.all_mail()
        seconds = defaultdict(list)
        for answer in self.answers:
            seconds[answer.kind].append(answer.seconds)
        self.idle = {kind: statistics.median(taken) for kind, taken in seconds.items()}
        spent = sum(self.cpu().values()) - sum(before.values())
        # Twice that, since a turn costs less under load than alone.
        self.carried, self.too_much = 0, 2 * os.cpu_count() * IDLE_TURNS / spent

    async def try_between_bounds(self):
        turns = max(round(TRIAL_SECONDS * (self.carried + self.too_much) / 2), 1)
        self.answers.clear()
        before = self.cpu()

        async def turn_at(moment):
            await asyncio.sleep(moment)
            has_mail = bool(self.mail.turns)
            await self.turn()
            return has_mail

        moments = [self.rng.uniform(0, TRIAL_SECONDS) for _ in range(turns)]
        async with asyncio.timeout(300):
            had_mail = await asyncio.gather(*map(turn_at, moments))
        has_kept_up = await self.all_mail() <= MAIL_SECONDS and all(had_mail)
        in_time = statistics.mean(
            it.seconds <= SLOWDOWN * self.idle[it.kind] for it in self.answers
        )
        cpu = {part: 1000 * (now - before[part]) / turns for part, now in self.cpu().items()}
        self.trials.append(trial := Trial(turns / TRIAL_SECONDS, in_time, has_kept_up, cpu))
        if trial.is_carried:
            self.carried = trial.rate
        else:
            self.too_much = trial.rate

    def cpu(self):
        parts = {"web": self.web.process, "workers": self.workers.process, **self.servers}
        spent = {name: cpu_seconds(process) for name, process in parts.items()}
        return spent | {"players and SMTP": time.process_time()}

    def results(self):
        assert not all(trial.is_carried for trial in self.trials), "The search found no limit."
        note = f"In time: {', '.join(map(str, sorted(self.trials, key=lambda it: it.rate)))}"
        yield Result(f"Turns carried, {self.name}", [self.carried], unit="a second", note=note)
        mean = {part: statistics.mean(it.cpu[part] for it in self.trials) for part in self.cpu()}
        totals = [sum(trial.cpu.values()) for trial in self.trials]
        note = ", ".join(f"{part} {spent:.1f}" for part, spent in mean.items())
        yield Result(f"CPU for a turn under load, {self.name}", totals, unit="ms", note=note)
        note = ", ".join(f"{kind} {1000 * seconds:.0f}" for kind, seconds in self.idle.items())
        total = [1000 * sum(self.idle.values())]
        yield Result(f"Idle times of the answers, {self.name}", total, unit="ms", note=note)


def run():
    need(sys.platform == "linux", "Linux, which has many loopback addresses")
    with trees.both() as (ours, theirs), PostgresServer(durable=True) as db, ExitStack() as stack:
        now = Side("now", ours, db, stack, polls_wait=True)
        release = Side(VERSION, theirs, db, stack, polls_wait=False)
        asyncio.run(_measure(now, release))
        yield from now.results()
        yield from release.results()
    if release.carried:
        yield Result(f"Turns carried against {VERSION}", [now.carried / release.carried])


async def _measure(*sides):
    await asyncio.gather(*(asyncio.to_thread(side.start) for side in sides))
    async with AsyncExitStack() as stack:
        for side in sides:
            await side.log_in(stack)
        for side in sides:
            await side.measure_idle()
        for _ in range(TRIALS):
            for side in sides:
                await side.try_between_bounds()
