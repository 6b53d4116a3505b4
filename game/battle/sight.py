"""Lines of sight, worked out on first use and shared by every battle with the same walls."""

from functools import lru_cache
from typing import Final

from .board import Board, Cell, TerrainChanges
from .grid import Grid, grid_for

_SIGHTLINES_KEPT: Final = 600
# Lists are quicker than a dict. Each holds a page of cells, so that a large board is not held whole.
_PAGE_BITS: Final = 6
_PAGE: Final = 1 << _PAGE_BITS


class Sightlines:
    """The distance from one cell to each other, negated where the view is blocked."""

    def __init__(self, grid: Grid, opaque: list[bool], origin: Cell, clear_air: "Sightlines | None") -> None:
        """What is opaque is walls, or else the smoke that is added to `clear_air`."""
        self._grid = grid
        self._opaque = opaque
        self._origin = origin
        self._clear_air = clear_air
        self._pages: list[list[int] | None] = [None] * (len(opaque) // _PAGE + 1)

    def __getitem__(self, cell: Cell) -> int:
        page = self._pages[cell >> _PAGE_BITS]
        if page is None:
            page = self._pages[cell >> _PAGE_BITS] = [0] * _PAGE
        signed = page[cell & _PAGE - 1]
        if not signed:
            signed = page[cell & _PAGE - 1] = self._follow(cell)
        return signed

    def _follow(self, cell: Cell) -> int:
        grid, opaque, origin = self._grid, self._opaque, self._origin
        if self._clear_air is None:
            distance = grid.distance(origin, cell)
            return distance if _clear(grid, opaque, origin, cell) else -distance
        # Smoke at either end or in between hides all but the next cell.
        signed = self._clear_air[cell]
        hidden = signed > 1 and (opaque[cell] or opaque[origin] or not _clear(grid, opaque, origin, cell))
        return -signed if hidden else signed


def _clear(grid: Grid, opaque: list[bool], a: Cell, b: Cell) -> bool:
    """Follow the line between two centres. It may graze a wall's corner, but not pass between two."""
    across, down = grid.xs[b] - grid.xs[a], grid.ys[b] - grid.ys[a]
    step_x, step_y = 1 if across > 0 else -1, grid.width if down > 0 else -grid.width
    across, down = abs(across), abs(down)
    lean = down - across  # as in `steps_along`
    cell = a
    while cell != b:
        if cell != a and opaque[cell]:
            return False
        if lean < 0:
            cell, lean = cell + step_x, lean + 2 * down
        elif lean > 0:
            cell, lean = cell + step_y, lean - 2 * across
        elif opaque[cell + step_x] and opaque[cell + step_y]:
            return False
        else:
            cell, lean = cell + step_x + step_y, 2 * (down - across)
    return True


class Sight:
    def __init__(self, board: Board, walls: TerrainChanges, smoke: frozenset[Cell]) -> None:
        """`walls` are the changes that have raised or removed one."""
        self._grid: Grid = grid_for(board.width, board.height)
        self._clear_air: Sight | None = sight_for(board, walls, frozenset()) if smoke else None
        self._opaque = [False] * len(board.terrain)
        for cell in smoke or [cell for cell, kind in enumerate(board.changed(walls)) if kind == "wall"]:
            self._opaque[cell] = True
        self._lines: dict[Cell, Sightlines] = {}

    def lines(self, origin: Cell) -> Sightlines:
        lines = self._lines.get(origin)
        if lines is None:
            if len(self._lines) == _SIGHTLINES_KEPT:
                self._lines.clear()
            clear_air = self._clear_air.lines(origin) if self._clear_air else None
            lines = self._lines[origin] = Sightlines(self._grid, self._opaque, origin, clear_air)
        return lines


sight_for = lru_cache(maxsize=64)(Sight)
