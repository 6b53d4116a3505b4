"""Held shots on the board: the cells that they watch, and what a route would walk into."""

from collections.abc import Iterable, Mapping

from dicemech.game.battle.board import Cell
from dicemech.game.battle.forecast import forecast
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.routes import Route
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems import held_shots
from dicemech.game.narration import Names, percent
from dicemech.game.ui import palette

from .marks import Area, Badge, Line, Marks, Stamp
from .notes import Note

ICON = "held_shot"


def watched_cells(state: State, held: Iterable[tuple[Mech, Slot]]) -> frozenset[Cell]:
    return frozenset(
        cell
        for holder, slot in held
        for cell in state.board.within(holder.cell, holder.loadout.parts[slot].band[1])
        if state.terrain(cell) != "wall" and held_shots.watches(state, holder, slot, cell)
    )


def watch_marks(state: State, mech: Mech, routes: Mapping[Cell, Route]) -> Marks:
    """An outline of all that its enemies watch, and a sign wherever the way there would draw a shot."""
    held = held_shots.held_against(state, mech)
    if not (held and routes):
        return Marks()
    signs = [
        Stamp(cell, ICON, palette.DANGER)
        for cell, route in routes.items()
        if held_shots.ambush_on(state, held, route.path)
    ]
    return Marks([Area(watched_cells(state, held), palette.DANGER, "faint")], stamps=signs)


def mark_ambush(marks: Marks, state: State, names: Names, mech: Mech, route: Route) -> list[Note]:
    """Add where the route would be fired on, if it would. Returns the warning, with the odds."""
    ambush = held_shots.ambush_on(state, held_shots.held_against(state, mech), route.path)
    if not ambush:
        return []
    holder, cell = ambush.holder, route.path[ambush.step]
    plan, aim = held_shots.plan_held_shot(state, holder, ambush.slot, mech)
    odds = forecast(state, plan, aim)
    hit = percent(odds.chances.hit)
    words = (
        f"{names.owned(holder.id, ambush.slot)} fires on the way: {hit} to hit your "
        f"{names.part(mech.id, aim)} for {plan.damage_dice()}d{plan.chain.top}"
    )
    words += f", {percent(wreck)} to wreck it." if (wreck := odds.wrecks(aim)) else "."
    marks.lines.append(Line((holder.cell, cell), palette.DANGER, "shot"))
    marks.badges.append(Badge(cell, hit, palette.DANGER, ICON))
    return [Note(ICON, words, palette.lighten(palette.DANGER, 0.3))]
