import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

import pytest
from django.conf import settings

from config.former_names import MODULES, NAMES


@pytest.mark.parametrize(("former", "present"), MODULES.items())
def test_a_moved_module_imports_under_its_old_name_and_warns(former, present):
    sys.modules.pop(former, None)
    with pytest.warns(DeprecationWarning, match=f"{former} is now {present}"):
        module = import_module(former)
    assert module is import_module(present)
    assert module.__name__ == present


@pytest.mark.parametrize(("former", "present"), NAMES.items())
def test_a_moved_name_imports_from_its_old_module_and_warns(former, present):
    module, _, name = former.rpartition(".")
    with pytest.warns(DeprecationWarning, match=" is now ") as warned:
        found = getattr(import_module(module), name)
    assert found is resolve_name(present)
    assert str(warned[-1].message) == f"{former} is now {present}."


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(AttributeError, match="no attribute 'Chair'"):
        import_module("games.services.matches.locked_match").Chair  # noqa: B018


def test_an_old_script_runs_and_is_shown_its_own_lines():
    script = "import django; django.setup()\nfrom games.services.table import Table"
    command = [sys.executable, "-c", script]
    done = subprocess.run(
        command, cwd=settings.BASE_DIR, capture_output=True, text=True, check=True
    )
    assert "<string>:2: DeprecationWarning: games.services.table is now" in done.stderr
    assert "<string>:2: DeprecationWarning: games.services.table.Table is now" in done.stderr
