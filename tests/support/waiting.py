"""Polls that wait on a running site."""

import json
import selectors
import ssl
from http.client import HTTPConnection

from tests.support.site import Answer

# Far shorter than a poll's wait, so an answer within this time was woken.
SOON = 20


class Poll:
    """A request that is sent at once. Its answer is read later."""

    def __init__(self, site, path, etag, account=None, *, wait=50, connection=None):
        self.connection = connection or HTTPConnection("127.0.0.1", site.port, timeout=SOON)
        headers = {"If-None-Match": etag}
        if account:
            headers["Authorization"] = f"Token {account.token}"
        self.connection.request("GET", f"{path}?wait={wait}", headers=headers)

    def is_parked(self, for_seconds=0.3):
        socket = self.connection.sock
        if not isinstance(socket, ssl.SSLSocket):
            with selectors.DefaultSelector() as selector:
                selector.register(socket, selectors.EVENT_READ)
                return not selector.select(for_seconds)
        # TLS sends records of its own, so only a read can tell.
        socket.settimeout(for_seconds)
        try:
            socket.recv(1)
        except TimeoutError:
            socket.settimeout(SOON)
            return True
        return False

    def answer(self):
        try:
            response = self.connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            self.connection.close()


def park(site, account, path, **options):
    """Wait for an API address to differ from what it is now."""
    etag = site.api(account, "GET", path).headers["ETag"]
    return Poll(site, f"/api/v1/{path}", etag, account, **options)


def marks_in(page):
    """What a match page tells its script about the position that it shows."""
    return json.loads(page.partition('id="marks"')[2].partition(">")[2].partition("</script>")[0])


def page_etag(site, match):
    return marks_in(site.request("GET", f"/matches/{match['id']}/").body.decode())["etag"]
