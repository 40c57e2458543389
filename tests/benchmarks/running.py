"""Runs the benchmark modules one after another, and sums up what was missed."""

import argparse
import importlib
import multiprocessing
import os
import platform
import signal
import sys
import sysconfig
import time
from pathlib import Path

import django
import pytest

from tests.benchmarks import recording

SKIPPED = 77
NAMES = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(NAMES)}; by default all")
    parser.add_argument("--record", action="store_true", help="rewrite their rows in the docs")
    asked = parser.parse_args()
    if unknown := set(asked.names) - set(NAMES):
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}. There are: {', '.join(NAMES)}.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    signal.signal(signal.SIGTERM, _unwind)
    print(_machine())
    faults = []
    for name in asked.names or NAMES:
        results, code = _in_own_process(name)
        faults += [f"Missed: {result.name}" for result in results if not result.met]
        if code:
            faults.append(f"{'Skipped' if code == SKIPPED else 'Failed'}: {name}")
        elif asked.record:
            recording.record(name, results)
    print("", *faults or ["No target was missed."], sep="\n")
    sys.exit(any(fault.startswith("Failed") for fault in faults))


def _machine():
    is_optimised = "--enable-optimizations" in (sysconfig.get_config_var("CONFIG_ARGS") or "")
    return (
        f"Python {platform.python_version()} ({'' if is_optimised else 'not '}built with PGO), "
        f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    )


def _in_own_process(name):
    """So that what one module patches, caches or breaks is nothing to the next."""
    print(f"\n[{name}]", flush=True)
    context, started = multiprocessing.get_context("spawn"), time.monotonic()
    queue, results = context.Queue(), []
    process = context.Process(target=_run, args=(name, queue))
    process.start()
    try:
        while process.is_alive() or not queue.empty():
            process.join(0.2 if queue.empty() else 0)
            if not queue.empty():
                results.append(queue.get())
                print(results[-1], flush=True)
    except SystemExit:
        process.terminate()
        raise
    print(f"({time.monotonic() - started:.0f} s)", flush=True)
    return results, process.exitcode


def _run(name, queue):
    signal.signal(signal.SIGTERM, _unwind)
    django.setup()
    try:
        for result in importlib.import_module(f"tests.benchmarks.bench_{name}").run():
            queue.put(result)
    except pytest.skip.Exception as reason:
        print(reason, flush=True)
        sys.exit(SKIPPED)


def _unwind(*_):
    """Stops the servers and removes their folders on the way out."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sys.exit(1)
