"""Demolishing: the weapon fires through cracked walls, and a hit flattens what shelters its target."""

from typing import ClassVar

from ..board import Cell
from ..effect import Effect, Opening, Power
from ..impact import Impact
from ..state import State
from ..systems.consequences import Break, breakable


class Demolish(Effect, frozen=True):
    measure: ClassVar[str] = "cells"
    breaks_walls: ClassVar[bool] = True

    cells: Power = 0

    def before(self, state: State, impact: Impact) -> list[Opening]:
        ground, at = state.ground, state.by_id[impact.target].cell
        if not impact.power(state, self):
            return []
        if ground.sees(impact.origin, at) or ground.sight_through_cracks.lines(at)[impact.origin] < 0:
            return []
        gaps = state.grid.gaps_between(impact.origin, at)
        walls = (gap for gap in gaps if all(state.terrain(cell) == "wall" for cell in gap))
        return self._breaking(state, impact, [min(gap & ground.cracked) for gap in walls])

    def preview(self, state: State, impact: Impact) -> list[Opening]:
        grid, at = state.grid, state.by_id[impact.target].cell
        around = [at, *sorted(grid.neighbours(at), key=lambda cell: grid.distance(cell, impact.origin))]
        spared = impact.origin, *impact.broken
        cells = [cell for cell in around if cell not in spared and breakable(state, cell)]
        return self._breaking(state, impact, cells[: impact.power(state, self)])

    def _breaking(self, state: State, impact: Impact, cells: list[Cell]) -> list[Opening]:
        return [self.begin(state, impact, cells), *map(Break, cells)] if cells else []
