"""Winning by bringing down enough of the other team's structures."""

from ..state import State
from ..structure_objective import StructureObjective, Structures


class Destroy(StructureObjective, frozen=True):
    count: Structures = 1

    def met_by(self, state: State, team: int) -> bool:
        return self.fallen(state) >= self.count

    def progress(self, state: State, team: int) -> tuple[int, int]:
        return self.fallen(state), self.count
