"""The web server's processes, limits and metrics."""

import os

from . import environment

TURNPOST_WEB_PROCESSES = int(environment.number("TURNPOST_WEB_PROCESSES", 2, least=1))
WAKEUPS_DIR = environment.DATA_DIR / "wakeups"

MAX_REQUEST_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024
# Decoding a form without files can take eighty times its size in memory.
MAX_FORM_BYTES = 2**20

TURNPOST_METRICS_TOKEN = environment.text("TURNPOST_METRICS_TOKEN")
METRICS_DIR = environment.DATA_DIR / "metrics"
if TURNPOST_METRICS_TOKEN:
    # Where the web processes pool their counts. The library reads this when it is imported.
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(METRICS_DIR)
