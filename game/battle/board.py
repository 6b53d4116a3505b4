"""The board as a frozen value: terrain, spawns and the zone."""

from typing import Literal, get_args

from msgspec import Struct

Terrain = Literal["open", "rough", "cover", "wall", "water", "high", "hazard"]
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)

# y * width + x. Searches over plain integers are many times faster than over pairs.
Cell = int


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

    def cell(self, x: int, y: int) -> Cell:
        return y * self.width + x

    def xy(self, cell: Cell) -> tuple[int, int]:
        return cell % self.width, cell // self.width

    def distance(self, a: Cell, b: Cell) -> int:
        width = self.width
        return abs(a % width - b % width) + abs(a // width - b // width)

    def neighbours(self, cell: Cell) -> list[Cell]:
        x, y = self.xy(cell)
        around = ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1))
        return [self.cell(x, y) for x, y in around if 0 <= x < self.width and 0 <= y < self.height]
