"""`python -m tests.compatibility` writes what the working tree offers into its version's folder."""

import os

import django

from tests.releases import present_version

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.compatibility import snapshot  # noqa: E402

snapshot.write(snapshot.HERE / present_version())
print(f"Wrote {snapshot.HERE / present_version()}")
