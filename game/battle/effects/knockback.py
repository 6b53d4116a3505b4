"""Knockback: a hit drives the target straight back, and whatever stops it short does it harm."""

from typing import ClassVar

from ..agenda import Task
from ..displacement import drive, heading_to
from ..effect import Effect, Impact, Power
from ..state import State


class Knockback(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    moves_target: ClassVar[bool] = True
    directional: ClassVar[bool] = True

    cells: Power = 0
    damage: Power = 2  # the weapon's dice, in a collision

    def preview(self, state: State, impact: Impact) -> list[Task]:
        away = heading_to(state.board, impact.origin, state.by_id[impact.target].cell)
        move, after = drive(state, impact, self.power_in(state, impact), self.damage, lambda _: away)
        return [self.begin(state, impact, move.path), move, *after]
