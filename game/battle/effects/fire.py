"""Fire: a hit makes hazards of the target's cell and those beside it."""

from typing import ClassVar

from ..agenda import Task
from ..effect import Effect, Power
from ..impact import Impact
from ..state import State
from ..systems.consequences import Linger


class Fire(Effect, frozen=True):
    measure: ClassVar[str] = "rounds"

    rounds: Power = 0

    def preview(self, state: State, impact: Impact) -> list[Task]:
        around = impact.around(state, state.by_id[impact.target].cell, 1)
        cells = tuple(cell for cell in around if impact.terrain(state, cell) != "water")
        if not cells:
            return []
        return [self.begin(state, impact, cells), Linger("fire", cells, impact.power(state, self))]
