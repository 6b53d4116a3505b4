"""The geometry of a board's cells, whatever lies in them."""

from collections.abc import Iterator
from functools import lru_cache

from .numbers import Cell


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.xs = list(range(width)) * height  # by cell
        self.ys = [y for y in range(height) for _ in range(width)]
        self._neighbours: list[tuple[Cell, ...] | None] = [None] * (width * height)

    def distance(self, a: Cell, b: Cell) -> int:
        xs, ys = self.xs, self.ys
        return abs(xs[a] - xs[b]) + abs(ys[a] - ys[b])

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def within(self, cell: Cell, distance: int) -> list[Cell]:
        """Ascending, and with the cell itself."""
        x, y, cells = self.xs[cell], self.ys[cell], []
        for row in range(max(0, y - distance), min(self.height, y + distance + 1)):
            spread = distance - abs(row - y)
            for column in range(max(0, x - spread), min(self.width, x + spread + 1)):
                cells.append(row * self.width + column)
        return cells

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """Ascending."""
        known = self._neighbours[cell]
        if known is None:
            known = tuple([beside for beside in self.within(cell, 1) if beside != cell])
            self._neighbours[cell] = known
        return known

    def gaps_between(self, a: Cell, b: Cell) -> list[frozenset[Cell]]:
        """The line between two different cells is blocked if all of any one of these is."""
        gaps: list[frozenset[Cell]] = []
        for step in steps_along(self.xs[b] - self.xs[a], self.ys[b] - self.ys[a]):
            gap = frozenset([a + y * self.width + x for x, y in step])
            if b in gap:
                break
            gaps.append(gap)
        return gaps


def steps_along(across: int, down: int) -> Iterator[tuple[tuple[int, int], ...]]:
    """For ever, the offset of each cell that a line enters, or of the two that it passes between."""
    step_x, step_y = 1 if across > 0 else -1, 1 if down > 0 else -1
    across, down = abs(across), abs(down)
    x = y = 0
    # Below zero the line next leaves through a side, above it through the top or bottom.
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


grid_for = lru_cache(maxsize=16)(Grid)
