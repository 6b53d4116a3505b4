"""A battle as one side sees it, in numbers. Trained policies depend on their order."""

from collections.abc import Iterable
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from dicemech.rules import LADDER

from ..battle.board import TERRAINS
from ..battle.mech import Mech
from ..battle.squad import SLOTS, Gait, PartKind, Slot
from ..battle.state import State
from ..battle.systems.targeting import guarded_by
from ..limits import MAX_RANGE, MAX_SIDES

LARGEST = MAX_RANGE  # nothing else that is observed can be as large
_SIDES = range(MAX_SIDES)
_KINDS, _GAITS = get_args(PartKind), get_args(Gait)
_ZONE, _ALLY, _ENEMY, _ACTIVE = range(len(TERRAINS), len(TERRAINS) + 4)


class Observer:
    """Keeps what never changes on a board."""

    def __init__(self, state: State) -> None:
        board = state.board
        self._ground = np.zeros((len(board.terrain), _ACTIVE + 1), np.float32)
        self._ground[:, :_ZONE] = [_one_hot(terrain, TERRAINS) for terrain in board.terrain]
        self._ground[sorted(state.zone), _ZONE] = 1

    def observe(self, state: State, side: int) -> NDArray[np.float32]:
        cells = self._ground.copy()
        for cell, terrain in state.ground.changes:
            cells[cell, :_ZONE] = _one_hot(terrain, TERRAINS)
        for mech in state.fighting:
            cells[mech.cell, _ALLY if mech.team == state.setup.teams[side] else _ENEMY] = 1
            cells[mech.cell, _ACTIVE] = mech is state.active
        numbers = [number for mech in state.by_id.values() for number in _mech(state, mech, side)]
        return np.concatenate([cells.ravel(), numbers, _turn(state, side)], dtype=np.float32)


def _one_hot(value: object, choices: Iterable[object]) -> list[bool]:
    return [value == choice for choice in choices]


def _mech(state: State, mech: Mech, side: int) -> list[int]:
    status = mech.status
    numbers = [
        mech.side == side,
        *_one_hot(mech.side, _SIDES),
        *state.board.xy(mech.cell),
        mech is state.active,
        status.activated,
        status.out,
        status.breached,
        mech.exposed,
        mech.spotted,
        status.attack_jammed,
        status.activation_jammed,
        status.moved,
        status.dash,
        status.overdrive,
        *mech.cockpit.stats,
        len(mech.cockpit.items),
    ]
    parts = [_part(state, mech, slot) for slot in mech.parts]
    for part in parts:
        numbers += part
    return numbers + [0] * len(parts[0]) * (len(SLOTS) - len(parts))


def _part(state: State, mech: Mech, slot: Slot) -> list[int]:
    built, part = mech.loadout.parts[slot], mech.parts[slot]
    weapon = mech.loadout.weapons.get(slot)
    pending = state.turn.pending
    return [
        *_one_hot(built.kind, _KINDS),
        *[part.chain.dice.count(die) for die in LADDER],
        part.usage,
        slot in mech.status.acted,
        *_one_hot(built.gait if built.kind == "mobility" else None, _GAITS),
        *(
            [*weapon.band, weapon.reach, weapon.damage, weapon.melee, weapon.blast, weapon.indirect]
            if weapon
            else [0] * 7
        ),
        guarded_by(state, mech, slot).id if built.kind == "shield" else 0,
        pending is not None and (pending.plan.attacker, pending.plan.slot) == (mech.id, slot),
        pending is not None and pending.plan.target == mech.id and pending.aim in (slot, None),
    ]


def _turn(state: State, side: int) -> list[int]:
    turn = state.turn
    pending = turn.pending
    return [
        *_one_hot(side, _SIDES),
        *_one_hot(turn.to_act, _SIDES),
        *[turn.order.index(each) + 1 if each in turn.order else 0 for each in _SIDES],
        *turn.points,
        *[0] * (MAX_SIDES - len(turn.points)),
        turn.round,
        pending.roll.total if pending else 0,
        pending.roll.critical if pending else 0,
        pending.plan.contest.die if pending and pending.plan.contest else 0,
    ]
