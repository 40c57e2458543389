"""The benchmarks are run by hand, so a move or a rename could break one unseen."""

from importlib import import_module

import pytest

from tests.benchmarks.running import NAMES


@pytest.mark.parametrize("name", NAMES)
def test_a_benchmark_imports(name):
    assert callable(import_module(f"tests.benchmarks.bench_{name}").run)
