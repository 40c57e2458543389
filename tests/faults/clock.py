"""`turnpost` with a wall clock of its own, wrong by the seconds in a file in its folder."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

FILE = "clock"
LOOKS_EVERY = 0.2


def set_wrong_by(host, seconds):
    (host.folder / FILE).write_text(str(seconds))
    time.sleep(LOOKS_EVERY)


class Clock:
    def __init__(self):
        import time_machine

        self.file, self.wrong_by = Path(FILE).absolute(), 0
        self.traveller = time_machine.travel(time.time()).start()
        time.time()  # It ticks from its first reading.

    def follow_the_file(self):
        threading.Thread(target=self._follow, daemon=True).start()

    def _follow(self):
        while True:
            with suppress(OSError, ValueError):
                wanted = int(self.file.read_text())
                change, self.wrong_by = wanted - self.wrong_by, wanted
                self.traveller.shift(change)
            time.sleep(LOOKS_EVERY)


if __name__ == "__main__":
    from config import cli

    clock = Clock()
    clock.follow_the_file()
    os.register_at_fork(after_in_child=clock.follow_the_file)
    cli.main()
