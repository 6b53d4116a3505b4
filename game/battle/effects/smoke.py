"""Smoke: hit or miss, a cloud hides the attacker and the cells beside it."""

from typing import ClassVar

from ..agenda import Task
from ..effect import AttackResult, Effect, Impact, Power
from ..state import State
from ..systems.consequences import Linger


class Smoke(Effect, frozen=True):
    measure: ClassVar[str] = "rounds"
    triggers: ClassVar[tuple[AttackResult, ...]] = ("miss", "stopped", "hit", "critical")
    directional: ClassVar[bool] = True

    rounds: Power = 0

    def preview(self, state: State, impact: Impact) -> list[Task]:
        around = state.board.within(impact.origin, 1)
        cells = tuple(cell for cell in around if impact.terrain(state, cell) != "wall")
        return [self.begin(state, impact, cells), Linger("smoke", cells, self.power_in(state, impact))]
