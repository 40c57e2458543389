"""Where a user's address may lead. No name is really looked up, and nothing leaves loopback."""

import socket
import ssl

import pytest

from games import errors
from games.notifications.transports import Undelivered, guarded_http
from games.services.players import channels
from tests.support.certificates import self_signed
from tests.support.hooks import HookServer

PUBLIC = "93.184.216.34"
NOT_PUBLIC = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1"),
    *("169.254.1.1", "224.0.0.1", "255.255.255.255", "::", "::1", "fd00::1", "fe80::1", "ff0e::1"),
    *("::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"),
]


@pytest.fixture(autouse=True)
def answers(monkeypatch):
    """The resolver's answers, in turn: each a list of addresses."""
    waiting = []

    def resolve(host, port, **_):
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (ip, port)) for ip in waiting.pop(0)]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return waiting


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    """So that a broken guard fails its test, and reaches nobody."""
    connect = socket.socket.connect

    def checked(peer, address):
        assert address[0] == "127.0.0.1"
        connect(peer, address)

    monkeypatch.setattr(socket.socket, "connect", checked)


def failure_of(url):
    with pytest.raises(Undelivered) as caught:
        guarded_http.post(url, b"{}", {})
    return caught.value


def named(hook, scheme="http"):
    return f"{scheme}://hooks.example:{hook.server_port}/hook"


def test_only_public_addresses_are_allowed():
    assert [address for address in NOT_PUBLIC if guarded_http.is_allowed(address)] == []
    assert all(map(guarded_http.is_allowed, [PUBLIC, "2600::1", f"::ffff:{PUBLIC}"]))


@pytest.mark.parametrize("found", [["127.0.0.1"], [PUBLIC, "127.0.0.1"]])
def test_a_name_that_leads_inside_is_refused_at_the_time_of_connection(answers, found):
    answers.append(found)
    with HookServer() as hook:
        assert failure_of(named(hook)).permanent
    assert hook.requests == []


def test_the_connection_goes_to_the_address_that_was_checked(answers, hook):
    answers += [["127.0.0.1"], ["10.0.0.1"]]
    guarded_http.post(named(hook), b"{}", {})
    assert hook.requests[0].headers["Host"] == f"hooks.example:{hook.server_port}"
    assert failure_of(named(hook)).permanent


def test_a_redirect_is_not_followed(answers, hook):
    answers += [["127.0.0.1"]] * 2
    hook.status, hook.headers = 307, {"Location": f"{hook.url}/other"}
    assert failure_of(named(hook)).detail == "HTTP 307"
    assert len(hook.requests) == 1


def test_an_answer_that_never_ends_is_cut_off(answers, hook, monkeypatch):
    monkeypatch.setattr(guarded_http, "TIMEOUT_SECONDS", 0.2)
    answers.append(["127.0.0.1"])
    hook.dripping = True
    assert not failure_of(named(hook)).permanent


def test_a_certificate_must_be_trusted_and_for_the_name(answers, settings, tmp_path, monkeypatch):
    settings.TURNPOST_HOOK_NETWORKS = ["127.0.0.1/32"]
    answers += [["127.0.0.1"]] * 3
    pem, tls, hook = tmp_path / "hook.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), HookServer()
    pem.write_bytes(self_signed("hooks.example"))
    tls.load_cert_chain(pem)
    hook.socket, url = tls.wrap_socket(hook.socket, server_side=True), named(hook, "https")
    with hook:
        assert "CERTIFICATE" in failure_of(url).detail
        monkeypatch.setattr(guarded_http, "_tls", lambda: ssl.create_default_context(cafile=pem))
        assert "mismatch" in failure_of(url.replace("hooks.", "other.")).detail
        guarded_http.post(url, b"{}", {})
    assert len(hook.requests) == 1


@pytest.mark.parametrize(
    "url",
    [
        *("hooks.example/x", "ftp://hooks.example/", "https://", "https://a b/", "https://a..b/"),
        *(
            "https://me:pw@hooks.example/",
            "https://hooks.example:0/",
            "https://hooks.example/\r\nX",
        ),
        *("http://localhost/", "http://127.0.0.1/", "http://[::1]/", "http://10.0.0.1/"),
    ],
)
def test_an_address_that_can_never_work_is_refused_when_it_is_given(ada, url):
    with pytest.raises(errors.Invalid):
        channels.add_webhook(user=ada, kind="json", url=url)
