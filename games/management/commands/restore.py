from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.serving.keys import KEY_FILES
from config.settings import environment
from games.operations.restore import restore


class Command(BaseCommand):
    help = "Load a backup into an empty site, on either database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        for name, key in restore(file, self.stdout.write).items():
            if environment.text(name, key) != key:
                self.stderr.write(
                    f"{name} is set to another key than the backup's. Unset it, or set it to the "
                    f"one in {settings.DATA_DIR / KEY_FILES[name]}, so that all links and "
                    "subscriptions go on working."
                )
        self.stdout.write(f"Restored {file}. If the site is running, restart it for the keys.")
