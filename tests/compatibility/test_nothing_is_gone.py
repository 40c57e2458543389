"""If one of these fails, put the thing back, or add its old name to config/former_names.py."""

import pytest

from tests.compatibility import python_interface, snapshot

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.mark.parametrize("kind", snapshot.KINDS)
def test_all_that_the_release_offered_is_still_offered(kind):
    gone = snapshot.gone(kind)
    assert not gone, "\n".join(gone)


def test_every_module_of_the_release_imports():
    broken = python_interface.broken(snapshot.lines("modules"))
    assert not broken, "\n".join(broken)


def test_the_python_interface_has_its_names_and_takes_its_arguments():
    broken = python_interface.broken(snapshot.lines("python"))
    assert not broken, "\n".join(broken)
