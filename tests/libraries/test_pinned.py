"""What the source relies on and a library does not promise. A test fails if that changes."""

import http.client
import inspect
import logging
import os
import smtplib
import socket
import subprocess
import sys

import granian.log
import pytest
from allauth.account.adapter import DefaultAccountAdapter, get_adapter
from django.core.mail.backends.smtp import EmailBackend
from kombu import Connection
from kombu.transport import filesystem
from py_vapid import Vapid, VapidException

from config.queueing import disk_queue
from config.serving import web


def parameters(function):
    return list(inspect.signature(function).parameters)


def test_allauth_counts_failed_log_ins_under_the_adapters_key(db, rf, monkeypatch):
    method = "_get_login_attempts_cache_key"
    assert parameters(getattr(DefaultAccountAdapter, method)) == ["self", "request", "credentials"]
    request, asked = rf.post("/"), []
    adapter = get_adapter(request)
    monkeypatch.setattr(adapter, method, lambda request, **given: asked.append(given) or "key")

    adapter.pre_authenticate(request, username="ada")

    assert asked == [{"username": "ada"}]


def test_kombu_reads_and_writes_the_disk_queue_through_our_methods(tmp_path, monkeypatch):
    assert parameters(filesystem.Channel._put) == ["self", "queue", "payload", "kwargs"]
    assert parameters(filesystem.Channel._get) == ["self", "queue"]
    monkeypatch.delattr(filesystem.Channel, "_put")
    monkeypatch.delattr(filesystem.Channel, "_get")
    monkeypatch.chdir(tmp_path)
    options = {"data_folder_in": "queue"}

    with Connection(transport=disk_queue.Transport, transport_options=options) as broker:
        queue = broker.SimpleQueue("bots", no_ack=True)
        queue.put("think")
        assert queue.qsize() == 1  # Kombu counts our files by their names.
        assert queue.get_nowait().payload == "think"

    assert [path.name for path in tmp_path.rglob("*")] == ["queue"]  # No table of bindings.


def test_granian_logs_under_the_name_that_is_configured():
    assert logging.getLogger(web.GRANIAN_LOGGER) is granian.log.logger


def test_prometheus_counts_in_the_file_that_was_reserved_for_it(tmp_path):
    program = """
import os, pathlib, prometheus_client
from config.middleware import timing
timing._reserve_file(pathlib.Path(os.environ["PROMETHEUS_MULTIPROC_DIR"]), os.getpid())
prometheus_client.Histogram("seconds", "").observe(1)
print(timing.FILE_BYTES)
"""
    env = os.environ | {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path)}

    reserved = int(subprocess.check_output([sys.executable, "-c", program], env=env))

    [file] = tmp_path.iterdir()
    assert file.stat().st_size == reserved
    assert b"seconds_sum" in file.read_bytes()


def test_djangos_mail_backend_keeps_its_smtp_client_in_connection(smtp):
    with EmailBackend("127.0.0.1", smtp.port) as backend:
        assert isinstance(backend.connection, smtplib.SMTP)


def test_http_client_uses_the_socket_and_the_default_port_that_it_is_given(monkeypatch):
    connection = http.client.HTTPConnection("localhost", 443)
    monkeypatch.setattr(connection, "connect", lambda: pytest.fail("It made its own connection."))
    ours, theirs = socket.socketpair()
    with ours, theirs:
        connection.sock, connection.default_port = ours, 443
        connection.request("POST", "/")
        assert b"\r\nHost: localhost\r\n" in theirs.recv(1000)


def test_vapid_takes_any_senders_domain_only_when_it_is_not_strict():
    claims, vapid = {"aud": "https://push.example.org", "sub": "mailto:games@club"}, Vapid()
    vapid.generate_keys()
    with pytest.raises(VapidException):
        vapid.sign(claims)

    vapid.conf["no-strict"] = True

    assert "Authorization" in vapid.sign(claims)
