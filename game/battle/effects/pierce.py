"""Piercing: a hit carries on along its line, and harms every mech that it meets, friend or enemy."""

from typing import ClassVar

from ..agenda import Task
from ..effect import Effect, Power
from ..impact import Impact
from ..mech import Mech
from ..squad import Slot
from ..state import State
from ..systems.consequences import HarmPart


def _sturdier_arm(mech: Mech) -> Slot:
    return "left_arm" if len(mech.chain("left_arm")) > len(mech.chain("right_arm")) else "right_arm"


class Pierce(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    depends_on: ClassVar = "cell"

    cells: Power = 0
    damage: Power = 3  # the weapon's dice, for each mech

    def preview(self, state: State, impact: Impact) -> list[Task]:
        cells = state.ground.beyond(impact.origin, state.by_id[impact.target].cell, impact.power(state, self))
        harms = [
            HarmPart(mech.id, _sturdier_arm(mech), self.damage, impact.die, "pierce")
            for mech in map(state.occupant, cells)
            if mech and mech.id != impact.attacker and self.damage
        ]
        return [self.begin(state, impact, cells), *harms] if cells else []
