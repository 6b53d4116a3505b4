"""Scoring the zone."""

from ..components import Allegiance, Position, Status
from ..context import ActionContext
from ..events import ZoneCounted
from ..state import State


def zone_counts(state: State) -> list[int]:
    """How many mechs each side has in the zone."""
    counts = [0] * len(state.setup.sides)
    for _, (allegiance, position, status) in state.query(Allegiance, Position, Status):
        if position.cell in state.grid.zone and not status.out:
            counts[allegiance.side] += 1
    return counts


def score(context: ActionContext) -> None:
    state = context.state
    if not state.grid.zone:
        return
    counts = zone_counts(state)
    most = max(counts)
    scorer = counts.index(most) if counts.count(most) == 1 else None
    state.turn.points = tuple(points + (side == scorer) for side, points in enumerate(state.turn.points))
    context.events.append(ZoneCounted(tuple(counts), scorer, state.turn.points))
