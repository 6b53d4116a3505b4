"""Routes over a board, worked out on first use and shared by every battle on it."""

from functools import lru_cache
from heapq import heappop, heappush
from typing import get_args

from msgspec import Struct

from .board import TERRAINS, Board, Cell, Terrain, TerrainChanges
from .ruleset import Costs
from .squad import Gait

# How a part moves. Crawling is one step at a time on whatever the gait can enter.
Stride = tuple[Gait, int, bool]  # gait, movement points, crawling

_ROUTES_KEPT = 4000
_EXITS_KEPT = 8000


class Route(Struct, frozen=True, gc=False):
    path: tuple[Cell, ...]  # from the starting cell
    cost: int
    hazards: int  # how many checks it takes


class Router:
    """It is told of changes to the ground with each question, so one serves a board for good."""

    def __init__(self, board: Board, legs: Costs, treads: Costs) -> None:
        self.board = board
        self._costs = {"legs": legs, "treads": treads}
        self.alike = {gait: self._alike(gait) for gait in get_args(Gait)}
        self.routes = lru_cache(maxsize=_ROUTES_KEPT)(self._search)
        self._exits = lru_cache(maxsize=_EXITS_KEPT)(self._find_exits)

    def step_cost(self, gait: Gait, leaving: Terrain, entering: Terrain) -> int:
        """Movement points for one step, or 0 if it cannot be taken."""
        if gait == "wings":
            return 1
        if entering == "wall":
            return 0
        return int(getattr(self._costs[gait], "open" if leaving == entering == "high" else entering))

    def _alike(self, gait: Gait) -> frozenset[tuple[Terrain, Terrain]]:
        """The pairs of terrains that make no difference to a route."""
        costs = {
            terrain: (self.step_cost(gait, "open", terrain), self.step_cost(gait, terrain, "high"))
            for terrain in TERRAINS
            if terrain not in ("hazard", "wall")
        }
        return frozenset((one, other) for one in costs for other in costs if costs[one] == costs[other])

    def _find_exits(
        self, cell: Cell, gait: Gait, crawling: bool, changes: TerrainChanges
    ) -> list[tuple[Cell, int, bool]]:
        """Each step that can be taken from a cell: where to, its cost, and whether it takes a check."""
        terrain, changed = self.board.terrain, dict(changes)
        here = changed.get(cell, terrain[cell])
        exits = []
        for beside in self.board.neighbours(cell):
            there = changed.get(beside, terrain[beside])
            if cost := self.step_cost(gait, here, there):
                exits.append((beside, 1 if crawling else cost, there == "hazard" and gait != "wings"))
        return exits

    def _search(
        self, start: Cell, stride: Stride, blocked: tuple[Cell, ...], changes: TerrainChanges
    ) -> dict[Cell, Route]:
        """The route with the fewest hazards, then the lowest cost, to each cell in reach."""
        gait, points, crawling = stride
        terrain, exits = self.board.terrain, self._exits
        changed = dict(changes)
        near = {cell for each in changed for cell in (each, *self.board.neighbours(each))}
        routes: dict[Cell, Route] = {}
        cheapest = dict.fromkeys(blocked, 0)
        frontier: list[tuple[int, int, tuple[Cell, ...]]] = [(0, 0, (start,))]
        while frontier:
            hazards, cost, path = heappop(frontier)
            cell = path[-1]
            if cell not in cheapest:
                here = changed.get(cell, terrain[cell])
                if here != "wall":
                    routes[cell] = Route(path, cost, hazards + (gait == "wings" and here == "hazard"))
            # A riskier way into a cell is still worth following if it is cheaper.
            elif cheapest[cell] <= cost:
                continue
            cheapest[cell] = cost
            if cost < points:
                for beside, step, risky in exits(cell, gait, crawling, changes if cell in near else ()):
                    total = cost + step
                    if total <= points and (beside not in cheapest or total < cheapest[beside]):
                        heappush(frontier, (hazards + risky, total, (*path, beside)))
        return routes
