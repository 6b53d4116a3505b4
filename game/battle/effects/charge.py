"""A charge: a melee weapon strikes from farther off, and its mech rushes in first."""

from typing import ClassVar

from ..displacement import heading_to
from ..effect import Effect, Opening, Power
from ..impact import Impact
from ..state import State
from ..systems.consequences import Displace
from ..systems.targeting import charge_path


class Charge(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    adds_reach: ClassVar[bool] = True
    depends_on: ClassVar = "cell"

    cells: Power = 0

    def before(self, state: State, impact: Impact) -> list[Opening]:
        attacker, target = state.by_id[impact.attacker], state.by_id[impact.target]
        path = charge_path(state, attacker, attacker.weapon(impact.slot), impact.origin, target.cell)
        if len(path) < 2:
            return []
        move = Displace(attacker.id, path, heading_to(state.grid, *path[-2:]), None, willing=True)
        return [self.begin(state, impact, path), move]
