from typing import Any

from django.core.management import BaseCommand, CommandError

from games.services.upkeep import verification

PROGRESS_EVERY = 100


class Command(BaseCommand):
    help = "Replay every stored match against its stored position and dice; list those that differ."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        checked = differing = 0
        for checked, (slug, difference) in enumerate(verification.check_all(), 1):
            if difference:
                differing += 1
                self.stdout.write(f"{slug}: {difference}")
            if checked % PROGRESS_EVERY == 0 and self.stderr.isatty():
                self.stderr.write(f"{checked} checked", style_func=str, ending="\r")
        for game, rules, count in verification.unchecked():
            self.stdout.write(
                f"Matches not checked, since the game {game} (rules {rules}) is unavailable: "
                f"{count}."
            )
        if differing:
            raise CommandError(f"Matches checked: {checked}. Matches that differ: {differing}.")
        self.stdout.write(f"Matches checked: {checked}. None differs.")
