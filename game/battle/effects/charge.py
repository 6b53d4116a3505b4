"""A charge: a melee weapon strikes from farther off, and its mech rushes in first."""

from typing import ClassVar

from ..agenda import Task
from ..displacement import heading_to
from ..effect import Effect, Impact, Power
from ..state import State
from ..systems.consequences import Displace
from ..systems.targeting import charge_path


class Charge(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    adds_reach: ClassVar[bool] = True
    directional: ClassVar[bool] = True

    cells: Power = 0

    def before(self, state: State, impact: Impact) -> list[Task]:
        attacker, target = state.by_id[impact.attacker], state.by_id[impact.target]
        path = charge_path(state, attacker, impact.slot, impact.origin, target.cell)
        if len(path) < 2:
            return []
        move = Displace(attacker.id, path, heading_to(state.board, *path[-2:]), None, willing=True)
        return [self.begin(state, impact, path), move]
