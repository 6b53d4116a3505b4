"""The board as a frozen value: terrain, spawns and the zone."""

from typing import Literal, get_args

from msgspec import Struct

from .numbers import Cell as Cell

Terrain = Literal["open", "rough", "cover", "wall", "water", "high", "hazard"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
TerrainChanges = tuple[tuple[Cell, Terrain], ...]  # by ascending cell


class Spawn(Struct, frozen=True, forbid_unknown_fields=True):
    side: int  # 1 to 4, as numbered in the map
    cells: tuple[Cell, ...]  # ascending


class Board(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    name: str
    width: int
    height: int
    terrain: tuple[Terrain, ...]  # by cell
    spawns: tuple[Spawn, ...]  # by ascending side
    zone: tuple[Cell, ...] = ()  # ascending
    cracked: tuple[Cell, ...] = ()  # the walls that can be broken, ascending

    def changed(self, changes: TerrainChanges) -> tuple[Terrain, ...]:
        terrain = list(self.terrain)
        for cell, kind in changes:
            terrain[cell] = kind
        return tuple(terrain)

    def cell(self, x: int, y: int) -> Cell:
        return y * self.width + x

    def xy(self, cell: Cell) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def distance(self, a: Cell, b: Cell) -> int:
        width = self.width
        return abs(a % width - b % width) + abs(a // width - b // width)

    def within(self, cell: Cell, distance: int) -> list[Cell]:
        """Ascending, and with the cell itself."""
        x, y = self.xy(cell)
        return [
            self.cell(column, row)
            for row in range(max(0, y - distance), min(self.height, y + distance + 1))
            for spread in [distance - abs(row - y)]
            for column in range(max(0, x - spread), min(self.width, x + spread + 1))
        ]

    def neighbours(self, cell: Cell) -> list[Cell]:
        width = self.width
        y, x = divmod(cell, width)
        around = (
            (cell - width, y),
            (cell - 1, x),
            (cell + 1, width - 1 - x),
            (cell + width, self.height - 1 - y),
        )
        return [beside for beside, room in around if room]
