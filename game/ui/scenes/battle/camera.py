"""Which part of the board is in view, and how large. Lengths are pixels unless they say otherwise."""

import pygame

from dicemech.game.battle.board import Board, Cell
from dicemech.game.ui.widgets.box import Point

# Cell sizes, in logical units.
SMALLEST_FIT = 28
OPENING_SIZE = 44
LARGEST = 150
ZOOM_STEP = 1.25
# Mechs stand taller than their cells, so the top row needs this many cells above it.
HEADROOM = 0.1


class Camera:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.view = pygame.Rect(0, 0, 0, 0)
        self._revealed: tuple[Cell, ...] = ()
        self._scale = 1.0
        self._zoom: float | None = None  # a cell's logical size, or None for the usual view
        self._centre = pygame.Vector2(board.width, board.height) / 2
        self.size = 1
        self.origin = (0, 0)

    def frame(self, view: pygame.Rect, scale: float) -> None:
        """Fill this part of the window."""
        if (view, scale) != (self.view, self._scale):
            self.view, self._scale = view.copy(), scale
            self._settle()
            self.reveal(*self._revealed)

    @property
    def shows_all(self) -> bool:
        return self.size <= self._fitting_size()

    def rect(self, cell: Cell) -> pygame.Rect:
        x, y = self.board.xy(cell)
        return pygame.Rect(self.origin[0] + x * self.size, self.origin[1] + y * self.size, *(self.size,) * 2)

    def board_rect(self) -> pygame.Rect:
        return pygame.Rect(self.origin, (self.board.width * self.size, self.board.height * self.size))

    def cell_at(self, point: Point) -> Cell | None:
        x, y = (int((at - start) // self.size) for at, start in zip(point, self.origin, strict=True))
        return self.board.cell(x, y) if 0 <= x < self.board.width and 0 <= y < self.board.height else None

    def pan(self, dx: float, dy: float) -> None:
        self._centre -= pygame.Vector2(dx, dy) / self.size
        self._settle()

    def zoom(self, steps: float, about: Point | None = None) -> None:
        """Whatever is at `about` stays there."""
        offset = pygame.Vector2(about or self.view.center) - self.view.center
        fixed = self._centre + offset / self.size
        wanted = max(self.size * ZOOM_STEP**steps, self.size + 1 if steps > 0 else 0)
        self._zoom = min(LARGEST, wanted / self._scale)
        if wanted <= self._fitting_size() >= SMALLEST_FIT * self._scale:
            self._zoom = None
        self._settle()
        self._centre = fixed - offset / self.size
        self._settle()

    def reset(self) -> None:
        self._zoom = None
        self._settle()

    def reveal(self, *cells: Cell) -> None:
        """Pan as little as it takes to show each cell with a margin. The last has the final say."""
        self._revealed = cells
        for cell in cells if self.view else ():
            wanted = self.rect(cell).inflate(2 * self.size, 2 * self.size)
            inside = wanted.clamp(self.view)
            self.pan(inside.x - wanted.x, inside.y - wanted.y)

    def _fitting_size(self) -> int:
        return max(1, int(min(self.view.w / self.board.width, self.view.h / (self.board.height + HEADROOM))))

    def _settle(self) -> None:
        fitting = self._fitting_size()
        if self._zoom is not None:
            self.size = max(fitting, round(self._zoom * self._scale))
        else:
            self.size = (
                fitting if fitting >= SMALLEST_FIT * self._scale else round(OPENING_SIZE * self._scale)
            )
        for axis, start, end in ((0, 0, self.board.width), (1, -HEADROOM, self.board.height)):
            half = min(self.view.size[axis] / self.size, end - start) / 2
            self._centre[axis] = max(start + half, min(end - half, self._centre[axis]))
        x, y = self.view.center - self._centre * self.size
        self.origin = (round(x), round(y))
