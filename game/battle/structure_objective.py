"""What destroying structures and defending them have in common."""

from typing import Annotated

from msgspec import Meta

from dicemech.game.limits import MAX_STRUCTURES

from .mech import Mech
from .numbers import SideNumber
from .objective import Goal, TeamObjective, team_objectives
from .state import State

Structures = Annotated[int, Meta(ge=1, le=MAX_STRUCTURES)]


class StructureObjective(TeamObjective, frozen=True):
    team: SideNumber
    structures: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_STRUCTURES)]

    def vital(self, state: State) -> list[Mech]:
        mechs = state.by_id.values()
        return [mech for mech in mechs if mech.loadout.is_structure and mech.design.name in self.structures]

    def fallen(self, state: State) -> int:
        return sum(structure.status.out for structure in self.vital(state))

    def goals(self, state: State, side: int) -> list[Goal]:
        """A team that has a target of its own goes for that, or both would stay at home."""
        team, structures = state.setup.teams[side], self.vital(state)
        defends = all(structure.team == team for structure in structures)
        attacks = any(not each.deadline() for each in team_objectives(state.setup, team))
        return [] if defends and attacks else self.near(structures)
