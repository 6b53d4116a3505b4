"""Moving a mech against its will, as knockback and a pull do."""

from collections.abc import Callable

from .agenda import Task
from .board import Board, Cell
from .effect import Impact
from .events import Heading, Obstacle
from .state import State
from .systems.consequences import Break, Displace, HarmEveryPart, HarmPart


def heading_to(board: Board, start: Cell, end: Cell) -> Heading:
    """Along the row or the column, whichever the way runs more along, and the row on a diagonal."""
    (start_x, start_y), (x, y) = board.xy(start), board.xy(end)
    if abs(x - start_x) >= abs(y - start_y):
        return (1, 0) if x > start_x else (-1, 0)
    return (0, 1) if y > start_y else (0, -1)


def drive(
    state: State, impact: Impact, cells: int, damage: int, steer: Callable[[Cell], Heading]
) -> tuple[Displace, list[Task]]:
    """The target's move, and what comes of it. It ends early at an obstacle or in a hazard."""
    board, ruleset, path = state.board, state.ruleset, [state.by_id[impact.target].cell]
    heading, obstacle, after = steer(path[0]), None, list[Task]()
    while len(path) <= cells and not (obstacle or after):
        heading = steer(path[-1])
        x, y = board.xy(path[-1])
        x, y = x + heading[0], y + heading[1]
        obstacle = _obstacle(state, impact, path[-1], x, y)
        if not obstacle:
            path.append(board.cell(x, y))
            if state.terrain(path[-1]) == "hazard":
                after.append(HarmEveryPart(impact.target, ruleset.blast_dice, ruleset.hazard_die, "hazard"))
            continue
        if obstacle == "wall" and board.cell(x, y) in state.ground.cracked:
            after.append(Break(board.cell(x, y), impact.target))
        if damage:
            other = state.mech_at(board.cell(x, y)) if obstacle == "mech" else None
            for mech in (impact.target, other.id) if other else (impact.target,):
                after.append(HarmPart(mech, "mobility", damage, impact.die, "collision"))
    return Displace(impact.target, tuple(path), heading, obstacle), after


def _obstacle(state: State, impact: Impact, leaving: Cell, x: int, y: int) -> Obstacle | None:
    board = state.board
    if not (0 <= x < board.width and 0 <= y < board.height):
        return "edge"
    cell = board.cell(x, y)
    entering = impact.terrain(state, cell)
    if entering == "wall":
        return "wall"
    # A bot asks from cells that the attacker has yet to move to.
    if (other := state.mech_at(cell)) and other.id != impact.attacker:
        return "mech"
    # The gait as built, so that the hit's own damage cannot make the preview wrong.
    gait = state.by_id[impact.target].design.mobility.gait
    return None if state.ground.router.step_cost(gait, impact.terrain(state, leaving), entering) else "ground"
