"""When a realm is so far behind that playing on only costs everyone's time."""

from games.bots.war.targets import army_price
from games.engine.war.pieces import FARM
from games.engine.war.state import State

_FEWEST_CELLS = 40
"""A smaller rival is still within reach of one lucky raid."""
_TIMES_THE_LAND = 6
_TIMES_THE_WEALTH = 6
_TURNS_OF_INCOME = 5


def is_hopeless(state: State, seat: int) -> bool:
    """Whether one rival has many times the seat's land, and many times its wealth as well."""
    if state.winners is not None or seat in state.out:
        return False
    land = max(_FEWEST_CELLS, _TIMES_THE_LAND * state.realms[seat].cells)
    return any(
        state.realms[rival].cells >= land
        and _wealth(state, rival) >= _TIMES_THE_WEALTH * _wealth(state, seat)
        for rival in state.playing
    )


def _wealth(state: State, seat: int) -> int:
    realm = state.realms[seat]
    earnings = realm.cells + FARM.coins * realm.farms
    return realm.gold + army_price(state, seat) + _TURNS_OF_INCOME * earnings
