"""What version 1 adds to an observation: cracked walls, smoke, fire, held shots and each effect's power."""

import numpy as np
from numpy.typing import NDArray

from ..battle.components import Expires, Fire, Smoke
from ..battle.mech import Mech
from ..battle.squad import SLOTS, Slot
from ..battle.state import State
from ..battle.systems.held_shots import holding, watches
from ..battle.tagged import tag_of
from ._observation import Observer

# Trained policies depend on this order, so a new effect takes a new version.
_EFFECTS = "knockback", "pull", "charge", "pierce", "splash", "smoke", "fire", "demolish", "held_shot"
_CRACKED, _SMOKE, _FIRE, _WATCHED = range(4)


class EffectsObserver(Observer):
    def observe(self, state: State, side: int) -> NDArray[np.float32]:
        slots = [number for mech in state.by_id.values() for slot in SLOTS for number in _slot(mech, slot)]
        blocks = super().observe(state, side), _cells(state, side).ravel(), slots
        return np.concatenate(blocks, dtype=np.float32)


def _cells(state: State, side: int) -> NDArray[np.float32]:
    cells = np.zeros((len(state.board.terrain), _WATCHED + 1), np.float32)
    cells[sorted(state.ground.cracked), _CRACKED] = 1
    for column, found in (
        (_SMOKE, state.world.query(Smoke, Expires)),
        (_FIRE, state.world.query(Fire, Expires)),
    ):
        for _, lingering, expires in found:
            at = list(lingering.cells), column
            cells[at] = np.maximum(cells[at], expires.round - state.turn.round + 1)
    for enemy in state.enemies_of[side]:
        for slot in holding(enemy):
            near = state.board.within(enemy.cell, enemy.loadout.parts[slot].band[1])
            seen = [cell for cell in near if watches(state, enemy, slot, cell)]
            cells[[cell for cell in seen if state.terrain(cell) != "wall"], _WATCHED] = 1
    return cells


def _slot(mech: Mech, slot: Slot) -> list[int]:
    weapon = None if mech.status.out else mech.loadout.weapons.get(slot)
    if weapon is None:
        return [0] * (1 + len(_EFFECTS))
    powers = {tag_of(effect): mech.power(effect, slot) for effect in weapon.effects}
    return [slot in holding(mech), *[powers.get(name, 0) for name in _EFFECTS]]
