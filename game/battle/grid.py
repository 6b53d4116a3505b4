"""Sight and routes over a board, worked out on first use and shared by every battle on it."""

from functools import lru_cache, partial
from heapq import heappop, heappush
from typing import get_args

from msgspec import Struct

from .board import TERRAINS, Board, Cell, Terrain
from .ruleset import Costs, Ruleset
from .squad import Gait

# How a part moves. Crawling is one step at a time on whatever the gait can enter.
Stride = tuple[Gait, int, bool]  # gait, movement points, crawling

_ROUTES_KEPT = 4000
_EXITS_KEPT = 8000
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
    (ay, ax), (by, bx) = divmod(a, board.width), divmod(b, board.width)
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
        self.changed_by_wreck = {gait: self._changed_by_wreck(gait) for gait in get_args(Gait)}
        self.sightlines = lru_cache(maxsize=_SIGHTLINES_KEPT)(partial(Sightlines, board))
        self.routes = lru_cache(maxsize=_ROUTES_KEPT)(self._search)
        self._exits = lru_cache(maxsize=_EXITS_KEPT)(self._find_exits)

    def sees(self, a: Cell, b: Cell) -> bool:
        return self.sightlines(a)[b] >= 0

    def step_cost(self, gait: Gait, leaving: Terrain, entering: Terrain) -> int:
        """Movement points for one step, or 0 if it cannot be taken."""
        if gait == "wings":
            return 1
        if entering == "wall":
            return 0
        return int(getattr(self._costs[gait], "open" if leaving == entering == "high" else entering))

    def _changed_by_wreck(self, gait: Gait) -> frozenset[Terrain]:
        """The terrains on which a wreck's cover could change a route."""
        costs = {
            terrain: (self.step_cost(gait, "open", terrain), self.step_cost(gait, terrain, "high"))
            for terrain in TERRAINS
        }
        return frozenset(t for t in TERRAINS if t == "hazard" or costs[t] != costs["cover"])

    def _find_exits(
        self, cell: Cell, gait: Gait, crawling: bool, wrecks: tuple[Cell, ...]
    ) -> list[tuple[Cell, int, bool]]:
        """Each step that can be taken from a cell: where to, its cost, and whether it takes a check."""
        terrain = self.board.terrain
        here = "cover" if cell in wrecks else terrain[cell]
        exits = []
        for beside in self.board.neighbours(cell):
            there = "cover" if beside in wrecks else terrain[beside]
            if cost := self.step_cost(gait, here, there):
                exits.append((beside, 1 if crawling else cost, there == "hazard" and gait != "wings"))
        return exits

    def _search(
        self, start: Cell, stride: Stride, blocked: tuple[Cell, ...], wrecks: tuple[Cell, ...]
    ) -> dict[Cell, Route]:
        """The route with the fewest hazards, then the lowest cost, to each cell in reach."""
        gait, points, crawling = stride
        terrain, exits = self.board.terrain, self._exits
        changed = {cell for wreck in wrecks for cell in (wreck, *self.board.neighbours(wreck))}
        routes: dict[Cell, Route] = {}
        cheapest = dict.fromkeys(blocked, 0)
        frontier: list[tuple[int, int, tuple[Cell, ...]]] = [(0, 0, (start,))]
        while frontier:
            hazards, cost, path = heappop(frontier)
            cell = path[-1]
            if cell not in cheapest:
                if terrain[cell] != "wall":
                    lands_badly = gait == "wings" and terrain[cell] == "hazard" and cell not in wrecks
                    routes[cell] = Route(path, cost, hazards + lands_badly)
            # A riskier way into a cell is still worth following if it is cheaper.
            elif cheapest[cell] <= cost:
                continue
            cheapest[cell] = cost
            if cost < points:
                for beside, step, risky in exits(cell, gait, crawling, wrecks if cell in changed else ()):
                    total = cost + step
                    if total <= points and (beside not in cheapest or total < cheapest[beside]):
                        heappush(frontier, (hazards + risky, total, (*path, beside)))
        return routes


_shared_grid = lru_cache(maxsize=4)(Grid)


def grid_for(board: Board, ruleset: Ruleset) -> Grid:
    return _shared_grid(board, ruleset.legs, ruleset.treads)
