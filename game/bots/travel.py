"""How far it is to walk somewhere, ignoring mechs."""

from functools import lru_cache
from heapq import heappop, heappush

from dicemech.game.battle.board import Cell
from dicemech.game.battle.grid import Grid
from dicemech.game.battle.squad import Gait

# Walking round a hazard is worth a detour of about this many points.
_HAZARD_DETOUR = 2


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
            entering = board.terrain[cell]
            for beside in board.neighbours(cell):
                if beside not in self:
                    # A goal may be a mech standing where this gait cannot.
                    step = self._grid.step_cost(self._gait, board.terrain[beside], entering) or int(not cost)
                    if step:
                        heappush(frontier, (cost + step + _HAZARD_DETOUR * (entering == "hazard"), beside))
            if cell == wanted:
                return cost
        # Cut off: as near as the crow flies will have to do.
        crow = min(board.distance(wanted, goal) for goal in self._goals)
        self[wanted] = board.width + board.height + crow
        return self[wanted]


travel_costs = lru_cache(maxsize=1024)(TravelCosts)
