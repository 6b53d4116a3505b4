"""The dice as solids, for the moments when they are in the air. x is right, y is down, z faces the viewer."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from pygame import Vector3

_GOLDEN = (1 + math.sqrt(5)) / 2
_TOLERANCE = 1e-5


@dataclass(frozen=True)
class Facet:
    corners: tuple[Vector3, ...]
    normal: Vector3

    @property
    def centre(self) -> Vector3:
        return sum(self.corners, Vector3()) / len(self.corners)

    @property
    def up(self) -> Vector3:
        """The way its number stands: towards the first corner, or on a square towards an edge."""
        first, second = (corner - self.centre for corner in self.corners[:2])
        return first + second if abs(first.dot(second)) < _TOLERANCE else first

    def turned(self, degrees: float, axis: Vector3) -> "Facet":
        corners = tuple(corner.rotate(degrees, axis) for corner in self.corners)
        return Facet(corners, self.normal.rotate(degrees, axis))


@cache
def solid(sides: int) -> tuple[Facet, ...]:
    """A die within the unit sphere. Its first facet faces the viewer, upright."""
    vertices = _vertices(sides)
    radius = max(vertex.length() for vertex in vertices)
    facets = _hull([vertex / radius for vertex in vertices])
    front = Vector3(0, 0, 1)
    tilt = facets[0].normal.cross(front)
    if tilt.length() < _TOLERANCE:
        tilt = Vector3(1, 0, 0)
    degrees = facets[0].normal.angle_to(front)
    facets = [facet.turned(degrees, tilt) for facet in facets]
    twist = -90 - facets[0].up.xy.as_polar()[1]
    return tuple(facet.turned(twist, front) for facet in facets)


def _vertices(sides: int) -> list[Vector3]:
    cube = [Vector3(signs) for signs in product((1, -1), repeat=3)]
    match sides:
        case 4:
            return [corner for corner in cube if corner.x * corner.y * corner.z > 0]
        case 6:
            return cube
        case 8:
            return [Vector3(axis) * sign for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)) for sign in (1, -1)]
        case 10:
            # The one height of zigzag that makes each kite flat.
            zigzag = math.tan(math.pi / 10) ** 2
            belt = [Vector3(1, 0, zigzag * (-1) ** step).rotate_z(step * 36) for step in range(10)]
            return [Vector3(0, 0, 1), Vector3(0, 0, -1), *belt]
        case 12:
            return cube + _three_rectangles(1 / _GOLDEN, _GOLDEN)
        case _:
            return _three_rectangles(1, _GOLDEN)


def _three_rectangles(short: float, long: float) -> list[Vector3]:
    corners = product((short, -short), (long, -long))
    return [Vector3(vertex) for a, b in corners for vertex in ((0, a, b), (a, b, 0), (b, 0, a))]


def _hull(vertices: list[Vector3]) -> list[Facet]:
    """The planes through three vertices that have no vertex beyond them."""
    facets = {}
    for first, second, third in combinations(vertices, 3):
        normal = (second - first).cross(third - first).normalize()
        if normal.dot(first) < 0:
            normal = -normal
        heights = [normal.dot(vertex - first) for vertex in vertices]
        if max(heights) < _TOLERANCE:
            touching = tuple(index for index, height in enumerate(heights) if height > -_TOLERANCE)
            facets[touching] = _facet([vertices[index] for index in touching], normal)
    return list(facets.values())


def _facet(corners: list[Vector3], normal: Vector3) -> Facet:
    """Puts the corners in order round the edge."""
    centre = sum(corners, Vector3()) / len(corners)
    across = corners[0] - centre
    along = normal.cross(across)

    def bearing(corner: Vector3) -> float:
        return (math.atan2(along.dot(corner - centre), across.dot(corner - centre)) + _TOLERANCE) % math.tau

    return Facet(tuple(sorted(corners, key=bearing)), normal)
