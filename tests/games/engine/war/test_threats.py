"""What rivals can take before a seat's next turn."""

from random import Random

import pytest

from games.engine.war import combat, queries
from games.engine.war.pieces import UNITS
from games.engine.war.tactics import orders, threats
from tests.games.engine.war.positions import names, play, position, random_game

CORRIDOR = ["#" + "." * 9] * 9 + ["#" * 10]
HOME = "A1 A2:capital A3"


def facing(rival, gold=0, **options):
    return position(HOME, rival, gold=[0, gold], rows=CORRIDOR, **options)


def shaded(state):
    return sorted(names(state, threats.endangered(state, 0)))


def test_a_unit_threatens_only_what_it_is_strong_enough_for():
    assert shaded(facing("A4:peasant A5:capital")) == []
    assert shaded(facing("A4:militia A5:capital")) == ["A3"]


def test_a_unit_that_next_turns_income_pays_for_counts():
    assert shaded(facing("A4 A5:capital", gold=15)) == []
    assert shaded(facing("A4 A5:capital", gold=16)) == ["A3"]


def test_a_second_unit_reaches_the_capital_through_what_the_first_has_taken():
    assert threats.raid_on_capital(facing("A4:militia A5:capital", gold=18), 0) is None
    assert threats.raid_on_capital(facing("A4:militia A5:capital", gold=19), 0).seat == 1


def test_a_fallen_guard_lets_a_peasant_through():
    assert "A1" not in shaded(facing("A4:militia A5:militia A6:capital", gold=10))
    assert "A1" in shaded(facing("A4:militia A5:militia A6:capital", gold=11))


def test_an_army_that_will_disband_threatens_nothing():
    assert shaded(facing("A4:knight A5:knight A6:capital", gold=15)) == ["A2", "A3"]
    assert shaded(facing("A4:knight A5:knight A6:capital", gold=14)) == []


def test_a_turn_that_will_not_come_threatens_nothing():
    army = "A4:militia A5:militia A6:capital A7"
    assert threats.raid_on_capital(facing(army, 5, round_limit=2), 0)
    assert threats.raid_on_capital(facing(army, 5, dominance=20), 0) is None
    last = position(army, HOME, gold=[5, 0], rows=CORRIDOR, round_limit=2)._replace(seat=1)
    assert threats.endangered(last, 1) == {}
    assert threats.raid_on_capital(last._replace(round_limit=3), 1)
    assert threats.next_turn(last, 1) is None


def captures(state):
    """Every way to take a cell at once, as the actions for it."""
    name = state.hexes.name
    for unit in combat.unmoved_units(state):
        for target in combat.destinations(state, unit).captures:
            yield [f"move {name(unit)} {name(target)}"]
    for unit in UNITS:
        if unit.price <= state.realms[state.seat].gold:
            for target in orders.recruit_targets(state, unit):
                yield orders.expand(state, f"recruit {unit.name} {name(target)}")


@pytest.mark.parametrize("seed", range(4))
def test_every_threat_can_be_played_and_random_attacks_take_nothing_else(seed):
    rng = Random(seed)
    for state in list(random_game(seed))[30::12]:
        seat, name = state.seat, state.hexes.name
        found = threats.endangered(state, seat)
        turns = {turn.seat: turn for turn in threats.turns_before(state, seat)}
        for cell, raid in found.items():
            if (turn := turns[raid.seat]).phase == "acting":
                for source, target, bought in raid.captures:
                    purchase = [f"buy {bought.name} {name(source)}"] if bought else []
                    turn = play(turn, *purchase, f"move {name(source)} {name(target)}")
                assert turn.owner(cell) == raid.seat
        for turn in turns.values():
            while turn.phase == "acting" and (ways := list(captures(turn))):
                turn = play(turn, *rng.choice(ways))
            lost = set(queries.cells_of(state, seat)) - set(queries.cells_of(turn, seat))
            assert lost <= set(found)
