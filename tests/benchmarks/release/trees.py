"""The two sides of a comparison, and the ways to run each."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.compatibility import released
from tests.support.site import ROOT, SETTINGS, Site


@dataclass
class Tree:
    root: Path

    def site(self, folder, **settings):
        """A `Site` that runs this tree's code, in every process that `serve` starts."""
        return Site(folder, **settings).use_tree(self.root)

    @contextmanager
    def probe(self, name, **settings):
        """Makes the class `name` ("moves.Moves") in a process of this tree, with a new database.

        Gives a function that calls its methods there: `ask("play", count=100)`. Arguments and
        results travel as JSON. Settings are environment variables, such as `DATABASE_URL`.
        """
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(SETTINGS)}
        with subprocess.Popen(
            [sys.executable, "-m", f"{__package__}.host", f"{__package__}.{name}"],
            cwd=self.root,
            env=inherited | {"DJANGO_SETTINGS_MODULE": "tests.settings"} | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def answer():
                line = process.stdout.readline()
                assert line, f"The probe {name} failed in {self.root}; its error is above."
                return json.loads(line)

            def ask(method, **arguments):
                print(json.dumps([method, arguments]), file=process.stdin, flush=True)
                return answer()

            assert answer() == str(self.root), "The probe imported another tree's code."
            yield ask


@contextmanager
def both():
    """The working tree and the release. Both run on the libraries that are installed now."""
    with released.unpacked(adding=Path(__file__).resolve().parent) as folder:
        yield Tree(ROOT), Tree(folder.resolve())
