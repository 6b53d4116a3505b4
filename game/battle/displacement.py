"""Moving a mech against its will, as knockback and a pull do."""

from .agenda import Task
from .board import Cell
from .events import Heading, Obstacle
from .grid import Grid
from .impact import Impact
from .mech import Mech
from .state import State
from .systems.consequences import Break, Displace, HarmEveryPart, HarmPart


def heading_to(grid: Grid, start: Cell, end: Cell) -> Heading:
    """Along the row or the column, whichever the way runs more along, and the row on a diagonal."""
    across, down = grid.xs[end] - grid.xs[start], grid.ys[end] - grid.ys[start]
    if abs(across) >= abs(down):
        return (1, 0) if across > 0 else (-1, 0)
    return (0, 1) if down > 0 else (0, -1)


def drive(
    state: State, impact: Impact, cells: int, damage: int, towards: bool
) -> tuple[Displace, list[Task]]:
    """The target's move, towards the attacker or straight away, and what comes of it.

    It ends early at an obstacle or in a hazard.
    """
    grid, target = state.grid, state.by_id[impact.target]
    at, path = target.cell, [target.cell]
    heading = heading_to(grid, impact.origin, at)
    obstacle: Obstacle | None = None
    after: list[Task] = []
    while len(path) <= cells and not (obstacle or after):
        if towards:
            heading = heading_to(grid, at, impact.origin)
        across, down = heading
        cell = at + down * grid.width + across
        on_board = grid.contains(grid.xs[at] + across, grid.ys[at] + down)
        obstacle = _obstacle(state, impact, target, at, cell) if on_board else "edge"
        if not obstacle:
            at = cell
            path.append(cell)
            if state.ground.terrain[cell] == "hazard":
                ruleset = state.ruleset
                after.append(HarmEveryPart(target.id, ruleset.blast_dice, ruleset.hazard_die, "hazard"))
            continue
        if obstacle == "wall" and cell in state.ground.cracked:
            after.append(Break(cell, target.id))
        if damage:
            after.append(HarmPart(target.id, "mobility", damage, impact.die, "collision"))
            if obstacle == "mech" and (other := state.occupant(cell)):
                after.append(HarmPart(other.id, "mobility", damage, impact.die, "collision"))
    return Displace(target.id, tuple(path), heading, obstacle), after


def _obstacle(state: State, impact: Impact, target: Mech, leaving: Cell, cell: Cell) -> Obstacle | None:
    entering = impact.terrain(state, cell)
    if entering == "wall":
        return "wall"
    # A bot asks from cells that the attacker has yet to move to.
    if (other := state.occupant(cell)) and other.id != impact.attacker:
        return "mech"
    # The gait as built, so that the hit's own damage cannot make the preview wrong.
    gait = target.design.mobility.gait
    return None if state.ground.router.step_cost(gait, impact.terrain(state, leaving), entering) else "ground"
