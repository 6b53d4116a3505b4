"""The board as it is now: the map's terrain, with whatever entities have changed it."""

from functools import cached_property, lru_cache

from .board import Board, Cell, Terrain, TerrainChanges
from .routes import Route, Router, Stride
from .ruleset import Costs, Ruleset
from .sight import Sight, sight_for
from .squad import Gait

RUBBLE: Terrain = "rough"  # what a broken wall leaves

_router_for = lru_cache(maxsize=4)(Router)


class Ground:
    """Immutable. A cache is keyed by the piece of it that it depends on, such as `sight`."""

    def __init__(
        self, board: Board, legs: Costs, treads: Costs, changes: TerrainChanges, smoke: frozenset[Cell]
    ) -> None:
        self.board = board
        self.changes = changes
        self.smoke = smoke
        self.terrain = board.changed(changes)
        self.has_hazards = "hazard" in self.terrain
        walls = tuple([(cell, kind) for cell, kind in changes if "wall" in (kind, board.terrain[cell])])
        self.sight = sight_for(board, walls, smoke)
        self._walls = walls
        self.sightlines = self.sight.lines
        self.router = _router_for(board, legs, treads)
        self._by_gait: dict[Gait, TerrainChanges] = {}

    @cached_property
    def cracked(self) -> frozenset[Cell]:
        """The walls that can still be broken."""
        return frozenset(cell for cell in self.board.cracked if self.terrain[cell] == "wall")

    @cached_property
    def sight_through_cracks(self) -> Sight:
        walls = dict(self._walls) | dict.fromkeys(self.cracked, RUBBLE)
        return sight_for(self.board, tuple(sorted(walls.items())), self.smoke)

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


def ground_for(
    board: Board, ruleset: Ruleset, changes: TerrainChanges = (), smoke: frozenset[Cell] = frozenset()
) -> Ground:
    return _shared(board, ruleset.legs, ruleset.treads, changes, smoke)
