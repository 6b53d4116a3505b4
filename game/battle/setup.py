"""What a battle starts from: the ruleset, the board and the sides."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_SIDES
from dicemech.rules import Chain

from .board import Board, Cell
from .numbers import Amount
from .ruleset import Ruleset
from .scenario import Scenario
from .squad import Design, Slot, Squad, Value
from .tagged import AnyObjective


class StartingDamage(Value, frozen=True):
    mech: Amount  # its place in the squad, from 0
    slot: Slot
    chain: Chain  # the dice that are left


class Side(Value, frozen=True):
    name: str
    squad: Squad
    cells: tuple[Cell, ...] = ()  # where its mechs start, if a person has rearranged them
    team: str = ""  # sides that name the same team are allies
    damage: tuple[StartingDamage, ...] = ()

    def starting_chains(self) -> list[dict[Slot, Chain]]:
        """For each mech in order. Raises InputError for damage that it could not have."""
        mechs = [{slot: part.chain for slot, part in design.parts.items()} for design in self.squad.mechs]
        for damage in self.damage:
            if not 0 <= damage.mech < len(mechs) or damage.slot not in mechs[damage.mech]:
                raise InputError(f"{self.name} has no mech {damage.mech + 1} with a {damage.slot} to damage")
            design = self.squad.mechs[damage.mech]
            whole = design.parts[damage.slot].chain
            if whole.lost_from(damage.chain):
                raise InputError(
                    f"the {damage.slot} of {design.name} is {whole}, so {damage.chain} cannot be left"
                )
            if damage.slot == "core" and not damage.chain:
                raise InputError(f"{design.name} cannot start with a wrecked core")
            mechs[damage.mech][damage.slot] = damage.chain
        return mechs


class Setup(Value, frozen=True, dict=True):
    """Sides count from 0, and each takes the board's spawn in the same place."""

    ruleset: Ruleset
    board: Board
    sides: tuple[Side, ...]
    scenario: Scenario | None = None

    @property
    def objectives(self) -> tuple[AnyObjective, ...]:
        return (self.scenario or self.ruleset).objectives

    @cached_property
    def teams(self) -> tuple[int, ...]:
        """Each side's team, which goes by the number of its first side."""
        names = [side.team for side in self.sides]
        return tuple(names.index(name) if name else number for number, name in enumerate(names))

    @cached_property
    def fielded(self) -> dict[int, tuple[int, Design]]:
        """Each mech's side and design. Mech ids count from 1, through the sides in order.

        A scenario's reinforcements follow, and then its structures.
        """
        mechs = [(number, design) for number, side in enumerate(self.sides) for design in side.squad.mechs]
        if scenario := self.scenario:
            mechs += [(each.side, each.design) for each in scenario.reinforcements]
            mechs += [(each.side, each.design) for each in scenario.structures]
        return dict(enumerate(mechs, 1))

    def team_of(self, side: int) -> list[int]:
        """A side and its allies."""
        return [other for other, team in enumerate(self.teams) if team == self.teams[side]]

    def starting_cells(self) -> list[tuple[Cell, ...]]:
        """Each side's cells, in the order of its mechs. Raises InputError if the sides do not fit."""
        board = self.board
        if not 2 <= len(self.sides) <= MAX_SIDES:
            raise InputError(f"a battle has 2 to {MAX_SIDES} sides, not {len(self.sides)}")
        if len(set(self.teams)) < 2:
            raise InputError("every side is in one team, so there is nobody to fight")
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
    """The mirrorings and rotations that leave the terrain and the cracked walls as they are."""

    def carry(swap: bool, flip_x: bool, flip_y: bool) -> Callable[[Cell], Cell]:
        def image(cell: Cell) -> Cell:
            x, y = board.xy(cell)[:: -1 if swap else 1]
            return board.cell(board.width - 1 - x if flip_x else x, board.height - 1 - y if flip_y else y)

        return image

    for swap in (False, True) if board.width == board.height else (False,):
        for flip_x in (False, True):
            for flip_y in (False, True):
                image = carry(swap, flip_x, flip_y)
                same = all(board.terrain[image(cell)] == kind for cell, kind in enumerate(board.terrain))
                if same and set(map(image, board.cracked)) == set(board.cracked):
                    yield image
