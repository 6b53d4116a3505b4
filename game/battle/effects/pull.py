"""A pull: a hit drags the target towards the attacker, and whatever stops it short does it harm."""

from typing import ClassVar

from ..agenda import Task
from ..displacement import drive, heading_to
from ..effect import Effect, Impact, Power
from ..state import State


class Pull(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    moves_target: ClassVar[bool] = True
    directional: ClassVar[bool] = True

    cells: Power = 0
    damage: Power = 2  # the weapon's dice, in a collision

    def preview(self, state: State, impact: Impact) -> list[Task]:
        board, origin = state.board, impact.origin
        cells = min(self.power_in(state, impact), board.distance(origin, state.by_id[impact.target].cell) - 1)
        if not cells:
            return []
        move, after = drive(state, impact, cells, self.damage, lambda cell: heading_to(board, cell, origin))
        return [self.begin(state, impact, move.path), move, *after]
