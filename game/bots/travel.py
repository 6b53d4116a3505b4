"""How far it is to walk somewhere, ignoring mechs."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import Final

from dicemech.game.battle.board import Board, Cell, TerrainChanges
from dicemech.game.battle.grid import Grid, grid_for
from dicemech.game.battle.ground import Ground
from dicemech.game.battle.routes import Router
from dicemech.game.battle.squad import Gait

# Walking round a hazard is worth a detour of about this many points.
_HAZARD_DETOUR: Final = 2
# Over all the tables kept for one gait on one board.
_CELLS_KEPT: Final = 300_000
# From farther than this, the middle of a mech's block of cells is as good a goal as the mech.
_FAR: Final = 32
_BLOCK: Final = 16
_CELL_BITS: Final = 20  # the frontier holds a cost and a cell as one number


class _Walks:
    """For one gait on one ground."""

    def __init__(self, board: Board, router: Router, changes: TerrainChanges, gait: Gait) -> None:
        self.grid: Grid = grid_for(board.width, board.height)
        self.tables: dict[frozenset[Cell], TravelCosts] = {}
        self._terrain = board.changed(changes)
        self._router = router
        self._gait: Gait = gait

    def step(self, leaving: Cell, entering: Cell) -> int:
        """Its cost, or 0 for never."""
        terrain = self._terrain[entering]
        cost = self._router.step_cost(self._gait, self._terrain[leaving], terrain)
        return cost + _HAZARD_DETOUR if cost and terrain == "hazard" and self._gait != "wings" else cost


class TravelCosts:
    """Movement points from each cell to the nearest goal. The search spreads only as far as it is asked."""

    def __init__(self, walks: _Walks, goals: frozenset[Cell]) -> None:
        self._walks = walks
        self._goals = goals
        self._frontier = sorted(goals)
        self._known: dict[Cell, int] = {}

    def __getitem__(self, cell: Cell) -> int:
        cost = self._known.get(cell)
        return self._spread_to(cell) if cost is None else cost

    def _spread_to(self, wanted: Cell) -> int:
        walks, known, frontier = self._walks, self._known, self._frontier
        grid = walks.grid
        while frontier:
            nearest = heappop(frontier)
            cost, cell = nearest >> _CELL_BITS, nearest & (1 << _CELL_BITS) - 1
            if cell in known:
                continue
            known[cell] = cost
            for beside in grid.neighbours(cell):
                # A goal may be a mech standing where this gait cannot.
                if beside not in known and ((step := walks.step(beside, cell)) or not cost):
                    heappush(frontier, cost + (step or 1) << _CELL_BITS | beside)
            if cell == wanted:
                return cost
        # Cut off: as near as the crow flies will have to do.
        known[wanted] = grid.width + grid.height + min([grid.distance(wanted, goal) for goal in self._goals])
        return known[wanted]


_walks_for = lru_cache(maxsize=24)(_Walks)


@lru_cache(maxsize=32)
def _walks_on(ground: Ground, gait: Gait) -> _Walks:
    # A wreck, a fire or lost cover hardly changes a walk, and each would start every search again.
    mapped = ground.board.terrain
    changes = [
        (cell, kind)
        for cell, kind in ground.changes
        if kind not in ("cover", "hazard", "open") or mapped[cell] == "wall"
    ]
    return _walks_for(ground.board, ground.router, tuple(changes), gait)


def to_cells(ground: Ground, gait: Gait, cells: frozenset[Cell]) -> TravelCosts:
    walks = _walks_on(ground, gait)
    costs = walks.tables.get(cells)
    if costs is None:
        if len(walks.tables) > max(8, _CELLS_KEPT // len(ground.terrain)):
            walks.tables.clear()
        costs = walks.tables[cells] = TravelCosts(walks, cells)
    return costs


def to_mech(ground: Ground, gait: Gait, start: Cell, goal: Cell) -> TravelCosts:
    """On a large board, distant mechs share a goal, so that each step of theirs starts no new search."""
    grid = ground.grid
    if grid.distance(start, goal) > _FAR:
        x = min(grid.xs[goal] // _BLOCK * _BLOCK + _BLOCK // 2, grid.width - 1)
        y = min(grid.ys[goal] // _BLOCK * _BLOCK + _BLOCK // 2, grid.height - 1)
        goal = y * grid.width + x
    return to_cells(ground, gait, frozenset((goal,)))
