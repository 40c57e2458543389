import pytest

from tests.games.notifications.conftest import _site, blank_pictures, mails  # noqa: F401
from tests.games.services.conftest import mail_works  # noqa: F401
from tests.support.imap import ImapServer


@pytest.fixture(autouse=True)
def _takes_replies(settings):
    settings.TURNPOST_REPLY_ADDRESS = "play@example.net"


@pytest.fixture(scope="module")
def dovecot():
    with ImapServer() as server:
        yield server


@pytest.fixture
def imap(dovecot, settings):
    settings.TURNPOST_IMAP_URL = dovecot.url()
    yield dovecot
    with dovecot.open() as box:
        box.delete(box.uids())
