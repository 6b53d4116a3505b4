"""Knockback: a hit drives the target straight back, and whatever stops it short does it harm."""

from typing import ClassVar

from ..agenda import Task
from ..displacement import drive
from ..effect import Effect, Power
from ..impact import Impact
from ..state import State


class Knockback(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    moves_target: ClassVar[bool] = True
    depends_on: ClassVar = "heading"

    cells: Power = 0
    damage: Power = 2  # the weapon's dice, in a collision

    def preview(self, state: State, impact: Impact) -> list[Task]:
        move, after = drive(state, impact, impact.power(state, self), self.damage, towards=False)
        return [self.begin(state, impact, move.path), move, *after]
