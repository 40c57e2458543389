"""Wake-ups through real pipes, and what happens where those fail."""

import os
import queue
import threading
from functools import partial

import pytest
from redis import Redis

from config.queueing.breaker import Breaker
from config.waiting import pipes, wakeups


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.WAKEUPS_DIR, settings.REDIS_URL = tmp_path / "wakeups", ""
    return settings.WAKEUPS_DIR


def test_every_receiver_gets_every_topic():
    inboxes = [queue.SimpleQueue() for _ in range(2)]
    for inbox in inboxes:
        wakeups.Receiver(inbox.put)
    topics = {f"match:{number:010}" for number in range(100)}

    wakeups.Sender().put(topics)

    for inbox in inboxes:
        heard = set()
        while len(heard) < len(topics):
            heard |= inbox.get(timeout=10)
        assert heard == topics


def test_a_process_that_reads_nothing_holds_up_no_sender(folder):
    pipes.Pipe(folder)
    topics = {f"match:{number:010}" for number in range(pipes.PIPE_BYTES // 8)}
    sending = threading.Thread(target=pipes.send, args=(folder, topics), daemon=True)
    sending.start()
    sending.join(10)
    assert not sending.is_alive()


def test_the_pipe_of_a_killed_process_is_removed(folder):
    folder.mkdir()
    os.mkfifo(folder / "dead.pipe")
    pipes.send(folder, {"user:1"})
    assert not list(folder.iterdir())


def test_where_no_pipe_can_be_made_polls_look_for_themselves(folder, monkeypatch, caplog):
    folder.touch()
    monkeypatch.setattr(wakeups, "BLIND_SECONDS", 0.2)
    inbox = queue.SimpleQueue()
    wakeups.Receiver(inbox.put)
    assert inbox.get(timeout=10) == {"*"}
    assert "no pipe for wake-ups" in caplog.text


def test_a_sender_that_redis_refused_wakes_everything_when_it_is_back(
    settings, redis_server, monkeypatch
):
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(wakeups, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr("config.caching.remote.Breaker", partial(Breaker, rest_seconds=0.05))
    sender = wakeups.Sender()
    with Redis.from_url(redis_server.url) as client, client.pubsub() as subscription:
        subscription.psubscribe("*")
        subscription.get_message(timeout=10)
        client.execute_command("ACL SETUSER default -publish")
        sender.put(["user:1"])
        sender.flush()
        client.execute_command("ACL SETUSER default +publish")
        assert subscription.get_message(timeout=10)["data"] == b"*"
