"""What a battle starts from: the ruleset, the board and the sides."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SIDES

from .board import Board, Cell
from .ruleset import Ruleset
from .squad import Squad, Value


class Side(Value, frozen=True):
    name: str
    squad: Squad
    cells: tuple[Cell, ...] = ()  # where its mechs start, if a person has rearranged them


class Setup(Value, frozen=True):
    """Sides count from 0, and each takes the board's spawn in the same place."""

    ruleset: Ruleset
    board: Board
    sides: tuple[Side, ...]

    def starting_cells(self) -> list[tuple[Cell, ...]]:
        """Each side's cells, in the order of its mechs. Raises InputError if the sides do not fit."""
        board = self.board
        if not 2 <= len(self.sides) <= MAX_SIDES:
            raise InputError(f"a battle has 2 to {MAX_SIDES} sides, not {len(self.sides)}")
        if len(self.sides) > len(board.spawns):
            raise InputError(
                f"the map {board.name} has spawns for {len(board.spawns)} sides, and {len(self.sides)} "
                "are playing: choose another map, or add a spawn"
            )
        lineups = []
        for side, spawn, order in zip(self.sides, board.spawns, _spawn_orders(board), strict=False):
            count = len(side.squad.mechs)
            if not count:
                raise InputError(f"the squad {side.squad.name} has no mechs")
            if count > len(order):
                raise InputError(
                    f"spawn {spawn.side} of the map {board.name} has {len(order)} cells, too few for the "
                    f"{count} mechs of {side.squad.name}: enlarge the spawn, or field fewer mechs"
                )
            cells = side.cells or order[:count]
            if not count == len(cells) == len(set(cells) & set(order)):
                raise InputError(f"each mech of {side.name} must start on its own cell of spawn {spawn.side}")
            lineups.append(cells)
        return lineups


@lru_cache(maxsize=16)
def _spawn_orders(board: Board) -> list[tuple[Cell, ...]]:
    """Each spawn's cells, nearest the middle first.

    Where a symmetry of the board carries the first spawn onto another, that one is filled
    in the same pattern, so that a fair map stays fair.
    """

    def from_middle(cell: Cell) -> int:
        x, y = board.xy(cell)
        return (2 * x + 1 - board.width) ** 2 + (2 * y + 1 - board.height) ** 2

    orders = [tuple(sorted(spawn.cells, key=from_middle)) for spawn in board.spawns]
    for symmetry in _symmetries(board):
        image = tuple(symmetry(cell) for cell in orders[0])
        orders[1:] = [image if set(image) == set(order) else order for order in orders[1:]]
    return orders


def _symmetries(board: Board) -> Iterator[Callable[[Cell], Cell]]:
    """The mirrorings and rotations that leave the terrain as it is."""

    def carry(swap: bool, flip_x: bool, flip_y: bool) -> Callable[[Cell], Cell]:
        def image(cell: Cell) -> Cell:
            x, y = board.xy(cell)[:: -1 if swap else 1]
            return board.cell(board.width - 1 - x if flip_x else x, board.height - 1 - y if flip_y else y)

        return image

    for swap in (False, True) if board.width == board.height else (False,):
        for flip_x in (False, True):
            for flip_y in (False, True):
                image = carry(swap, flip_x, flip_y)
                if all(board.terrain[image(cell)] == kind for cell, kind in enumerate(board.terrain)):
                    yield image
