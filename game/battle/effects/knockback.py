"""Knockback: a hit drives the target straight back, and whatever stops it short does it harm."""

from typing import Annotated, ClassVar

from msgspec import Meta

from ..agenda import Task
from ..board import Board, Cell
from ..effect import Effect, Impact
from ..events import Heading, Obstacle
from ..state import State
from ..systems.consequences import Displace, HarmPart, HazardCheck


class Knockback(Effect, frozen=True):
    directional: ClassVar[bool] = True

    cells: Annotated[int, Meta(ge=1, le=20)] = 1
    damage: Annotated[int, Meta(ge=0, le=20)] = 1  # the weapon's dice, in a collision

    def preview(self, state: State, impact: Impact) -> list[Task]:
        path = [state.by_id[impact.target].cell]
        heading = _away(state.board, impact.origin, path[0])
        obstacle, after = None, list[Task]()
        while len(path) <= self.cells and not (obstacle or after):
            x, y = state.board.xy(path[-1])
            x, y = x + heading[0], y + heading[1]
            obstacle = _obstacle(state, impact, path[-1], x, y)
            if not obstacle:
                path.append(state.board.cell(x, y))
                if state.terrain(path[-1]) == "hazard":
                    after.append(HazardCheck(impact.target))
            elif self.damage:
                after.append(HarmPart(impact.target, "mobility", self.damage, impact.die, "collision"))
        return [Displace(impact.target, tuple(path), heading, obstacle), *after]


def _away(board: Board, origin: Cell, target: Cell) -> Heading:
    """Along the row or the column, whichever the blow runs more along, and the row on a diagonal."""
    (ox, oy), (x, y) = board.xy(origin), board.xy(target)
    if abs(x - ox) >= abs(y - oy):
        return (1, 0) if x > ox else (-1, 0)
    return (0, 1) if y > oy else (0, -1)


def _obstacle(state: State, impact: Impact, leaving: Cell, x: int, y: int) -> Obstacle | None:
    board = state.board
    if not (0 <= x < board.width and 0 <= y < board.height):
        return "edge"
    cell = board.cell(x, y)
    if state.terrain(cell) == "wall":
        return "wall"
    # A bot asks from cells that the attacker has yet to move to.
    if (other := state.mech_at(cell)) and other.id != impact.attacker:
        return "mech"
    # The gait as built, so that the hit's own damage cannot make the preview wrong.
    gait = state.by_id[impact.target].design.mobility.gait
    return (
        None if state.ground.router.step_cost(gait, state.terrain(leaving), state.terrain(cell)) else "ground"
    )
