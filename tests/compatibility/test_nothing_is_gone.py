"""If one of these fails, put the thing back, or add its old name to config/former_names.py."""

import pytest

from tests.compatibility import python_interface, snapshot
from tests.releases import present_version

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


@pytest.fixture(params=snapshot.VERSIONS)
def version(request):
    return request.param


def test_the_present_version_and_the_first_have_their_snapshots():
    assert {"0.1.0", present_version()} <= set(snapshot.VERSIONS)


@pytest.mark.parametrize("kind", snapshot.KINDS)
def test_all_that_the_release_offered_is_still_offered(kind, version):
    gone = snapshot.gone(kind, version)
    assert not gone, "\n".join(gone)


def test_every_module_of_the_release_imports(version):
    broken = python_interface.broken(snapshot.lines("modules", version))
    assert not broken, "\n".join(broken)


def test_the_python_interface_has_its_names_and_takes_its_arguments(version):
    broken = python_interface.broken(snapshot.lines("python", version))
    assert not broken, "\n".join(broken)
