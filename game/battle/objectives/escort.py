"""Winning by bringing one mech to a region."""

from typing import ClassVar

from ..context import ActionContext
from ..mech import Mech
from ..numbers import SideNumber
from ..objective import Goal, TeamObjective
from ..scenario import Place
from ..setup import Setup
from ..state import State
from ..systems.arrivals import escape


class Escort(TeamObjective, frozen=True):
    needs_weapons: ClassVar[bool] = False
    can_fail: ClassVar[bool] = True

    team: SideNumber
    mech: str  # its name, since its id depends on the size of the squads
    region: Place

    def escorted(self, setup: Setup) -> int | None:
        """The team's last mech of that name, so that a scenario's own comes before a player's."""
        for mech, (side, design) in reversed(setup.fielded.items()):
            if design.name == self.mech and setup.teams[side] == self.team and not design.is_structure:
                return mech
        return None

    def vital(self, state: State) -> list[Mech]:
        return [state.by_id[mech]] if (mech := self.escorted(state.setup)) else []

    def runners(self, state: State) -> list[Mech]:
        return self.vital(state)

    def activation_ends(self, context: ActionContext, mech: Mech) -> None:
        if mech.cell in self.region.area and mech in self.vital(context.state):
            escape(context, mech, self.region)

    def met_by(self, state: State, team: int) -> bool:
        return any(mech.status.escaped and mech.cell in self.region.area for mech in self.vital(state))

    def failed(self, state: State) -> bool:
        return all(mech.status.wrecked or mech.status.escaped for mech in self.vital(state))

    def progress(self, state: State, team: int) -> tuple[int, int]:
        return self.met_by(state, team), 1

    def places(self) -> tuple[Place, ...]:
        return (self.region,)

    def goals(self, state: State, side: int) -> list[Goal]:
        escorted = self.vital(state)
        if state.setup.teams[side] != self.team:
            return self.near(escorted)
        guards = [mech for mech in state.allies_of[side] if mech not in escorted]
        run = Goal("escort", self.region.area, kind="reach", mechs=tuple(mech.id for mech in escorted))
        return [run, *(self.near(escorted, guards) if guards else ())]
