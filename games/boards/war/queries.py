"""What the page's script asks: it knows no rules and no words.

An answer has `say`, and may have cells to mark and the `actions` that a tap on a cell then plays.
"""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from games.boards.protocol import Scene
from games.boards.war import panel, words
from games.boards.war.refusals import PIECE_NAMES
from games.engine.protocol import Json
from games.engine.war import combat, queries
from games.engine.war.state import State


def ask(scene: Scene[State], question: Mapping[str, str]) -> Json:
    state = scene.state
    cell, unit = (state.hexes.cell(question.get(key, "")) for key in ("cell", "unit"))
    if scene.can_act and "ware" in question:
        return _ware(state, question["ware"])
    if scene.can_act and "next" in question:
        return _next_unit(scene, cell or 0)
    if cell is None:
        return {"say": ""}
    if not scene.can_act:
        return _cell(scene, cell)
    if state.phase != "acting":
        return _site(scene, cell)
    if "look" in question:
        return {"say": words.cell(scene, cell)}
    if unit and _is_ready(state, unit) and cell in queries.destinations(state, unit).guarded:
        return _too_strong(scene, unit, cell)
    return _unit(scene, cell) if _is_ready(state, cell) else _cell(scene, cell)


def _names(state: State, cells: Iterable[int]) -> list[str]:
    return [state.hexes.name(cell) for cell in cells]


def _is_ready(state: State, cell: int) -> bool:
    piece = state.piece(cell)
    mine = state.owner(cell) == state.seat and not state.has_moved(cell)
    return mine and piece is not None and piece.is_unit


def _cell(scene: Scene[State], cell: int) -> Json:
    state, name = scene.state, scene.state.hexes.name(cell)
    answer: Json = {"selected": name, "say": words.cell(scene, cell)}
    if state.owner(cell) is not None:
        answer["guards"] = _names(state, queries.guards(state, cell))
    if scene.can_act and state.owner(cell) == state.seat and state.phase == "acting":
        if state.has_moved(cell):
            answer["say"] += " " + _("This unit has moved in this turn.")
        elif state.piece(cell) is None:
            wares = (offer.piece.name for offer in queries.shop(state) if not offer.obstacle)
            answer["purchases"] = {ware: f"buy {ware} {name}" for ware in wares}
            if answer["purchases"]:
                answer["say"] += " " + _("Choose something in the shop to put here.")
    return answer


def _unit(scene: Scene[State], cell: int) -> Json:
    state, name = scene.state, scene.state.hexes.name
    walks, captures, guarded = queries.destinations(state, cell)
    piece = state.piece(cell)
    assert piece is not None
    values = {"cell": name(cell), "piece": PIECE_NAMES[piece.name], "attack": piece.attack}
    if captures:
        say = _("%(cell)s: %(piece)s, attack %(attack)d. Choose a marked cell to take or go to.")
    elif walks:
        say = _("%(cell)s: %(piece)s, attack %(attack)d. It can take nothing, but it can move.")
    else:
        say = _("%(cell)s: %(piece)s, attack %(attack)d. It has nowhere to go.")
    return {
        "say": say % values,
        "selected": name(cell),
        "unit": name(cell),
        "walks": _names(state, walks),
        "captures": _names(state, captures),
        "guarded": {name(other): queries.defence(state, other) for other in guarded},
        "actions": {name(to): f"move {name(cell)} {name(to)}" for to in captures + walks},
    }


def _too_strong(scene: Scene[State], unit: int, cell: int) -> Json:
    state, defence = scene.state, queries.defence(scene.state, cell)
    needed = _("Taking it needs an attack of %(attack)d or more.") % {"attack": defence + 1}
    return _unit(scene, unit) | {
        "say": f"{words.cell(scene, cell)} {needed}",
        "guards": _names(state, queries.guards(state, cell)),
    }


def _next_unit(scene: Scene[State], after: int) -> Json:
    units = sorted(combat.unmoved_units(scene.state), key=lambda cell: cell <= after)
    found = next((cell for cell in units if combat.can_act(scene.state, cell)), None)
    return {"say": _("No unit is left to move.")} if found is None else _unit(scene, found)


def _ware(state: State, ware: str) -> Json:
    offer = next((offer for offer in queries.shop(state) if offer.piece.name == ware), None)
    if offer is None:
        return {"say": ""}
    figures = panel.figures(offer)
    if offer.obstacle:
        return {"say": f"{figures} {panel.obstacle(state, offer)}"}
    empty = _names(state, queries.empty_cells(state, state.seat))
    return {
        "say": figures + " " + _("Choose a marked cell for it."),
        "ware": ware,
        "walks": empty,
        "actions": {name: f"buy {ware} {name}" for name in empty},
    }


def _site(scene: Scene[State], cell: int) -> Json:
    state, name = scene.state, scene.state.hexes.name(cell)
    answer = _cell(scene, cell)
    if cell not in queries.capital_sites(state):
        sites = queries.capital_sites(state) if state.phase == "rebuilding" else []
        return answer | {"walks": _names(state, sites)}
    answer["confirm"] = {"label": _("Place the capital here"), "action": f"capital {name}"}
    if state.phase == "rebuilding":
        if state.piece(cell):
            answer["say"] += " " + _("The piece on it would be lost.")
        return answer
    say = words.site(state, cell)
    claim = _names(state, queries.claim(state, cell))
    return answer | {"say": say, "claim": claim, "warn": queries.is_hopeless(state, cell)}
