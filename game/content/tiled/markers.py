"""The cells that spawn, zone, cracked, region and prop objects cover."""

import math
from typing import TYPE_CHECKING

from dicemech.game.battle.board import Cell, Spawn, Terrain
from dicemech.game.content.fields import plain_text
from dicemech.game.content.tiled.document import Document
from dicemech.game.content.tiled.geometry import box_corners, in_polygon, turn
from dicemech.game.content.tiled.objects import MARKERS, NAMED_MARKERS
from dicemech.game.content.tiled.scenery import object_centre
from dicemech.game.errors import InputError
from dicemech.game.names import folded

if TYPE_CHECKING:
    from pytmx import TiledMap, TiledObject


def read_markers(
    tiled: "TiledMap", document: Document, terrain: tuple[Terrain, ...]
) -> tuple[tuple[Spawn, ...], tuple[Cell, ...], set[Cell]]:
    """The spawns, the zone, and the walls that are marked as cracked."""
    markers = [_Marker(item, tiled, document) for item in tiled.objects if item.type in MARKERS]
    zone: set[Cell] = set()
    cracked: set[Cell] = set()
    sides: dict[Cell, int] = {}
    for marker in markers:
        if marker.item.type == "zone":
            zone.update(y * tiled.width + x for x, y in marker.cells())
            continue
        if marker.item.type == "cracked":
            under = (y * tiled.width + x for x, y in marker.cells())
            walls = [cell for cell in under if terrain[cell] == "wall"]
            if not walls:
                document.warnings.append(
                    f"{marker.item.place}: it is over no wall, so nothing is cracked. Move it onto a wall."
                )
            cracked.update(walls)
            continue
        side = int(marker.item.properties["side"])
        for x, y in marker.cells():
            cell = y * tiled.width + x
            if terrain[cell] == "wall":
                raise marker.error(
                    f"side {side}'s spawn is on a wall at cell {document.cell_name(x, y)}. "
                    "Move the spawn or remove the wall."
                )
            if sides.setdefault(cell, side) != side:
                raise marker.error(
                    f"sides {sides[cell]} and {side} both spawn on cell {document.cell_name(x, y)}. "
                    "Move the spawns apart."
                )
    spawns = tuple(
        Spawn(side, tuple(sorted(cell for cell in sides if sides[cell] == side)))
        for side in sorted(set(sides.values()))
    )
    if len(spawns) < 2:
        found = f"only side {spawns[0].side} has a spawn" if spawns else "the map has no spawns"
        raise InputError(
            f"{document.place}: {found}, and a battle needs two sides or more. On an object layer, give each "
            "side a rectangle whose class (or type) is spawn, with a custom property side from 1 to 4."
        )
    return spawns, tuple(sorted(zone)), cracked


def read_named(tiled: "TiledMap", document: Document) -> dict[tuple[str, str], tuple[Cell, ...]]:
    """The cells of each region and prop, by its class and name. Objects of one name count as one."""
    found: dict[tuple[str, str], set[Cell]] = {}
    for item in tiled.objects:
        if item.type in NAMED_MARKERS:
            marker, name = _Marker(item, tiled, document), " ".join(plain_text(item.name or "").split())
            if not name:
                raise marker.error(f"the {item.type} has no name. Give it one for the scenario to use.")
            first = next(
                (key for key in found if key[0] == item.type and folded(key[1]) == folded(name)), None
            )
            cells = found.setdefault(first or (item.type, name), set())
            cells.update(y * tiled.width + x for x, y in marker.cells())
    return {key: tuple(sorted(cells)) for key, cells in found.items()}


class _Marker:
    def __init__(self, item: "TiledObject", tiled: "TiledMap", document: Document) -> None:
        self.item, self._tiled, self._document = item, tiled, document
        self._noun = "cracked area" if item.type == "cracked" else item.type
        self._is_point = item.shape in ("point", "tile") or not (item.width or item.height)
        self._corners = box_corners(item.width, item.height)
        if item.shape == "polygon":
            self._corners = [(x - item.x, y - item.y) for x, y in item.points]
        columns, rows = self._reach()
        self._columns = range(max(columns.start, 0), min(columns.stop, tiled.width))
        self._rows = range(max(rows.start, 0), min(rows.stop, tiled.height))
        self._overhangs = (columns, rows) != (self._columns, self._rows)

    def error(self, message: str) -> InputError:
        return InputError(f"{self.item.place}: {message}")

    def cells(self) -> list[tuple[int, int]]:
        item, tiled = self.item, self._tiled
        cells = [(x, y) for y in self._rows for x in self._columns if self._is_point or self._covers(x, y)]
        if not cells and self._overhangs:
            at = self._document.cell_name(int(item.x // tiled.tilewidth), int(item.y // tiled.tileheight))
            raise self.error(
                f"the {self._noun} at cell {at} is outside the {tiled.width} x {tiled.height} map. "
                "Move it onto the map."
            )
        if not cells:
            raise self.error(
                f"the {self._noun} covers the centre of no cell. Make it larger, or use a point."
            )
        if self._overhangs:
            self._document.warnings.append(
                f"{item.place}: part of the {self._noun} is outside the map, and only the rest counts."
            )
        return cells

    def _reach(self) -> tuple[range, range]:
        """The columns and rows that it may cover, on the map or off it."""
        item, width, height = self.item, self._tiled.tilewidth, self._tiled.tileheight
        if self._is_point:
            x, y = object_centre(item, self._tiled, self._document) if item.gid else (item.x, item.y)
            column, row = math.floor(round(x / width, 6)), math.floor(round(y / height, 6))
            return range(column, column + 1), range(row, row + 1)
        corners = [turn(corner, item.rotation) for corner in self._corners]
        return (
            _centres_between([(item.x + x) / width for x, _ in corners]),
            _centres_between([(item.y + y) / height for _, y in corners]),
        )

    def _covers(self, column: int, row: int) -> bool:
        item = self.item
        # A centre exactly on an edge belongs to the shape on its right or below it, so shapes that touch
        # share no cell. The nudge settles that, whatever rounding a rotation brings.
        x = (column + 0.5) * self._tiled.tilewidth - item.x + 1e-5
        y = (row + 0.5) * self._tiled.tileheight - item.y + 1e-6
        x, y = turn((x, y), -item.rotation)
        if item.shape == "polygon":
            return in_polygon(self._corners, x, y)
        if not (0 <= x < item.width and 0 <= y < item.height):
            return False
        half_width, half_height = item.width / 2, item.height / 2
        x, y = abs(x - half_width), abs(y - half_height)
        if item.shape == "ellipse":
            return math.hypot(2 * x / item.width, 2 * y / item.height) <= 1
        if item.shape == "capsule":
            radius = min(half_width, half_height)
            return bool(
                math.hypot(max(x - half_width + radius, 0), max(y - half_height + radius, 0)) <= radius
            )
        return True


def _centres_between(edges: list[float]) -> range:
    return range(math.ceil(round(min(edges) - 0.5, 6)), math.ceil(round(max(edges) - 0.5, 6)))
