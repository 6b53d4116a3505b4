"""Winning by still having a mech in the fight at the end of a round."""

from typing import Annotated, ClassVar

from msgspec import Meta

from ..numbers import SideNumber
from ..objective import Goal, TeamObjective
from ..scenario import RoundNumber
from ..state import State


class Survive(TeamObjective, frozen=True):
    needs_weapons: ClassVar[bool] = False
    can_fail: ClassVar[bool] = True

    team: SideNumber
    round: RoundNumber
    count: Annotated[int, Meta(ge=1, le=200)] = 1  # how many mechs must be left

    def deadline(self) -> int:
        return self.round

    def failed(self, state: State) -> bool:
        own = (mech for mech in state.by_id.values() if mech.team == self.team)
        return sum(not (mech.status.wrecked or mech.loadout.is_structure) for mech in own) < self.count

    def progress(self, state: State, team: int) -> tuple[int, int]:
        return state.turn.round, self.round

    def goals(self, state: State, side: int) -> list[Goal]:
        return [] if state.setup.teams[side] == self.team else self.near(state.allies_of[self.team])
