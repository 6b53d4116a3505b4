"""Choose the tiles that draw a piece of ground, so that shores, cliffs and roads join up.

Every shipped tileset has the same layout, `TILES`, so one choice serves all the settings.
"""

import math
from collections.abc import Container, Sequence
from hashlib import blake2s
from typing import NamedTuple

from dicemech.game.battle.board import TERRAINS, Terrain

SETTINGS = ("valley", "canyon", "foundry")
TILE_SIZE = 128
SHEET_COLUMNS = 16
LAYERS = ("ground", "roads", "terrain", "details", "shadows")  # bottom to top

# A feature is what a cell shows: a terrain, or one of four more ways to draw one.
FEATURES: dict[str, Terrain] = {
    **{terrain: terrain for terrain in TERRAINS},
    "road": "open",
    "bridge": "open",
    "screen": "cover",
    "building": "wall",
}
Plan = Sequence[Sequence[str]]  # rows of features

# A shape has a bit for each neighbour that a tile joins, in the order of Tiled's Wang ids.
N, NE, E, SE, S, SW, W, NW = (1 << bit for bit in range(8))
_STEPS = {N: (0, -1), NE: (1, -1), E: (1, 0), SE: (1, 1), S: (0, 1), SW: (-1, 1), W: (-1, 0), NW: (-1, -1)}
CORNERS = {NE: N | E, SE: S | E, SW: S | W, NW: N | W}

JOINED = ("wall", "high", "water", "hazard", "rough", "road")
_SPANNED = ("water", "hazard")  # what a bridge can cross

# The tiles that are drawn one by one, and how many there are of each.
VARIANTS = {
    "open": 8,
    "patch": 15,
    "cover": 2,
    "screen": 3,
    "building": 4,
    "bridge": 8,
    "shadow": 2,
    "steps": 1,
    "wall front": 4,
    "wall detail": 4,
    "open detail": 8,
    "high detail": 3,
    "water detail": 4,
    "hazard detail": 3,
    "rough detail": 4,
}
_OPEN_DETAIL_RARITY = 4  # one open cell in this many is decorated
_PATCH_RARITY = 3  # one corner in this many lies in a patch of differently coloured ground


class Tile(NamedTuple):
    kind: str  # a key of JOINED or VARIANTS
    form: int = 0  # a joined tile's shape, or any other's variant


def _without_loose_corners(shape: int) -> int:
    """A corner neighbour changes the picture only when both sides next to it are joined too."""
    for corner, sides in CORNERS.items():
        if shape & sides != sides:
            shape &= ~corner
    return shape


def _sheet_order() -> tuple[Tile, ...]:
    # The seven terrains come first, so that they can be typed into a map as 1 to 7.
    tiles = [Tile(terrain) for terrain in TERRAINS]
    tiles += [Tile(kind, variant) for kind, count in VARIANTS.items() for variant in range(count)]
    tiles += [Tile(kind, _without_loose_corners(shape)) for kind in JOINED for shape in range(256)]
    return tuple(dict.fromkeys(tiles))


TILES = _sheet_order()
_IDS = {tile: tile_id for tile_id, tile in enumerate(TILES)}
SHEET_SIZE = (SHEET_COLUMNS * TILE_SIZE, math.ceil(len(TILES) / SHEET_COLUMNS) * TILE_SIZE)


def tile_position(tile_id: int) -> tuple[int, int]:
    """The left and top of a tile on its sheet, in pixels."""
    row, column = divmod(tile_id, SHEET_COLUMNS)
    return column * TILE_SIZE, row * TILE_SIZE


