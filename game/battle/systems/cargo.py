"""Picking cargo up, and dropping it."""

from .. import statuses
from ..board import Cell
from ..components import Cargo, Position
from ..context import ActionContext
from ..events import Dropped, PickedUp
from ..mech import Mech
from ..state import State

REACH = 1  # so that standing on it does not keep it from the enemy
BURDEN = 1  # movement points


def cargo_cell(state: State, name: str) -> Cell | None:
    """None while it is carried."""
    return next((at.cell for _, cargo, at in state.world.query(Cargo, Position) if cargo.name == name), None)


def pick_up(context: ActionContext, mech: Mech, name: str) -> None:
    """If it is within reach, and the mech carries nothing else."""
    state = context.state
    for entity, cargo, at in state.world.query(Cargo, Position):
        if (
            cargo.name == name
            and state.board.distance(mech.cell, at.cell) <= REACH
            and not mech.status.carrying
        ):
            context.despawn(entity)
            context.add(mech.id, statuses.Carrying(name))
            context.events.append(PickedUp(mech.id, name, at.cell))


def drop_cargo(context: ActionContext, mech: Mech) -> None:
    if name := mech.status.carrying:
        context.remove(mech.id, statuses.Carrying)
        context.spawn(Cargo(name), Position(mech.cell))
        context.events.append(Dropped(mech.id, name, mech.cell))
