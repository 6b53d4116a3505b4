"""The entities that a battle begins with."""

from functools import lru_cache

from dicemech.rules import Chain

from .board import Cell
from .components import (
    BATTLE,
    SLOT_COMPONENTS,
    Allegiance,
    Cockpit,
    Component,
    LastEntity,
    Points,
    Position,
    Round,
    Turn,
)
from .objective import objectives_of
from .setup import Setup
from .snapshot import Change, Snapshot
from .squad import Design, Slot
from .statuses import Breached, Out, Reserve


@lru_cache(maxsize=8)
def opening(setup: Setup) -> tuple[tuple[Change, ...], Snapshot]:
    """The changes that make them from nothing, and the result. Raises InputError if the sides do not fit."""
    entities = [*_mechs(setup), *(each for way in objectives_of(setup) for each in way.entities(setup))]
    battle = Round(0, ()), Turn(0, None), Points((0,) * len(setup.sides)), LastEntity(len(entities))
    changes = tuple(
        (0, entity, each) for entity, held in enumerate([battle, *entities], BATTLE) for each in held
    )
    return changes, Snapshot().changed(changes)


def _mechs(setup: Setup) -> list[tuple[Component, ...]]:
    mechs = []
    for number, (side, cells) in enumerate(zip(setup.sides, setup.starting_cells(), strict=True)):
        for design, cell, chains in zip(side.squad.mechs, cells, side.starting_chains(), strict=True):
            mechs.append(_mech(setup, number, design, cell, chains))
    if scenario := setup.scenario:
        for late in scenario.reinforcements:
            mechs.append(
                (*_mech(setup, late.side, late.design, late.place.cells[0]), Out(), Reserve(late.round))
            )
        mechs += [_mech(setup, each.side, each.design, each.cell) for each in scenario.structures]
    return mechs


def _mech(
    setup: Setup, side: int, design: Design, cell: Cell, chains: dict[Slot, Chain] | None = None
) -> tuple[Component, ...]:
    chains = chains or {slot: part.chain for slot, part in design.parts.items()}
    carried = min(len(design.items), len(chains["core"])) if setup.ruleset.items else 0
    return (
        Allegiance(side, setup.teams[side]),
        Position(cell),
        Cockpit(design.pilot.stats, tuple(range(carried))),
        *(SLOT_COMPONENTS[slot](chains[slot], part.usage) for slot, part in design.parts.items()),
        *([] if all(chains.values()) else [Breached()]),
    )
