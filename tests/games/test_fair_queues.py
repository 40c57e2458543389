"""Computers' turns among accounts, and the health of a queue that grows."""

import time
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import transaction

from config.fairness import budget
from config.queueing import lengths
from config.queueing.fair_queue import Lane, Share
from games import queue
from games.models import Match
from games.operations import health
from games.selectors import shares
from games.services.clocks import schedule
from games.services.matches import play, reviews
from games.services.upkeep import sweep
from tests.cast import make_user, play_turn, start_match
from tests.support.workers import SteppedWorker


@pytest.fixture(autouse=True)
def _tasks_are_queued(monkeypatch, time_machine):
    time_machine.move_to(2_000_000_000, tick=False)
    monkeypatch.setattr(transaction, "on_commit", lambda callback, **_: callback())


@pytest.fixture(autouse=True)
def _no_throw_earns_another_turn(monkeypatch):
    throw = ["dice", "fire", "water", "wood", "metal", "earth"]
    monkeypatch.setattr("games.engine.dice.throw", lambda dice, **_: " ".join(throw[: dice + 1]))


@pytest.fixture
def worker(queued, monkeypatch):
    monkeypatch.setattr(queue, "backlog", lambda name: [task[0] for task in queued].count(name))
    return SteppedWorker("bots", queued)


@pytest.fixture
def abandoned(db):
    """Thirty matches of computers, whose one person has resigned."""
    greedy = make_user("greedy")
    matches = (start_match(greedy, bots=[1, 1], options={}) for _ in range(30))
    return [play.resign(match=match, user=greedy).slug for match in matches]


@pytest.fixture
def sweep_later(time_machine):
    def run():
        time_machine.shift(schedule.BOT_PATIENCE + timedelta(seconds=1))
        sweep.sweep()

    return run


def turn_tasks(queued):
    return sorted(task[1] for task in queued if task[0] == "games.bot_turn")


def owe_a_turn(user):
    return play_turn(start_match(user, bots=[1])).slug


def test_a_person_comes_before_matches_with_nobody_left(abandoned, ada, worker):
    worker.receive()
    own = owe_a_turn(ada)

    assert worker.work(most=3) == [own, *abandoned[:2]]
    assert Match.objects.get(slug=own).mover.user == ada


def test_matches_with_nobody_left_have_one_thread_between_them(abandoned, ada, bo, worker):
    play.resign(match=start_match(bo, bots=[1, 1]), user=bo)
    assert len(worker.occupy_threads()) == 1

    own = owe_a_turn(ada)

    assert worker.work() == [own]


def test_accounts_take_turns_at_the_computer(ada, bo, worker):
    many = [owe_a_turn(bo) for _ in range(3)]
    own = owe_a_turn(ada)

    assert worker.work() == [many[0], own, *many[1:]]


def test_a_turn_is_the_share_of_the_person_who_waits_for_it(ada, bo):
    match = play.resign(match=start_match(ada, bo, bots=[1]), user=ada)

    assert match.mover.bot_level
    assert shares.of_computer_turn(match.slug) == Share(bo.pk, Lane.AWAITED)


def test_a_computers_turn_is_charged_to_whoever_caused_it_and_a_review_to_nobody(
    ada, bo, worker, monkeypatch
):
    charged = []
    monkeypatch.setattr(budget, "charge", lambda payer, cost: charged.append((payer, cost.stored)))
    play.resign(match=start_match(bo, bots=[1, 1]), user=bo)
    owe_a_turn(ada)
    reviews.ask(match=play.resign(match=start_match(ada, bo), user=bo))

    assert len(worker.work(most=3)) == 3

    assert [payer for payer, _stored in charged] == [budget.account(ada.pk), budget.account(bo.pk)]
    assert all(stored for _payer, stored in charged)


def test_the_sweep_adds_no_task_for_a_turn_that_has_one(abandoned, worker, queued, sweep_later):
    sweep_later()
    assert turn_tasks(queued) == sorted(abandoned)  # Still in the broker.

    for _ in range(3):
        worker.work(most=2)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("config.queueing.held_jobs.REPORT_LIFE_SECONDS", 60)
            worker.receive()
        sweep_later()
        assert turn_tasks(queued) == []
        assert len(worker.jobs.held()) == 30


def test_copies_of_a_task_that_an_earlier_release_queued_play_one_turn(abandoned, worker, queued):
    queued.extend([("games.bot_turn", slug) for slug in abandoned] * 5)

    assert worker.work(most=31) == [*abandoned, abandoned[0]]
    assert len(worker.jobs.held()) == 30


def test_the_sweep_finds_the_turns_of_a_killed_worker(abandoned, worker, queued, sweep_later):
    with patch("config.queueing.held_jobs.REPORT_LIFE_SECONDS", 1):
        worker.receive()
    time.sleep(1.1)  # Redis keeps its own time.

    sweep_later()

    assert turn_tasks(queued) == sorted(abandoned)


@pytest.mark.parametrize(
    ("each_minute", "ok"),
    [
        pytest.param(range(20, 260, 20), False, id="grows"),
        pytest.param([50, 90, 70, 130, 110, 170, 150, 210, 190, 250, 230], False, id="unevenly"),
        pytest.param([0, 25_000], False, id="full"),
        pytest.param(range(1, 13), True, id="short"),
        pytest.param([300] * 12, True, id="steady"),
        pytest.param([200, 400, 600], True, id="not for long"),
        pytest.param([0] * 6 + [*range(100, 700, 100)], True, id="lately empty"),
        pytest.param([5, 5, 5, 5, *range(900, 100, -100)], True, id="a burst is worked off"),
    ],
)
def test_health_fails_when_a_queue_grows_without_end(
    db, each_minute, ok, monkeypatch, time_machine
):
    in_broker = {"default": 0, "bots": 0}
    monkeypatch.setattr(lengths, "queue_lengths", lambda: in_broker)
    for in_broker["bots"] in each_minute:
        time_machine.shift(60)
        sweep.sweep()

    check = next(check for check in health.checks() if check.name == "broker")

    assert check.ok == ok
    assert check.detail.endswith("cannot keep up: bots") != ok


def test_tasks_that_a_worker_holds_count_as_waiting(abandoned, worker):
    before = lengths.current()["bots"]

    worker.receive()

    assert lengths.current()["bots"] == before + 30
