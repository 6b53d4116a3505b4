"""Piercing: a hit carries on along its line, and harms every mech that it meets, friend or enemy."""

from typing import ClassVar

from ..agenda import Task
from ..board import Cell
from ..effect import Effect, Impact, Power
from ..sight import steps_along
from ..state import State
from ..systems.consequences import HarmPart
from ..wear import sturdier_arm


class Pierce(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    directional: ClassVar[bool] = True

    cells: Power = 0
    damage: Power = 3  # the weapon's dice, for each mech

    def preview(self, state: State, impact: Impact) -> list[Task]:
        cells = _beyond(state, impact.origin, state.by_id[impact.target].cell, self.power_in(state, impact))
        harms = [
            HarmPart(mech.id, sturdier_arm(mech.chains_by_slot()), self.damage, impact.die, "pierce")
            for mech in map(state.mech_at, cells)
            if mech and mech.id != impact.attacker and self.damage
        ]
        return [self.begin(state, impact, cells), *harms] if cells else []


def _beyond(state: State, origin: Cell, target: Cell, count: int) -> list[Cell]:
    """The next cells of the line, as far as a wall or the edge."""
    board = state.board
    (origin_x, origin_y), (x, y) = board.xy(origin), board.xy(target)
    cells: list[Cell] = []
    for step in steps_along(x - origin_x, y - origin_y):
        on_board = [
            (x + dx, y + dy) for dx, dy in step if 0 <= x + dx < board.width and 0 <= y + dy < board.height
        ]
        clear = [cell for xy in on_board if state.terrain(cell := board.cell(*xy)) != "wall"]
        if not clear or len(cells) == count:
            break
        if len(step) == 1:
            cells += clear
    return cells
