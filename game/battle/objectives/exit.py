"""Winning by getting enough mechs off the board."""

from typing import Annotated, ClassVar

from msgspec import Meta

from ..context import ActionContext
from ..mech import Mech
from ..numbers import SideNumber
from ..objective import Goal, TeamObjective
from ..scenario import Place
from ..state import State
from ..systems.arrivals import escape


class Exit(TeamObjective, frozen=True):
    needs_weapons: ClassVar[bool] = False
    can_fail: ClassVar[bool] = True

    team: SideNumber
    region: Place
    count: Annotated[int, Meta(ge=1, le=200)] = 1

    def runners(self, state: State) -> list[Mech]:
        mechs = state.by_id.values()
        return [mech for mech in mechs if mech.team == self.team and not mech.loadout.is_structure]

    def activation_ends(self, context: ActionContext, mech: Mech) -> None:
        if mech.cell in self.region.area:
            escape(context, mech, self.region)

    def progress(self, state: State, team: int) -> tuple[int, int]:
        left = [mech for mech in self.runners(state) if mech.status.escaped and mech.cell in self.region.area]
        return len(left), self.count

    def met_by(self, state: State, team: int) -> bool:
        return self.progress(state, team)[0] >= self.count

    def failed(self, state: State) -> bool:
        return sum(not mech.status.wrecked for mech in self.runners(state)) < self.count

    def places(self) -> tuple[Place, ...]:
        return (self.region,)

    def goals(self, state: State, side: int) -> list[Goal]:
        if state.setup.teams[side] == self.team:
            return [Goal("exit", self.region.area, kind="reach")]
        return self.near(state.allies_of[self.team])
