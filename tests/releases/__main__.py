"""`python -m tests.releases` writes this release's backup and records into a folder of its own."""

import json
import os
import shutil
import tempfile

import django

from tests.releases import HERE, present_version
from tests.support.site import SETTINGS


def main():
    with tempfile.TemporaryDirectory() as data:
        for name in [name for name in os.environ if name.startswith(SETTINGS)]:
            del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", TURNPOST_DATA=data, TURNPOST_SKIP_ENV_FILE="1"
        )
        django.setup()
        write(HERE / present_version())


def write(folder):
    from config.database.migrating import migrate
    from games.operations.backup import back_up
    from games.queue import publisher
    from games.selectors import records
    from tests.releases import club

    publisher.put = lambda name, args: None  # No worker runs.
    migrate()
    matches, facts = club.found()
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "records").mkdir(parents=True)
    back_up(folder / "backup.gz", report=lambda progress: None)
    for name, match in matches.items():
        _save(folder / "records" / f"{name}.json", records.record(match))
    facts["matches"] = {name: club.facts_of(match) for name, match in matches.items()}
    _save(folder / "facts.json", facts)
    print(f"Wrote {folder}")


def _save(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
