import pytest

from tests.cast import start_match
from tests.support.game_packages import game_packages  # noqa: F401


@pytest.fixture
def pebbles(game_packages):  # noqa: F811
    game_packages.install_pebbles()


@pytest.fixture
def heap(pebbles, ada, bo):
    return start_match(ada, bo, game="pebbles", options={"heap": 5})


@pytest.fixture
def worked(django_capture_on_commit_callbacks, run_queued, mailoutbox):
    """`worked(job)` gives the mail that the job caused."""

    def run(job):
        mailoutbox.clear()
        with django_capture_on_commit_callbacks(execute=True):
            job()
        run_queued()
        return mailoutbox

    return run
