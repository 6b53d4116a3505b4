"""Splash: a hit blasts every other mech near the target, friend or enemy."""

from typing import ClassVar

from ..agenda import Task
from ..effect import Effect, Power
from ..impact import Impact
from ..state import State
from ..systems.consequences import HarmEveryPart


class Splash(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    depends_on: ClassVar = "cell"  # the attacker may be caught in it

    cells: Power = 0

    def preview(self, state: State, impact: Impact) -> list[Task]:
        ruleset, centre = state.ruleset, state.by_id[impact.target].cell
        cells = impact.around(state, centre, impact.power(state, self))
        harms = [
            HarmEveryPart(mech.id, ruleset.blast_dice, ruleset.hazard_die, "splash")
            for mech in state.fighting
            if mech.id != impact.target
            and (impact.origin if mech.id == impact.attacker else mech.cell) in cells
        ]
        return [self.begin(state, impact, cells), *harms]
