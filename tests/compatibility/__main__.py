"""`python -m tests.compatibility` writes the snapshot again, from the released commit."""

import os
import subprocess
import sys

from tests.compatibility import released

WRITE = """
import pathlib, sys, django
django.setup()
from tests.compatibility import snapshot
snapshot.write(pathlib.Path(sys.argv[1]))
"""

with released.unpacked(adding=released.SNAPSHOT.parent.resolve()) as folder:
    subprocess.run(
        [sys.executable, "-c", WRITE, released.SNAPSHOT.resolve()],
        cwd=folder,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings", "PYTHONPATH": str(folder)},
        check=True,
    )
print(f"Wrote {released.SNAPSHOT}")
