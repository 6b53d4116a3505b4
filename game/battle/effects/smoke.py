"""Smoke: hit or miss, a cloud hides the attacker and the cells beside it."""

from typing import ClassVar

from ..agenda import Task
from ..effect import Effect, Power
from ..impact import AttackResult, Impact
from ..state import State
from ..systems.consequences import Linger


class Smoke(Effect, frozen=True):
    measure: ClassVar[str] = "rounds"
    triggers: ClassVar[tuple[AttackResult, ...]] = ("miss", "stopped", "hit", "critical")
    depends_on: ClassVar = "cell"

    rounds: Power = 0

    def preview(self, state: State, impact: Impact) -> list[Task]:
        cells = tuple(impact.around(state, impact.origin, 1))
        return [self.begin(state, impact, cells), Linger("smoke", cells, impact.power(state, self))]
