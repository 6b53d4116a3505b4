"""A pull: a hit drags the target towards the attacker, and whatever stops it short does it harm."""

from typing import ClassVar

from ..agenda import Task
from ..displacement import drive
from ..effect import Effect, Power
from ..impact import Impact
from ..state import State


class Pull(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    moves_target: ClassVar[bool] = True
    depends_on: ClassVar = "heading"

    cells: Power = 0
    damage: Power = 2  # the weapon's dice, in a collision

    def preview(self, state: State, impact: Impact) -> list[Task]:
        distance = state.grid.distance(impact.origin, state.by_id[impact.target].cell)
        cells = min(impact.power(state, self), distance - 1)
        if not cells:
            return []
        move, after = drive(state, impact, cells, self.damage, towards=True)
        return [self.begin(state, impact, move.path), move, *after]
