"""Winning by carrying something off the board."""

from typing import ClassVar

from ..components import Cargo, Component, Position
from ..context import ActionContext
from ..mech import Mech
from ..numbers import Cell
from ..objective import Goal, TeamObjective, team_objectives
from ..scenario import Place
from ..setup import Setup
from ..state import State
from ..systems.arrivals import escape
from ..systems.cargo import REACH, cargo_cell, pick_up


class Carry(TeamObjective, frozen=True):
    """Two that name the same cargo compete for it."""

    needs_weapons: ClassVar[bool] = False

    cargo: str
    cell: Cell  # where it lies at first
    region: Place

    def entities(self, setup: Setup) -> list[tuple[Component, ...]]:
        first = next(each for each in team_objectives(setup) if getattr(each, "cargo", None) == self.cargo)
        return [(Cargo(self.cargo), Position(self.cell))] if first is self else []

    def runners(self, state: State) -> list[Mech]:
        return [mech for mech in state.by_id.values() if mech.status.carrying == self.cargo]

    def activation_ends(self, context: ActionContext, mech: Mech) -> None:
        pick_up(context, mech, self.cargo)
        if mech.status.carrying == self.cargo and mech.cell in self.region.area:
            escape(context, mech, self.region)

    def met_by(self, state: State, team: int) -> bool:
        home = (mech for mech in self.runners(state) if mech.status.escaped and mech.cell in self.region.area)
        return any(mech.team == team for mech in home)

    def progress(self, state: State, team: int) -> tuple[int, int]:
        """Picking it up is the first of two steps."""
        return sum(1 + mech.status.escaped for mech in self.runners(state) if mech.team == team), 2

    def places(self) -> tuple[Place, ...]:
        return (self.region,)

    def goals(self, state: State, side: int) -> list[Goal]:
        team, cell = state.setup.teams[side], cargo_cell(state, self.cargo)
        if cell is not None:
            if not self.is_for(team):
                return [Goal("carry", frozenset((cell,)), kind="near")]
            beside = (each for each in state.board.within(cell, REACH) if state.terrain(each) != "wall")
            return [Goal("carry", frozenset(beside), kind="reach")]
        carriers = self.runners(state)
        others = [mech for mech in state.allies_of[side] if mech not in carriers]
        found = self.near(carriers, others) if others else []
        if self.is_for(team) and (ours := tuple(mech.id for mech in carriers if mech.team == team)):
            found.append(Goal("carry", self.region.area, kind="reach", mechs=ours))
        return found
