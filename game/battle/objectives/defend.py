"""Winning by keeping enough structures standing until the end of a round."""

from typing import ClassVar

from ..scenario import RoundNumber
from ..state import State
from ..structure_objective import StructureObjective, Structures


class Defend(StructureObjective, frozen=True):
    needs_weapons: ClassVar[bool] = False
    can_fail: ClassVar[bool] = True

    round: RoundNumber
    count: Structures = 1  # how many must stand

    def deadline(self) -> int:
        return self.round

    def failed(self, state: State) -> bool:
        return len(self.structures) - self.fallen(state) < self.count

    def progress(self, state: State, team: int) -> tuple[int, int]:
        return state.turn.round, self.round
