"""The benchmarks are run by hand, so a move or a rename could break one unseen."""

from importlib import import_module

import pytest

from tests.benchmarks.measuring import Result
from tests.benchmarks.recording import record
from tests.benchmarks.running import NAMES


@pytest.mark.parametrize("name", NAMES)
def test_a_benchmark_imports(name):
    assert callable(import_module(f"tests.benchmarks.bench_{name}").run)


def test_recording_rewrites_only_the_rows_that_the_page_has(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("| `peer` | Moves |\n| `live` | Moves | 9 x |  |  |\n")
    record("peer", [Result("Moves", [2], at_least=1), Result("Other", [3])], page)
    assert page.read_text().splitlines() == [
        "| `peer` | Moves | 2.00 x | at least 1: met |  |",
        "| `live` | Moves | 9 x |  |  |",
    ]
