"""Moving over terrain."""

from collections.abc import Mapping

from ..actions import Move, Refusal
from ..board import Cell
from ..context import ActionContext
from ..events import Moved
from ..grid import Route, Stride
from ..mech import Mech
from ..squad import Slot
from ..state import State
from .checks import make_check
from .harm import harm_whole_mech


def stride(state: State, mech: Mech, slot: Slot, dash: bool = False) -> Stride:
    gait = mech.loadout.parts[slot].gait
    top = mech.parts[slot].chain.top
    if not top:
        # Wrecked wings no longer fly.
        return "legs" if gait == "wings" else gait, state.ruleset.crawl, True
    return gait, mech.status.dash if dash else top // state.ruleset.faces_per_move, False


def routes(state: State, mech: Mech, slot: Slot, dash: bool = False) -> Mapping[Cell, Route]:
    """Where a mech could move with this part, and how, whether or not it is its turn."""
    pace = stride(state, mech, slot, dash)
    occupied = [other.position.cell for other in state.fighting]
    # Offering, checking and making a move all ask the same question.
    question = mech.id, pace, occupied
    if question != state.last_routes[0]:
        free = _routes_through(state, mech, pace).copy()
        for cell in occupied:
            free.pop(cell, None)
        state.last_routes = question, free
    return state.last_routes[1]


def _routes_through(state: State, mech: Mech, pace: Stride) -> dict[Cell, Route]:
    """Routes to every cell in reach, occupied ones included. The result is shared: never change it."""
    grid, start = state.grid, mech.position.cell
    gait, points, _ = pace
    # Only what could matter goes into the search, so that its answer can be used again.
    wrecks = state.turn.wrecks
    if wrecks:
        lines, terrain, changed = grid.sightlines(start), grid.board.terrain, grid.changed_by_wreck[gait]
        wrecks = tuple([cell for cell in wrecks if terrain[cell] in changed and abs(lines[cell]) <= points])
    unblocked = grid.routes(start, pace, (), wrecks)
    if gait == "wings":
        return unblocked
    # Nothing lies beyond a cell that takes every point, unless a hazard hides a cheaper way in.
    blocked = [
        cell
        for enemy in state.enemies[mech.side]
        if (cell := enemy.position.cell) in unblocked and (grid.has_hazards or unblocked[cell].cost < points)
    ]
    return grid.routes(start, pace, tuple(blocked), wrecks) if blocked else unblocked


def moving_slots(mech: Mech) -> list[Slot]:
    """Each working mobility part, or the main one to crawl with."""
    if len(mech.loadout.mobility) == 1:
        return ["mobility"]
    return [slot for slot in mech.loadout.mobility if mech.parts[slot].chain.top] or ["mobility"]


def offer(state: State, mech: Mech) -> list[Move]:
    status = mech.status
    moves = []
    if not status.moved:
        moves += [Move(cell, slot) for slot in moving_slots(mech) for cell in routes(state, mech, slot)]
    if status.dash:
        moves += [
            Move(cell, slot, True) for slot in moving_slots(mech) for cell in routes(state, mech, slot, True)
        ]
    return moves


def why_not(state: State, mech: Mech, move: Move) -> Refusal | None:
    if move.slot not in moving_slots(mech):
        return "part_wrecked" if move.slot in mech.loadout.mobility else "wrong_part"
    if move.dash and not mech.status.dash:
        return "no_dash"
    if mech.status.moved and not move.dash:
        return "already_moved"
    return None if move.cell in routes(state, mech, move.slot, move.dash) else "unreachable"


def move(context: ActionContext, mech: Mech, move: Move) -> None:
    state = context.state
    route = routes(state, mech, move.slot, move.dash)[move.cell]
    if move.dash:
        mech.status.dash, mech.status.dashed = 0, True
    else:
        mech.status.moved = True

    path = route.path
    end = len(path) - 1
    checks = []
    if route.hazards:
        flying = stride(state, mech, move.slot)[0] == "wings"
        checks = (
            [end] if flying else [step for step in range(1, end + 1) if state.terrain(path[step]) == "hazard"]
        )
    start = 0
    for stop in checks if end in checks else [*checks, end]:
        mech.position.cell = path[stop]
        context.events.append(Moved(mech.id, move.slot, path[start : stop + 1]))
        start = stop
        if stop in checks and not make_check(context, mech, move.slot, "hazard"):
            harm_whole_mech(context, mech, state.ruleset.hazard_die, "hazard")
            if mech.status.out:
                return
