"""The board as a frozen value: terrain, spawns and the zone."""

from operator import index
from typing import Literal, get_args

from msgspec import Struct

from .grid import grid_for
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
        return grid_for(self.width, self.height).within(cell, distance)

    def neighbours(self, cell: Cell) -> list[Cell]:
        return list(grid_for(self.width, self.height).neighbours(index(cell)))
