"""Layout by cutting rectangles."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(slots=True)
class Box:
    """A rectangle in logical units. Only the `cut_` methods change it: they return the piece cut off."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> "Box":
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def copy(self) -> "Box":
        return Box(self.x, self.y, self.w, self.h)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        """Smaller on every side, or larger for a negative amount."""
        dy = dx if dy is None else dy
        return self.centred(max(0, self.w - 2 * dx), max(0, self.h - 2 * dy))

    def centred(self, w: float | None = None, h: float | None = None) -> "Box":
        """A box of another width or height with the same centre."""
        w, h = self.w if w is None else w, self.h if h is None else h
        return Box(self.x + (self.w - w) / 2, self.y + (self.h - h) / 2, w, h)

    def kept_in(self, bounds: "Box") -> "Box":
        """Moved as little as it takes to lie inside `bounds`."""
        x = max(bounds.x, min(self.x, bounds.right - self.w))
        y = max(bounds.y, min(self.y, bounds.bottom - self.h))
        return Box(x, y, self.w, self.h)

    def cut_left(self, w: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, min(w, self.w), self.h)
        taken = min(w + gap, self.w)
        self.x += taken
        self.w -= taken
        return piece

    def cut_right(self, w: float, gap: float = 0) -> "Box":
        w = min(w, self.w)
        piece = Box(self.right - w, self.y, w, self.h)
        self.w = max(0, self.w - w - gap)
        return piece

    def cut_top(self, h: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, self.w, min(h, self.h))
        taken = min(h + gap, self.h)
        self.y += taken
        self.h -= taken
        return piece

    def cut_bottom(self, h: float, gap: float = 0) -> "Box":
        h = min(h, self.h)
        piece = Box(self.x, self.bottom - h, self.w, h)
        self.h = max(0, self.h - h - gap)
        return piece

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        stride = (self.w + gap) / max(1, count)
        return [Box(self.x + index * stride, self.y, max(0, stride - gap), self.h) for index in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        stride = (self.h + gap) / max(1, count)
        return [Box(self.x, self.y + index * stride, self.w, max(0, stride - gap)) for index in range(count)]

    def cut_grid(self, count: int, across: int, h: float, gap: float = 0) -> list["Box"]:
        """`count` cells, each `h` tall, cut from the top in rows of `across`."""
        cells: list[Box] = []
        while len(cells) < count:
            cells += self.cut_top(h, gap).columns(across, gap)
        return cells[:count]
