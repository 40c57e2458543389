"""Slow, idle and oversized requests, against the default `serve`."""

import http.client
import socket
from contextlib import ExitStack

import pytest
from django.conf import settings

CROWD = 100
LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
UPLOAD = "POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={cookie}\r\n"
UPLOAD = UPLOAD.format(cookie="a" * 32) + "Content-Type: application/x-www-form-urlencoded\r\n"
FORM = f"csrfmiddlewaretoken={'a' * 32}&login=nobody&password=wrong"


@pytest.fixture(scope="module")
def site(module_site):
    return module_site().start("--role", "web")


def connect(site, opening):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.settimeout(20)
    client.connect(("127.0.0.1", site.port))
    client.sendall(opening.encode())
    return client


def status_read_from(client):
    with http.client.HTTPResponse(client) as response:
        response.begin()
        return response.status


@pytest.mark.parametrize(
    ("opening", "crowd"),
    [
        pytest.param("", CROWD, id="idle"),
        pytest.param("GET / HTTP/1.1\r\nHost: loc", CROWD, id="slow headers"),
        pytest.param(f"{UPLOAD}Content-Length: 900\r\n\r\na=", CROWD, id="slow upload"),
        pytest.param(f"{UPLOAD}Transfer-Encoding: chunked\r\n\r\n9\r\na=", CROWD, id="slow chunks"),
        pytest.param(
            f"GET {LARGE_FILE} HTTP/1.1\r\nHost: localhost\r\n\r\n" * 8, 10, id="slow reader"
        ),
    ],
)
def test_slow_clients_starve_nobody(site, opening, crowd):
    assert site.request("HEAD", LARGE_FILE).status == 200
    with ExitStack() as slow_clients:
        for _ in range(crowd):
            slow_clients.enter_context(connect(site, opening))

        assert all(site.request("GET", "/healthz", timeout=20).status == 200 for _ in range(10))


def test_a_slow_upload_is_answered_once_it_is_whole(site):
    with connect(site, f"{UPLOAD}Content-Length: {len(FORM)}\r\n\r\n{FORM[:9]}") as client:
        assert site.is_up()
        client.sendall(FORM[9:].encode())

        assert status_read_from(client) == 200  # Not 403: the form's token arrived.


def test_a_chunked_upload_reaches_django(site):
    chunks = f"{len(FORM):x}\r\n{FORM}\r\n0\r\n\r\n"
    with connect(site, f"{UPLOAD}Transfer-Encoding: chunked\r\n\r\n{chunks}") as client:
        assert status_read_from(client) == 200


def test_an_oversized_request_is_refused_before_it_is_read(site):
    with connect(
        site, f"{UPLOAD}Content-Length: {settings.MAX_REQUEST_BYTES + 1}\r\n\r\n"
    ) as client:
        assert status_read_from(client) == 413


def test_an_endless_chunked_upload_is_cut_off_at_the_limit(site):
    size = settings.MAX_REQUEST_BYTES + 64 * 1024
    opening = f"{UPLOAD}Transfer-Encoding: chunked\r\n\r\n{size + 1:x}\r\n{'a' * size}"
    with connect(site, opening) as client:
        assert status_read_from(client) == 413
