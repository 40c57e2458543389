"""Threats to a seat, as words and as cells to shade."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.protocol import Scene
from games.boards.war import geometry
from games.engine.protocol import Json
from games.engine.war import combat
from games.engine.war.state import State
from games.engine.war.tactics import threats


def to_capital(scene: Scene[State]) -> str:
    raid = None if scene.seat is None else threats.raid_on_capital(scene.state, scene.seat)
    if raid is None:
        return ""
    return _("%(name)s can take your capital next turn.") % {"name": scene.names[raid.seat]}


def shading(scene: Scene[State]) -> Json:
    """All of the viewer's land that can be taken, as one SVG path."""
    state = scene.state
    found = {} if scene.seat is None else threats.endangered(state, scene.seat)
    say = _("Nothing of yours can be taken next turn.")
    if found:
        say = ngettext(
            "%(count)d cell of yours can be taken next turn.",
            "%(count)d cells of yours can be taken next turn.",
            len(found),
        ) % {"count": len(found)}
    if scene.seat is not None and state.realms[scene.seat].capital in found:
        say += " " + _("Your capital is in danger.")
    centres = (geometry.centre(*state.hexes.position(cell)) for cell in sorted(found))
    return {"say": say, "shade": geometry.hexagons(centres) if found else ""}


def of_unit(state: State, cell: int) -> tuple[list[int], str]:
    """What the unit on a cell can take when it next moves, and that in words."""
    owner = state.owner(cell)
    assert owner is not None
    moves_now = owner == state.seat and not state.has_moved(cell) and state.winners is None
    turn = state if moves_now else threats.next_turn(state, owner)
    if turn is None or turn.winners is not None:
        return [], _("It will not move again.")
    if turn.piece(cell) is None:
        return [], _("It cannot be paid, and will vanish before it moves.")
    cells = combat.destinations(turn, cell).captures
    if not cells:
        return [], _("It can take nothing.")
    told = ngettext("It can take %(count)d cell.", "It can take %(count)d cells.", len(cells))
    return cells, told % {"count": len(cells)}