def autotile(plan: Plan, only: Container[int] | None = None) -> dict[str, list[int | None]]:
    """Each of `LAYERS` as indexes into `TILES`, row after row, with None where it is empty.

    `only` leaves all but those cells empty.
    """
    layers: dict[str, list[int | None]] = {name: [] for name in LAYERS}
    for y, row in enumerate(plan):
        for x in range(len(row)):
            stack: tuple[Tile | None, ...] = (None,) * len(LAYERS)
            if only is None or y * len(row) + x in only:
                spot = _Spot(plan, x, y)
                stack = (spot.ground(), spot.road(), spot.terrain(), spot.detail(), spot.shadow())
            for name, tile in zip(LAYERS, stack, strict=True):
                layers[name].append(None if tile is None else _IDS[tile])
    return layers


def _noise(purpose: str, x: int, y: int) -> int:
    """Fixed by position, so that editing one cell leaves the rest of the picture alone."""
    return int.from_bytes(blake2s(f"{purpose} {x} {y}".encode(), digest_size=4).digest())


class _Spot:
    """One cell of a plan, and the tile that it needs on each layer."""

    def __init__(self, plan: Plan, x: int, y: int) -> None:
        self.plan, self.x, self.y = plan, x, y
        self.feature = plan[y][x]

    def ground(self) -> Tile:
        """A patch's variant has a bit for each corner that it covers, less one."""
        corners = [(self.x + dx, self.y + dy) for dy in (0, 1) for dx in (0, 1)]
        covered = sum(
            (_noise("patch", x, y) % _PATCH_RARITY == 0) << bit for bit, (x, y) in enumerate(corners)
        )
        return Tile("patch", covered - 1) if covered else self.variant("open")

    def road(self) -> Tile | None:
        return self.joined("road") if self.feature in ("road", "bridge") else None

    def terrain(self) -> Tile | None:
        if self.feature in ("open", "road"):
            return None
        if self.feature == "bridge":
            ends = [self.past_bridge(direction) for direction in (N, E, S, W)]
            return self.joined("hazard" if "hazard" in ends else "water")
        return self.joined(self.feature) if self.feature in JOINED else self.variant(self.feature)

    def detail(self) -> Tile | None:
        feature = self.feature
        if feature == "bridge":
            return self.bridge()
        if feature == "wall" and self.beside(S) != "wall":
            return self.variant("wall front")
        if feature == "high" and self.beside(S) in ("open", "road"):
            return Tile("steps")
        if feature == "open" and _noise("bare", self.x, self.y) % _OPEN_DETAIL_RARITY:
            return None
        kind = f"{feature} detail"
        return self.variant(kind) if kind in VARIANTS else None

    def shadow(self) -> Tile | None:
        if self.feature == "wall" or self.beside(W) != "wall":
            return None
        return Tile("shadow", int(self.beside(NW) == "wall"))

    def bridge(self) -> Tile:
        """Variants 0-3 run across and 4-7 run down; 1 and 2 are added for a rail on either side."""
        runs_down = self.past_bridge(W) in _SPANNED or self.past_bridge(E) in _SPANNED
        first, second = (W, E) if runs_down else (N, S)
        rails = (self.beside(first) != "bridge") + 2 * (self.beside(second) != "bridge")
        return Tile("bridge", 4 * runs_down + rails)

    def past_bridge(self, direction: int) -> str:
        reach = range(1, max(len(self.plan), len(self.plan[0])))
        along = (self.beside(direction, distance) for distance in reach)
        return next((feature for feature in along if feature != "bridge"), "bridge")

    def joined(self, kind: str) -> Tile:
        kin = (kind, "bridge") if kind == "road" or kind in _SPANNED else (kind,)
        shape = sum(direction for direction in _STEPS if self.beside(direction) in kin)
        return Tile(kind, _without_loose_corners(shape))

    def variant(self, kind: str) -> Tile:
        return Tile(kind, _noise(kind, self.x, self.y) % VARIANTS[kind])

    def beside(self, direction: int, distance: int = 1) -> str:
        """Whatever touches the edge of the map carries on beyond it."""
        dx, dy = _STEPS[direction]
        row = self.plan[min(max(self.y + dy * distance, 0), len(self.plan) - 1)]
        return row[min(max(self.x + dx * distance, 0), len(row) - 1)]
