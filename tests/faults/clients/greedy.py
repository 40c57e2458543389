"""One account that asks for dear things as fast as it can, and does not wait for the answers."""

import threading
from contextlib import contextmanager, suppress
from http.client import HTTPException

TABS = 3
MOST_REQUESTS_OF_A_TAB = 8
HANGS_UP_AFTER = 2
ISLAND = {"game": "art-of-war", "options": {"width": 40, "height": 40, "round_limit": 2}}
WISHES = [
    ("POST", "matches/", {**ISLAND, "players": 2, "bots": [1]}),
    ("POST", "matches/?legal=true", {**ISLAND, "players": 4, "bots": [3] * 3, "seat": 3}),
    ("POST", "matches/?legal=true", {**ISLAND, "players": 2, "hot_seat": True}),
    ("GET", "matches/?mine=true&limit=200", None),
    ("GET", "me/export/", None),
]


@contextmanager
def greed(setup, account, rng):
    def ask(requests):
        for host, (method, path, body) in requests:
            if enough.is_set():
                return
            with suppress(OSError, HTTPException):
                answer = host.api(account, method, path, body, timeout=HANGS_UP_AFTER)
                if answer.status not in (200, 201, 429, 503):
                    setup.notes.complaints.append(f"{method} {path}: {answer.status}")

    def requests():
        hosts = setup.having("web")
        return [(rng.choice(hosts), rng.choice(WISHES)) for _ in range(MOST_REQUESTS_OF_A_TAB)]

    enough = threading.Event()
    for _ in range(TABS):
        threading.Thread(target=ask, args=[requests()], daemon=True).start()
    try:
        yield
    finally:
        enough.set()
