"""The board as it is now: the map's terrain, with whatever entities have changed it."""

from functools import lru_cache

from .board import Board, Cell, TerrainChanges
from .routes import Route, Router, Stride
from .ruleset import Costs, Ruleset
from .sight import Sight
from .squad import Gait

_sight_for = lru_cache(maxsize=16)(Sight)
_router_for = lru_cache(maxsize=4)(Router)


class Ground:
    """Immutable. A cache is keyed by the piece of it that it depends on, such as `sight`."""

    def __init__(self, board: Board, legs: Costs, treads: Costs, changes: TerrainChanges) -> None:
        self.board = board
        self.changes = changes
        self.terrain = board.changed(changes)
        self.has_hazards = "hazard" in self.terrain
        walls = tuple([(cell, kind) for cell, kind in changes if "wall" in (kind, board.terrain[cell])])
        self.sight = _sight_for(board, walls)
        self.sightlines = self.sight.lines
        self.router = _router_for(board, legs, treads)
        self._by_gait: dict[Gait, TerrainChanges] = {}

    def sees(self, a: Cell, b: Cell) -> bool:
        return self.sightlines(a)[b] >= 0

    def routes(self, start: Cell, stride: Stride, blocked: tuple[Cell, ...] = ()) -> dict[Cell, Route]:
        """The result is shared: never change it."""
        gait, points, _ = stride
        if changes := self._obstacles(gait):
            # Only what could matter goes into the search, so that its answer can be used again.
            lines = self.sightlines(start)
            changes = tuple([each for each in changes if abs(lines[each[0]]) <= points])
        return self.router.routes(start, stride, blocked, changes)

    def _obstacles(self, gait: Gait) -> TerrainChanges:
        """The changes that make a difference to this gait."""
        if gait not in self._by_gait:
            mapped, alike = self.board.terrain, self.router.alike[gait]
            self._by_gait[gait] = tuple(
                each for each in self.changes if (mapped[each[0]], each[1]) not in alike
            )
        return self._by_gait[gait]


_shared = lru_cache(maxsize=16)(Ground)


def ground_for(board: Board, ruleset: Ruleset, changes: TerrainChanges = ()) -> Ground:
    return _shared(board, ruleset.legs, ruleset.treads, changes)
