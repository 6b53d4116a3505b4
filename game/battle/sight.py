"""Lines of sight, worked out on first use and shared by every battle with the same walls."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from .board import Board, Cell, Terrain, TerrainChanges

_SIGHTLINES_KEPT = 600


class Sightlines(dict[Cell, int]):
    """The distance from one cell to each other, negated where the view is blocked."""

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


def steps_along(across: int, down: int) -> Iterator[tuple[tuple[int, int], ...]]:
    """For ever, the offset of each cell that a line enters, or of the two that it passes between."""
    step_x, step_y = 1 if across > 0 else -1, 1 if down > 0 else -1
    across, down = abs(across), abs(down)
    x = y = 0
    lean = down - across
    while True:
        if lean < 0:
            x, lean = x + step_x, lean + 2 * down
        elif lean > 0:
            y, lean = y + step_y, lean - 2 * across
        else:
            yield (x + step_x, y), (x, y + step_y)
            x, y, lean = x + step_x, y + step_y, 2 * (down - across)
        yield ((x, y),)


@lru_cache(maxsize=32768)
def gaps_between(width: int, a: Cell, b: Cell) -> tuple[frozenset[Cell], ...]:
    """The line between two different cells is blocked if all of any one of these is."""
    (ay, ax), (by, bx) = divmod(a, width), divmod(b, width)
    gaps = (frozenset(a + y * width + x for x, y in step) for step in steps_along(bx - ax, by - ay))
    return tuple(iter(gaps.__next__, frozenset([b])))


class SmokyLines(Sightlines):
    """Smoke at either end or in between hides all but the next cell."""

    def __init__(self, clear: "Sight", smoke: frozenset[Cell], origin: Cell) -> None:
        self._board = clear.board
        self._origin = origin
        self._clear = clear.lines(origin)
        self._smoke = smoke

    def __missing__(self, cell: Cell) -> int:
        signed, smoke = self._clear[cell], self._smoke
        if signed > 1 and (
            cell in smoke
            or self._origin in smoke
            or any(map(smoke.issuperset, gaps_between(self._board.width, self._origin, cell)))
        ):
            signed = -signed
        self[cell] = signed
        return signed


class Sight:
    def __init__(self, board: Board, walls: TerrainChanges, smoke: frozenset[Cell]) -> None:
        """`walls` are the changes that have raised or removed one."""
        self.board = board
        make: Callable[[Cell], Sightlines]
        if smoke:
            make = partial(SmokyLines, sight_for(board, walls, frozenset()), smoke)
        else:
            make = partial(Sightlines, board, board.changed(walls))
        self.lines = lru_cache(maxsize=_SIGHTLINES_KEPT)(make)


sight_for: Callable[[Board, TerrainChanges, frozenset[Cell]], Sight] = lru_cache(maxsize=64)(Sight)
