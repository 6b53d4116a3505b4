"""Points and shapes in a map's pixels, with y growing downwards."""

import math

Point = tuple[float, float]


def box_corners(width: float, height: float) -> list[Point]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def turn(point: Point, degrees: float) -> Point:
    """Clockwise on the screen, about (0, 0)."""
    if not degrees:
        return point
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return point[0] * cosine - point[1] * sine, point[0] * sine + point[1] * cosine


def in_polygon(corners: list[Point], x: float, y: float) -> bool:
    """A ray from inside a polygon crosses its edges an odd number of times."""
    inside = False
    for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            inside = not inside
    return inside
