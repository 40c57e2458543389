"""What is changed inside the gate is saved, however it was changed."""

import pytest

from games.services.matches import gate
from tests.cast import fresh


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("proposals", lambda proposals: proposals.update(pause=[0])),
        ("deals", lambda deals: deals[0].update(reason="changed")),
        ("deals", lambda deals: deals.append(deals[0] | {"from": 99})),
        ("options", lambda options: options.update(length=5)),
    ],
)
def test_json_that_is_changed_in_place_is_saved(race, field, change):
    before = fresh(race)

    with gate.changing(race) as locked:
        change(getattr(locked.match, field))

    after = fresh(race)
    assert getattr(after, field) == getattr(locked.match, field) != getattr(before, field)
    assert after.revision == before.revision + 1


def test_json_values_that_python_calls_equal_are_told_apart(race):
    for value in (1, True):
        with gate.changing(race) as locked:
            locked.match.proposals["pause"] = [value]

    assert fresh(race).proposals["pause"][0] is True


def test_what_json_cannot_hold_raises_and_nothing_is_saved(race):
    def change():
        with gate.changing(race) as locked:
            locked.match.title = "Changed"
            locked.match.options["length"] = {4}

    with pytest.raises(TypeError, match="JSON"):
        change()

    assert fresh(race).title == ""


def test_a_match_that_was_only_read_is_not_written(race):
    before = fresh(race).revision

    with gate.changing(race) as locked:
        locked.match.deals = list(locked.match.deals)

    assert fresh(race).revision == before
