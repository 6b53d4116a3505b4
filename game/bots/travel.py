"""How far it is to walk somewhere, ignoring mechs."""

from functools import lru_cache
from heapq import heappop, heappush

from dicemech.game.battle.board import Cell
from dicemech.game.battle.grid import Grid
from dicemech.game.battle.squad import Gait

# Walking round a hazard is worth a detour of about this many points.
_HAZARD_DETOUR = 2


@lru_cache(maxsize=8192)
def _ways_in(grid: Grid, gait: Gait, cell: Cell) -> list[tuple[Cell, int]]:
    """What it costs to enter a cell from each neighbour, with 0 for never."""
    terrain = grid.board.terrain
    detour = _HAZARD_DETOUR if terrain[cell] == "hazard" and gait != "wings" else 0
    costs = [
        (beside, grid.step_cost(gait, terrain[beside], terrain[cell]))
        for beside in grid.board.neighbours(cell)
    ]
    return [(beside, cost and cost + detour) for beside, cost in costs]


class TravelCosts(dict[Cell, int]):
    """Movement points from each cell to the nearest goal. The search spreads only as far as it is asked."""

    def __init__(self, grid: Grid, gait: Gait, goals: tuple[Cell, ...]) -> None:
        self._grid = grid
        self._gait = gait
        self._goals = goals
        self._frontier = [(0, goal) for goal in sorted(goals)]

    def __missing__(self, wanted: Cell) -> int:
        board, frontier = self._grid.board, self._frontier
        while frontier:
            cost, cell = heappop(frontier)
            if cell in self:
                continue
            self[cell] = cost
            for beside, step in _ways_in(self._grid, self._gait, cell):
                # A goal may be a mech standing where this gait cannot.
                if beside not in self and (step or not cost):
                    heappush(frontier, (cost + (step or 1), beside))
            if cell == wanted:
                return cost
        # Cut off: as near as the crow flies will have to do.
        crow = min(board.distance(wanted, goal) for goal in self._goals)
        self[wanted] = board.width + board.height + crow
        return self[wanted]


travel_costs = lru_cache(maxsize=1024)(TravelCosts)
