"""Lines of sight, worked out on first use and shared by every battle with the same walls."""

from functools import lru_cache, partial

from .board import Board, Cell, Terrain, TerrainChanges

_SIGHTLINES_KEPT = 600


class Sightlines(dict[Cell, int]):
    """The distance from one cell to each other, negated where a wall is in the way."""

    def __init__(self, board: Board, terrain: tuple[Terrain, ...], origin: Cell) -> None:
        self._board = board
        self._terrain = terrain
        self._origin = origin

    def __missing__(self, cell: Cell) -> int:
        distance = self._board.distance(self._origin, cell)
        self[cell] = signed = (
            distance if _clear(self._board, self._terrain, self._origin, cell) else -distance
        )
        return signed


def _clear(board: Board, terrain: tuple[Terrain, ...], a: Cell, b: Cell) -> bool:
    """Follow the line between two centres. It may graze a wall's corner, but not pass between two."""
    (ay, ax), (by, bx) = divmod(a, board.width), divmod(b, board.width)
    across, down = abs(bx - ax), abs(by - ay)
    step_x = 1 if bx > ax else -1
    step_y = board.width if by > ay else -board.width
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


class Sight:
    def __init__(self, board: Board, walls: TerrainChanges) -> None:
        """`walls` are the changes that have raised or removed one."""
        self.board = board
        self.lines = lru_cache(maxsize=_SIGHTLINES_KEPT)(partial(Sightlines, board, board.changed(walls)))
