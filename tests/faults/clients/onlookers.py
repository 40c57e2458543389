"""Someone who follows a match with polls that wait."""

import threading
import time

from tests.faults.clients.caller import RETRY_SECONDS, Caller
from tests.faults.notes import Sighting

WAIT_SECONDS = 3


class Onlooker(threading.Thread):
    def __init__(self, setup, account, match):
        super().__init__(daemon=True)
        self.setup, self.account, self.match = setup, account, match

    def run(self):
        try:
            self._follow()
        except Exception as error:
            if not self.setup.stopped:
                self.setup.notes.complaints.append(f"An onlooker gave up: {error!r}")

    def _follow(self):
        caller, known, shown = Caller(self.setup), {}, {"status": "playing"}
        path = f"matches/{self.match.id}/?view=false&wait={WAIT_SECONDS}"
        while shown["status"] == "playing":
            as_of = time.monotonic()
            answer, _ = caller.call(self.account, "GET", path, headers=known)
            if answer.status != 304:
                assert answer.status == 200, answer.body
                shown, known = answer.json(), {"If-None-Match": answer.headers["ETag"]}
            elif not answer.headers["Retry-After"]:
                as_of += WAIT_SECONDS  # It has waited, and says that nothing changed meanwhile.
            self.match.sightings.append(
                Sighting(as_of, time.monotonic(), shown["version"], shown["status"] == "playing")
            )
            if answer.headers["Retry-After"]:
                time.sleep(RETRY_SECONDS)
