"""Mechs that come onto the board during a scenario, and that leave it whole."""

from .. import statuses
from ..board import Cell
from ..components import BATTLE, Position, Round
from ..context import ActionContext
from ..events import Arrived, Escaped
from ..mech import Mech
from ..scenario import Place, Reinforcement
from ..state import State
from .condition import leave_fight


def reserves(state: State) -> list[tuple[Mech, Reinforcement]]:
    """Those that have yet to arrive."""
    setup = state.setup
    planned = setup.scenario.reinforcements if setup.scenario else ()
    first = 1 + sum(len(side.squad.mechs) for side in setup.sides)
    mechs = ((state.by_id[mech], each) for mech, each in enumerate(planned, first))
    return [(mech, each) for mech, each in mechs if mech.status.arrives]


def bring_due(context: ActionContext, round_number: int) -> None:
    for mech, planned in reserves(context.state):
        if planned.round <= round_number:
            _arrive(context, mech, planned.place)


def bring_early(context: ActionContext) -> None:
    """A team with nobody left on the board gets its next reinforcements at once."""
    state = context.state
    waiting = [(mech, each) for mech, each in reserves(state) if not state.allies_of[mech.side]]
    for mech, planned in waiting:
        if planned.round == min(each.round for other, each in waiting if other.team == mech.team):
            _arrive(context, mech, planned.place)
            if mech.side not in state.turn.order:
                context.add(BATTLE, Round(state.turn.round, (*state.turn.order, mech.side)))


def _arrive(context: ActionContext, mech: Mech, place: Place) -> None:
    cell = _free_cell(context.state, mech, place)
    if cell is not None:
        context.add(mech.id, Position(cell))
        context.remove(mech.id, statuses.Reserve)
        context.remove(mech.id, statuses.Out)
        context.events.append(Arrived(mech.id, cell))


def _free_cell(state: State, mech: Mech, place: Place) -> Cell | None:
    """The nearest to the middle of the place, and outside it only if it is full."""
    board, taken = state.board, {other.cell for other in state.fighting}
    middle, gait = place.cells[len(place.cells) // 2], mech.design.mobility.gait

    def is_free(cell: Cell) -> bool:
        terrain = state.terrain(cell)
        enterable = terrain not in ("wall", "hazard") and state.ground.router.step_cost(gait, "open", terrain)
        return bool(enterable) and cell not in taken

    free = list(filter(is_free, place.cells)) or filter(is_free, range(len(board.terrain)))
    return min(free, key=lambda cell: board.distance(middle, cell), default=None)


def escape(context: ActionContext, mech: Mech, place: Place) -> None:
    context.add(mech.id, statuses.Escaped())
    leave_fight(context, mech)
    context.events.append(Escaped(mech.id, mech.cell, place.name))
