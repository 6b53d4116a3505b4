"""Moving over terrain."""

from functools import lru_cache

from .. import statuses
from ..actions import Move, Refusal
from ..agenda import Task
from ..board import Cell
from ..context import ActionContext
from ..mech import Mech
from ..routes import Route, Stride
from ..squad import Slot
from ..state import State
from .cargo import BURDEN
from .consequences import HazardCheck
from .held_shots import ambush_on, held_against
from .tasks import FireHeldShot, MoveLeg


def stride(state: State, mech: Mech, slot: Slot, dash: bool = False) -> Stride:
    gait = mech.loadout.parts[slot].gait
    top = mech.parts_left.tops[slot]
    if not top:
        # Wrecked wings no longer fly.
        return "legs" if gait == "wings" else gait, state.ruleset.crawl, True
    points = mech.status.dash if dash else top // state.ruleset.faces_per_move
    return gait, max(points - BURDEN, 1) if mech.status.carrying else points, False


def routes(state: State, mech: Mech, slot: Slot, dash: bool = False) -> dict[Cell, Route]:
    """Where a mech could move with this part, and how, whether or not it is its turn. Never change it."""
    pace = stride(state, mech, slot, dash)
    # Offering, checking and making a move all ask the same question.
    last = state.last_routes
    if last is not None and last[0] == mech.id and last[1] == pace:
        return last[2]
    blocked = [] if pace[0] == "wings" else [enemy.cell for enemy in state.enemies_of[mech.side]]
    free = state.ground.routes(mech.cell, pace, blocked)
    for other in state.fighting:
        if other.cell in free:
            del free[other.cell]
    state.last_routes = mech.id, pace, free
    return free


def moving_slots(mech: Mech) -> list[Slot]:
    """Each working mobility part, or the main one to crawl with."""
    if len(mech.loadout.mobility) == 1:
        return ["mobility"]
    return [slot for slot in mech.loadout.mobility if mech.parts[slot].chain.top] or ["mobility"]


def offer(state: State, mech: Mech) -> list[Move]:
    moves = [] if mech.status.moved else _offer(state, mech, False)
    return moves + _offer(state, mech, True) if mech.status.dash else moves


def _offer(state: State, mech: Mech, dash: bool) -> list[Move]:
    moves: list[Move] = []
    for slot in moving_slots(mech):
        by_cell = _every_move(len(state.ground.terrain), slot, dash)
        for cell in routes(state, mech, slot, dash):
            moves.append(by_cell[cell])
    return moves


@lru_cache(maxsize=8)
def _every_move(cells: int, slot: Slot, dash: bool) -> list[Move]:
    return [Move(cell, slot, dash) for cell in range(cells)]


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
        context.remove(mech.id, statuses.Dash)
    context.add(mech.id, statuses.Dashed() if move.dash else statuses.Moved())

    path = route.path
    ambush = ambush_on(state, held, path) if (held := held_against(state, mech)) else None
    if not route.hazards and not ambush:
        MoveLeg(mech.id, move.slot, path).run(context)
        return
    tasks: list[Task] = []
    start, end = 0, len(path) - 1
    flying = stride(state, mech, move.slot)[0] == "wings"
    for stop in range(1, end + 1):
        here: list[Task] = []
        if ambush and ambush.step == stop:
            here.append(FireHeldShot(ambush.holder.id, ambush.slot, mech.id))
        if state.terrain(path[stop]) == "hazard" and (stop == end or not flying):
            here.append(HazardCheck(mech.id, move.slot))
        if here or stop == end:
            tasks += MoveLeg(mech.id, move.slot, path[start : stop + 1]), *here
            start = stop
    context.queue(*tasks)
