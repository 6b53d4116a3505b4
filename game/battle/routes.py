"""What a step costs, and the best route to each cell in reach."""

from collections.abc import Sequence
from typing import Final, get_args

from mypy_extensions import mypyc_attr

from .board import TERRAINS, Cell, Terrain
from .grid import Grid
from .ruleset import Costs
from .squad import Gait

# How a part moves. Crawling is one step at a time on whatever the gait can enter.
Stride = tuple[Gait, int, bool]  # gait, movement points, crawling

# Searches go by each terrain's place in TERRAINS.
TERRAIN_NUMBERS: Final = {terrain: number for number, terrain in enumerate(TERRAINS)}
_TERRAIN_COUNT: Final = len(TERRAINS)
_WALL: Final = TERRAIN_NUMBERS["wall"]
_HAZARD: Final = TERRAIN_NUMBERS["hazard"]
# Three bits hold the turn taken at each of a route's first twenty steps.
_FIRST_TURN: Final = 57


@mypyc_attr(acyclic=True)
class Route:
    """The way to one cell."""

    def __init__(self, previous: "Route | None", cell: Cell, cost: int, hazards: int, turns: int) -> None:
        self._previous = previous
        self._steps: int = previous._steps + 1 if previous else 0
        self._turns = turns  # these sort as the paths would
        self.cell = cell
        self.cost = cost
        self.hazards = hazards  # how many checks it takes

    @property
    def path(self) -> tuple[Cell, ...]:
        """From the starting cell."""
        cells = []
        route: Route | None = self
        while route is not None:
            cells.append(route.cell)
            route = route._previous
        cells.reverse()
        return tuple(cells)

    def beats(self, other: "Route") -> bool:
        if self.hazards != other.hazards:
            return self.hazards < other.hazards
        return self.cost < other.cost if self.cost != other.cost else self._turns < other._turns


class Router:
    def __init__(self, legs: Costs, treads: Costs) -> None:
        self._tables: dict[Gait, list[int]] = {
            gait: [
                _step_cost(legs if gait == "legs" else treads, gait, leaving, entering)
                for leaving in TERRAINS
                for entering in TERRAINS
            ]
            for gait in get_args(Gait)
        }

    def step_cost(self, gait: Gait, leaving: Terrain, entering: Terrain) -> int:
        """Movement points for one step, or 0 if it cannot be taken."""
        return self._tables[gait][TERRAIN_NUMBERS[leaving] * _TERRAIN_COUNT + TERRAIN_NUMBERS[entering]]

    def routes(
        self, grid: Grid, terrain: list[int], start: Cell, stride: Stride, blocked: Sequence[Cell]
    ) -> dict[Cell, Route]:
        """The route with the fewest hazards, then the lowest cost, to each cell in reach, best first."""
        gait, points, crawling = stride
        costs, flying = self._tables[gait], gait == "wings"
        cheapest = [points + 1] * len(terrain)  # of the routes that have been followed into each cell
        for cell in blocked:
            cheapest[cell] = 0
        offered: list[Route | None] = [None] * len(terrain)
        routes: dict[Cell, Route] = {}
        queue, followed = [Route(None, start, 0, 0, 0)], 0
        while followed < len(queue):
            route = queue[followed]
            followed += 1
            cell, cost = route.cell, route.cost
            here = terrain[cell]
            if cheapest[cell] > points:
                if flying and here == _HAZARD:
                    routes[cell] = Route(route._previous, cell, cost, 1, 0)
                elif here != _WALL:
                    routes[cell] = route
            # A riskier way into a cell is still worth following if it is cheaper.
            elif cheapest[cell] <= cost:
                continue
            cheapest[cell] = cost
            if cost == points:
                continue
            turns, shift = route._turns, _FIRST_TURN - 3 * route._steps
            for beside in grid.neighbours(cell):
                turns += 1 << shift if shift >= 0 else 0
                there = terrain[beside]
                step = costs[here * _TERRAIN_COUNT + there]
                total = cost + (1 if crawling else step)
                if step and total < cheapest[beside]:
                    hazards = route.hazards + (1 if there == _HAZARD and not flying else 0)
                    new, old = Route(route, beside, total, hazards, turns), offered[beside]
                    if old is None or total < old.cost or new.beats(old):
                        offered[beside] = new
                        _insert(queue, new)
        return routes


def _step_cost(costs: Costs, gait: Gait, leaving: Terrain, entering: Terrain) -> int:
    if gait == "wings":
        return 1
    if entering == "wall":
        return 0
    return int(getattr(costs, "open" if leaving == entering == "high" else entering))


def _insert(queue: list[Route], route: Route) -> None:
    """It nearly always belongs at the end, which makes this quicker than a heap."""
    place = len(queue)
    while route.beats(queue[place - 1]):
        place -= 1
    queue.insert(place, route)
