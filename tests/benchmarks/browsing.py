"""Simulated people who play Way of the Dragon on the pages, with the requests of a browser.

Their time runs ten times as fast as ours, so that a turn is over in seconds. Static files are
taken to be in the browser's cache.
"""

import asyncio
import html
import json
import re
import time
import uuid
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import ClientSession, ClientTimeout, CookieJar, DummyCookieJar, TCPConnector

SPEED = 10
THINKING_SECONDS = 5 / SPEED
POLL_SECONDS = 2 / SPEED
WAIT_SECONDS = 45 // SPEED
PATIENCE = ClientTimeout(total=120)


@dataclass
class Answer:
    """One that a person waits for. Polls run in the background, and are not timed."""

    kind: str
    seconds: float


class Person:
    def __init__(self, site_url, address, answers, *, polls_wait):
        connector = TCPConnector(local_addr=(address, 0))
        shared = {"connector": connector, "timeout": PATIENCE}
        self.browser = ClientSession(site_url, cookie_jar=CookieJar(unsafe=True), **shared)
        self.without_cookies = ClientSession(site_url, cookie_jar=DummyCookieJar(), **shared)
        self.answers, self.polls_wait = answers, polls_wait

    async def close(self):
        await self.browser.close()

    async def log_in(self, name, password):
        await self.fetch(None, "/accounts/login/")
        await self.fetch(None, "/accounts/login/", {"login": name, "password": password})
        assert "sessionid" in self._cookies(), f"{name} could not log in"

    async def fetch(self, kind, path, form=None, headers=None):
        if form:
            form = form | {"csrfmiddlewaretoken": self._cookies()["csrftoken"]}
        started = time.perf_counter()
        request = self.browser.request("POST" if form else "GET", path, data=form, headers=headers)
        async with request as response:
            text = await response.text()
        assert response.status == 200, f"{path}: {response.status} {text[:300]}"
        if kind:
            self.answers.append(Answer(kind, time.perf_counter() - started))
        return text

    async def poll(self, path, etag, session):
        """Whether there is news, and the pause before the next poll."""
        wait = {"wait": WAIT_SECONDS} if self.polls_wait else {}
        async with session.get(path, params=wait, headers={"If-None-Match": etag}) as response:
            await response.read()
        assert response.status in (200, 304), f"{path}: {response.status}"
        has_waited = self.polls_wait and "Retry-After" not in response.headers
        return response.status == 200, 0 if has_waited else POLL_SECONDS

    @asynccontextmanager
    async def page(self, kind, path):
        """Gives the page's text, and a function that runs a script until the page is left."""
        text, scripts = await self.fetch(kind, path), []
        async with asyncio.TaskGroup() as group:

            def start(script):
                scripts.append(group.create_task(script))

            if self.polls_wait:
                count = re.search(r"<title>(?:\((\d+)\) )?", text)[1] or 0
                start(self.poll("/turns/", f'"{count}"', self.browser))
                for url, etag in re.findall(r'data-watch="(.*?)" data-etag="(.*?)"', text):
                    start(self.poll(url, html.unescape(etag), self.browser))
            yield text, start
            for script in scripts:
                script.cancel()

    @asynccontextmanager
    async def at_match(self, slug):
        async with self.page("the match page", f"/matches/{slug}/") as (text, start):
            table = Table(self, slug, text)
            start(table.follow())
            yield table

    async def take_turn(self, slug, think):
        """Come in by the home page, throw again twice, and move."""
        async with self.page("the home page", "/"):
            await think()
        async with self.at_match(slug) as table:
            assert table.next_action(), f"The mail was sent, but it is not my turn in {slug}."
            while action := table.next_action():
                await think()
                await table.play(action)
        return table.marks["version"]

    def _cookies(self):
        return {cookie.key: cookie.value for cookie in self.browser.cookie_jar}


class Table:
    """What the match page's script does."""

    def __init__(self, person, slug, page):
        self.person, self.path, self.panel = person, f"/matches/{slug}/", page
        self.marks = json.loads(re.search(r'<script id="marks"[^>]*>(.*?)</script>', page)[1])
        self._one_request = asyncio.Lock()

    def next_action(self):
        if die := re.search(r'name="die" value="(\w+)"', self.panel):
            return f"reroll {die[1]}"
        ending = re.search(r'name="action" value="(move \w+|equilibrium|pass)"', self.panel)
        assert ending or 'id="dragon-turn"' not in self.panel, "The turn cannot be ended."
        return ending and ending[1]

    async def play(self, action):
        kind = "throwing again" if action.startswith("reroll") else "a move"
        form = {"version": self.marks["version"], "typed": action, "nonce": uuid.uuid4().hex}
        async with self._one_request:
            await self._update(kind, f"{self.path}act/", form)

    async def follow(self):
        person, path = self.person, f"{self.path}poll/"
        pause = 0 if person.polls_wait else POLL_SECONDS
        while True:
            await asyncio.sleep(pause)
            sent = self.marks["etag"]
            has_changed, pause = await person.poll(path, sent, person.without_cookies)
            async with self._one_request:
                if has_changed and self.marks["etag"] == sent:
                    await self._update("an opponent's action", self.path)

    async def shows(self, version):
        while self.marks["version"] < version:
            await asyncio.sleep(0.05)

    async def _update(self, kind, path, form=None):
        text = await self.person.fetch(kind, path, form, {"X-Shown": self.marks["shown"]})
        answer = json.loads(text)
        self.marks = {name: answer[name] for name in self.marks}
        self.panel = answer["regions"].get("panel", self.panel)
