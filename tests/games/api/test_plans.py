from games.services.matches import computer_turns
from tests.cast import act
from tests.games.api.caller import Caller, at

NONE = {"actions": [], "status": "draft", "reason": ""}


def test_a_plan_is_put_read_by_its_player_alone_and_deleted(duel, ada, bo, cy):
    path, planner = at(duel, "plan/"), Caller(bo)
    ready = {"actions": ["capital H5"], "status": "ready", "reason": ""}
    assert planner.put(path, {"actions": ["Capital h5"]}).json() == ready
    assert planner.get(path).json() == ready
    assert Caller(ada).get(path).json() == NONE
    assert Caller(cy).get(path).status_code == 403
    assert Caller(ada).put(path, {"actions": ["capital A1"]}).json()["code"] == "your_turn"
    assert [planner.delete(path).status_code for _ in range(2)] == [204, 204]
    assert planner.get(path).json() == NONE


def test_a_plan_that_was_not_played_says_why(duel, bo):
    Caller(bo).put(at(duel, "plan/"), {"actions": ["capital H5"]})
    computer_turns.take_turn(act(duel, "capital H5").slug)
    kept = Caller(bo).get(at(duel, "plan/")).json()
    assert (kept["actions"], kept["status"]) == (["capital H5"], "failed")
    assert "H5" in kept["reason"]
