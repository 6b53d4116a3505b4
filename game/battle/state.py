"""A battle's state: an esper world of mechs, and whose turn it is. It holds no dice roller."""

import weakref
from copy import copy
from itertools import count
from typing import TypeVar

import esper
from msgspec import Struct

from dicemech.rules import Chain, Roll

from .board import Cell, Terrain
from .components import Allegiance, MechState
from .events import Outcome
from .grid import Route, grid_for
from .mech import Mech, fresh_mech
from .plan import AttackPlan
from .setup import Setup
from .squad import Slot

_A = TypeVar("_A")
_B = TypeVar("_B")
_C = TypeVar("_C")

_world_numbers = count()
# A collector can run in the middle of an esper call, so a dead battle only leaves its name here.
_abandoned_worlds: list[str] = []


class PendingAttack(Struct, frozen=True, gc=False):
    """An attack that is rolled, and waits for its attacker to push or hold."""

    plan: AttackPlan
    aim: Slot | None
    roll: Roll
    chain: Chain  # the weapon's, after the pushes so far


class Progress(Struct, gc=False):
    points: tuple[int, ...]  # by side
    round: int = 0
    order: tuple[int, ...] = ()
    side: int = 0  # the one to act
    active: int | None = None
    pending: PendingAttack | None = None
    wrecks: tuple[Cell, ...] = ()
    outcome: Outcome | None = None


class Snapshot(Struct, frozen=True):
    """All that changes in a battle. With the setup, it is enough to carry on."""

    turn: Progress
    mechs: tuple[MechState, ...]


def opening_snapshot(setup: Setup) -> Snapshot:
    mechs = tuple(
        fresh_mech(design, cell, setup.ruleset)
        for side, cells in zip(setup.sides, setup.starting_cells(), strict=True)
        for design, cell in zip(side.squad.mechs, cells, strict=True)
    )
    return Snapshot(Progress((0,) * len(setup.sides)), mechs)


class State:
    """Mech ids count from 1, through the sides in order."""

    def __init__(self, setup: Setup, snapshot: Snapshot) -> None:
        self.setup = setup
        self.ruleset = setup.ruleset
        self.board = setup.board
        self.grid = grid_for(setup.board, setup.ruleset)
        self.turn = copy(snapshot.turn)
        self.last_routes: tuple[object, dict[Cell, Route]] = None, {}  # a question, and its answer

        self._world = f"battle {next(_world_numbers)}"
        esper.switch_world(self._world)
        while _abandoned_worlds:
            esper.delete_world(_abandoned_worlds.pop())
        weakref.finalize(self, _abandoned_worlds.append, self._world)

        self.mechs: dict[int, Mech] = {}
        designs = [(number, design) for number, side in enumerate(setup.sides) for design in side.squad.mechs]
        for (side, design), saved in zip(designs, snapshot.mechs, strict=True):
            components = (saved.position, saved.cockpit, saved.status, *saved.parts)
            entity = esper.create_entity(Allegiance(side), *map(copy, components))
            self.mechs[entity] = Mech(entity, design, self.ruleset)
        self.reindex_sides()

    def __reduce__(self) -> tuple[type["State"], tuple[Setup, Snapshot]]:
        # A copy needs a world of its own, or its queries would change the original's mechs.
        return State, (self.setup, self.snapshot())

    def reindex_sides(self) -> None:
        """List who is still in the fight, for each side and against it."""
        self.fighting = [mech for mech in self.mechs.values() if not mech.status.out]
        sides = range(len(self.setup.sides))
        self.allies = [[mech for mech in self.fighting if mech.side == side] for side in sides]
        self.enemies = [[mech for mech in self.fighting if mech.side != side] for side in sides]
        self.shields = [
            [(mech, slot) for mech in allies for slot in mech.loadout.shields] for allies in self.allies
        ]

    def query(self, a: type[_A], b: type[_B], c: type[_C]) -> list[tuple[int, tuple[_A, _B, _C]]]:
        """An esper query on this battle's world. Its order means nothing."""
        # esper's current world is global, and another battle may have been the last to use it.
        if esper.current_world != self._world:
            esper.switch_world(self._world)
        return esper.get_components(a, b, c)

    @property
    def active(self) -> Mech | None:
        return None if self.turn.active is None else self.mechs[self.turn.active]

    def terrain(self, cell: Cell) -> Terrain:
        """The board's terrain, or cover where a mech went out."""
        return "cover" if cell in self.turn.wrecks else self.board.terrain[cell]

    def mech_at(self, cell: Cell) -> Mech | None:
        return next((mech for mech in self.fighting if mech.position.cell == cell), None)

    def distance(self, a: Mech, b: Mech) -> int:
        return abs(self.grid.sightlines(a.position.cell)[b.position.cell])

    def sees(self, a: Cell, b: Cell) -> bool:
        return self.grid.sees(a, b)

    def snapshot(self) -> Snapshot:
        mechs = tuple(
            MechState(
                copy(mech.position),
                tuple(map(copy, mech.parts.values())),
                copy(mech.cockpit),
                copy(mech.status),
            )
            for mech in self.mechs.values()
        )
        return Snapshot(copy(self.turn), mechs)
