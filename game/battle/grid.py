"""Sight and routes over a board, worked out on first use and shared by every battle on it."""

from functools import lru_cache
from heapq import heappop, heappush

from msgspec import Struct

from .board import Board, Cell, Terrain
from .ruleset import Costs, Ruleset
from .squad import Gait

# How a part moves. Crawling is one step at a time on whatever the gait can enter.
Stride = tuple[Gait, int, bool]  # gait, movement points, crawling

_ROUTES_KEPT = 4000
_SIGHTLINES_KEPT = 600


class Route(Struct, frozen=True, gc=False):
    path: tuple[Cell, ...]  # from the starting cell
    cost: int
    hazards: int  # how many checks it takes


class Sightlines(dict[Cell, int]):
    """The distance from one cell to each other, negated where a wall is in the way."""

    def __init__(self, board: Board, origin: Cell) -> None:
        self._board = board
        self._origin = origin

    def __missing__(self, cell: Cell) -> int:
        distance = self._board.distance(self._origin, cell)
        self[cell] = signed = distance if _clear(self._board, self._origin, cell) else -distance
        return signed


def _clear(board: Board, a: Cell, b: Cell) -> bool:
    """Follow the line between two centres. It may graze a wall's corner, but not pass between two."""
    (ax, ay), (bx, by) = board.xy(a), board.xy(b)
    across, down = abs(bx - ax), abs(by - ay)
    step_x = 1 if bx > ax else -1
    step_y = board.width if by > ay else -board.width
    terrain = board.terrain
    # Below zero the line next leaves through a side, above it through the top or bottom.
    lean = down - across
    cell = a
    while cell != b:
        if cell != a and terrain[cell] == "wall":
            return False
        if lean < 0:
            cell, lean = cell + step_x, lean + 2 * down
        elif lean > 0:
            cell, lean = cell + step_y, lean - 2 * across
        elif terrain[cell + step_x] == terrain[cell + step_y] == "wall":
            return False
        else:
            cell, lean = cell + step_x + step_y, 2 * (down - across)
    return True


class Grid:
    def __init__(self, board: Board, legs: Costs, treads: Costs) -> None:
        self.board = board
        self.zone = frozenset(board.zone)
        self.has_hazards = "hazard" in board.terrain
        self._costs = {"legs": legs, "treads": treads}
        self._sightlines: dict[Cell, Sightlines] = {}
        self._neighbours = lru_cache(maxsize=None)(board.neighbours)
        self.routes = lru_cache(maxsize=_ROUTES_KEPT)(self._search)

    def sightlines(self, origin: Cell) -> Sightlines:
        lines = self._sightlines.get(origin)
        if lines is None:
            if len(self._sightlines) >= _SIGHTLINES_KEPT:
                self._sightlines.clear()
            lines = self._sightlines[origin] = Sightlines(self.board, origin)
        return lines

    def sees(self, a: Cell, b: Cell) -> bool:
        return self.sightlines(a)[b] >= 0

    def step_cost(self, gait: Gait, leaving: Terrain, entering: Terrain) -> int:
        """Movement points for one step, or 0 if it cannot be taken."""
        if gait == "wings":
            return 1
        if entering == "wall":
            return 0
        return int(getattr(self._costs[gait], "open" if leaving == entering == "high" else entering))

    def _search(
        self, start: Cell, stride: Stride, blocked: tuple[Cell, ...], wrecks: tuple[Cell, ...]
    ) -> dict[Cell, Route]:
        """The route with the fewest hazards, then the lowest cost, to each cell in reach."""
        gait, points, crawling = stride
        flying = gait == "wings"
        terrain = self.board.terrain
        routes: dict[Cell, Route] = {}
        cheapest: dict[Cell, int] = {}
        frontier: list[tuple[int, int, tuple[Cell, ...]]] = [(0, 0, (start,))]
        while frontier:
            hazards, cost, path = heappop(frontier)
            cell = path[-1]
            # A riskier way into a cell is still worth following if it is cheaper.
            if cheapest.get(cell, points + 1) <= cost:
                continue
            cheapest[cell] = cost
            here = "cover" if cell in wrecks else terrain[cell]
            if cell not in routes and here != "wall":
                routes[cell] = Route(path, cost, int(here == "hazard") if flying else hazards)
            if cost == points:
                continue
            for beside in self._neighbours(cell):
                if beside in blocked or cheapest.get(beside, points + 1) <= cost:
                    continue
                there = "cover" if beside in wrecks else terrain[beside]
                step = self.step_cost(gait, here, there)
                if crawling:
                    step = min(step, 1)
                if step and cost + step <= points:
                    risky = there == "hazard" and not flying
                    heappush(frontier, (hazards + risky, cost + step, (*path, beside)))
        return routes


_shared_grid = lru_cache(maxsize=4)(Grid)


def grid_for(board: Board, ruleset: Ruleset) -> Grid:
    return _shared_grid(board, ruleset.legs, ruleset.treads)
