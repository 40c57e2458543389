"""A planned turn is played whole or not at all, and its player hears of it only in that case."""

import json

import pytest

from games import errors
from games.models import Notice, Plan
from games.selectors import export
from games.services import moderation
from games.services.matches import agreements, computer_turns, play
from games.services.plans import editing
from games.services.players.account_deletion import delete_account
from tests.cast import WAR, act, fresh, log_of, notified, open_match, start_match

SPREAD = ["buy peasant G4", "move G4 G3", "end"]


@pytest.fixture
def war(duel):
    """ada is to move, and there is one free cell, E5, between her land and bo's."""
    return act(act(duel, "capital C5"), "capital G5")


def plan(match, user, actions=SPREAD):
    return editing.set_plan(match=match, user=user, actions=actions)


def after_worker(match):
    computer_turns.take_turn(match.slug)
    return fresh(match)


def calls(match):
    return notified(match, Notice.Kind.TURN)


def test_a_planned_turn_answers_the_opponent_at_once_with_no_notice_for_the_planner(
    war, bo, run_queued, django_capture_on_commit_callbacks
):
    plan(war, bo, ["Buy  Peasant g4", "move g4 g3", "END"])
    before = calls(war)
    with django_capture_on_commit_callbacks(execute=True):
        act(war, "end")
    run_queued()
    assert log_of(war)[2:] == ["end", *SPREAD]
    assert calls(war) == [*before, "ada"]
    assert set(war.log.values_list("source", flat=True)) == {"player"}
    assert not Plan.objects.exists()
    assert after_worker(act(war, "end")).to_move == 1


def test_a_plan_that_is_no_longer_legal_plays_nothing_and_its_player_is_called(war, bo):
    actions = ["buy peasant F5", "move F5 E5", "end"]
    plan(war, bo, actions)
    before = calls(war)
    match = after_worker(act(war, "buy peasant D5", "move D5 E5", "end"))
    assert (match.length, match.to_move, match.automatic) == (5, 1, "")
    assert match.deadline is not None
    assert calls(war) == [*before, "bo"]
    kept = Plan.objects.get()
    assert (kept.status, kept.actions) == ("failed", actions)
    assert kept.failure.startswith("Action 2, “move F5 E5”: ")
    act(war, "end")
    assert not Plan.objects.exists()


def test_a_loss_stops_a_plan_that_is_still_legal(ada, bo):
    rich = start_match(ada, bo, game=WAR)
    for turn in ["capital C5"], ["capital F5"], *[["end"]] * 4:
        act(rich, *turn)
    plan(rich, bo, ["end"])
    match = after_worker(act(rich, "buy militia D5", "move D5 E5", "end"))
    assert match.to_move == 1
    assert Plan.objects.get().failure == "You have lost 1 cell since you made the plan (E5)."


def test_two_planners_in_a_row_answer_one_move(ada, bo, cy):
    match = start_match(ada, bo, cy, game=WAR)
    plan(match, bo, ["capital H2"])
    plan(match, cy, ["capital H8"])
    act(match, "capital C5")
    after_worker(match)
    assert after_worker(match).to_move == 0
    assert log_of(match) == ["capital C5", "capital H2", "capital H8"]
    assert calls(match) == ["ada", "ada"]


def test_the_sweep_plays_a_plan_whose_task_was_lost(war, bo, wait):
    plan(war, bo)
    act(war, "end")
    wait(seconds=11)
    assert log_of(war)[3:] == SPREAD


@pytest.mark.parametrize("change", [editing.discard, editing.take_back])
def test_a_plan_withdrawn_while_the_worker_reads_it_is_not_played(war, bo, change, monkeypatch):
    plan(war, bo)
    act(war, "end")
    real = computer_turns._play

    def late(*arguments):
        change(match=war, user=bo)
        return real(*arguments)

    monkeypatch.setattr(computer_turns, "_play", late)
    match = after_worker(war)
    assert (match.length, match.automatic, calls(war)[-1]) == (3, "", "bo")


@pytest.mark.parametrize(
    ("actions", "refusal", "words"),
    [
        ([], errors.Invalid, "No action"),
        (["dance", "end"], errors.Invalid, "Action 1"),
        (["buy peasant G4"], errors.Illegal, "end of the turn"),
        (["buy peasant A1", "end"], errors.Illegal, "Action 1"),
        (["end", "end"], errors.Illegal, "The turn has ended"),
        (["forfeit 0"], errors.Illegal, "Only the site"),
        (["end"] * 2001, errors.TooLarge, "2000"),
    ],
)
def test_a_refused_plan_leaves_the_earlier_one(war, bo, actions, refusal, words):
    plan(war, bo)
    with pytest.raises(refusal, match=words):
        plan(war, bo, actions)
    assert Plan.objects.get().actions == SPREAD


def test_where_no_turn_can_be_planned(war, race, ada, bo, cy):
    for match, user, refusal in [
        (war, ada, errors.YourTurn),
        (war, cy, errors.NotSeated),
        (race, bo, errors.NotAllowed),
        (open_match(ada, WAR, hot_seat=True), ada, errors.NotAllowed),
        (open_match(ada, WAR), ada, errors.NotPlaying),
    ]:
        with pytest.raises(refusal):
            plan(match, user, ["end"])


def test_planning_changes_nothing_that_others_can_see(war, bo):
    plan(war, bo)
    editing.discard(match=war, user=bo)
    assert (fresh(war).revision, fresh(war).version) == (war.revision, war.version)


def test_a_plan_does_not_decline_an_offer_that_its_player_never_saw(war, ada, bo):
    plan(war, bo)
    agreements.agree(match=war, user=ada, topic="draw")
    assert "draw" in after_worker(act(war, "end")).proposals


def test_a_plan_is_not_played_after_a_rewind_or_for_the_seats_next_holder(war, bo, cy, boss):
    act(act(war, "end"), "end")
    plan(war, bo, ["end"])
    match = moderation.rewind(match=war, to=3, admin=boss, reason="A mistake")
    assert (match.to_move, match.automatic) == (1, "")
    act(war, "end")
    plan(war, bo, ["end"])
    moderation.give_seat(match=war, seat=1, user=cy, admin=boss, reason="A swap")
    assert act(war, "end").automatic == ""


def test_a_plan_is_exported_and_goes_with_its_account_or_match(ada, bo, cy):
    match = start_match(ada, bo, cy, game=WAR)
    plan(match, bo, ["capital H2"])
    plan(match, cy, ["capital H8"])
    [exported] = json.loads("".join(export.as_json(bo)))["plans"]
    assert exported["orders"] == [["capital H2"]]
    delete_account(user=bo)
    assert Plan.objects.get().user == cy
    play.resign(match=match, user=ada)
    assert not Plan.objects.exists()
