"""Runs a part of the `fairness` benchmark."""

import argparse
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.benchmarks.bench_fairness import ROWS, SECONDS, SET_UPS, run  # noqa: E402

parser = argparse.ArgumentParser("python -m tests.benchmarks.fairness")
parser.add_argument("--set-up", nargs="+", choices=SET_UPS, default=SET_UPS)
parser.add_argument("--row", nargs="+", choices=ROWS, default=ROWS)
parser.add_argument("--seconds", type=float, default=SECONDS, help="how long a row lasts")
asked = parser.parse_args()
for result in run(asked.set_up, asked.row, asked.seconds):
    print(result, flush=True)
