"""The board as it is now: the map's terrain, with whatever entities have changed it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from .board import Board, Cell, Terrain, TerrainChanges
from .grid import Grid, grid_for, steps_along
from .routes import TERRAIN_NUMBERS, Route, Router, Stride
from .ruleset import Costs, Ruleset
from .sight import Sight, Sightlines, sight_for

RUBBLE: Final[Terrain] = "rough"  # what a broken wall leaves

_router_for = lru_cache(maxsize=8)(Router)


class Ground:
    """Immutable. A cache is keyed by the piece of it that it depends on, such as `sight`."""

    def __init__(
        self, board: Board, legs: Costs, treads: Costs, changes: TerrainChanges, smoke: frozenset[Cell]
    ) -> None:
        self.board = board
        self.grid: Grid = grid_for(board.width, board.height)
        self.changes = changes
        self.smoke = smoke
        self.terrain = board.changed(changes)
        self.has_hazards = "hazard" in self.terrain
        # The walls that can still be broken.
        self.cracked = frozenset([cell for cell in board.cracked if self.terrain[cell] == "wall"])
        self._walls = tuple([(cell, kind) for cell, kind in changes if "wall" in (kind, board.terrain[cell])])
        self.sight: Sight = sight_for(board, self._walls, smoke)
        self.router: Router = _router_for(legs, treads)
        self._numbers = [TERRAIN_NUMBERS[kind] for kind in self.terrain]
        self._through_cracks: Sight | None = None

    @property
    def sight_through_cracks(self) -> Sight:
        if self._through_cracks is None:
            walls = dict(self._walls) | dict.fromkeys(self.cracked, RUBBLE)
            self._through_cracks = sight_for(self.board, tuple(sorted(walls.items())), self.smoke)
        return self._through_cracks

    def sightlines(self, origin: Cell) -> Sightlines:
        return self.sight.lines(origin)

    def sees(self, a: Cell, b: Cell) -> bool:
        return self.sight.lines(a)[b] >= 0

    def routes(self, start: Cell, stride: Stride, blocked: Sequence[Cell] = ()) -> dict[Cell, Route]:
        return self.router.routes(self.grid, self._numbers, start, stride, blocked)

    def beyond(self, origin: Cell, target: Cell, count: int) -> list[Cell]:
        """The next cells of the line from one to the other, as far as a wall or the edge."""
        grid = self.grid
        x, y = grid.xs[target], grid.ys[target]
        cells: list[Cell] = []
        for step in steps_along(x - grid.xs[origin], y - grid.ys[origin]):
            clear = -1
            for across, down in step:
                cell = target + down * grid.width + across
                if grid.contains(x + across, y + down) and self.terrain[cell] != "wall":
                    clear = cell
            if clear < 0 or len(cells) == count:
                break
            if len(step) == 1:
                cells.append(clear)
        return cells


_shared = lru_cache(maxsize=16)(Ground)


def ground_for(
    board: Board, ruleset: Ruleset, changes: TerrainChanges = (), smoke: frozenset[Cell] = frozenset()
) -> Ground:
    return _shared(board, ruleset.legs, ruleset.treads, changes, smoke)
