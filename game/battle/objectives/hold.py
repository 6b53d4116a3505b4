"""Winning by scoring enough points in one zone or several."""

from typing import Annotated

from msgspec import Meta

from dicemech.game.limits import MAX_REGIONS

from ..components import Component, Region
from ..context import ActionContext
from ..objective import Goal, TeamObjective, other_team, team_objectives
from ..scenario import Place, RoundNumber
from ..setup import Setup
from ..state import State
from ..systems.scoring import score_zone


class HoldZones(TeamObjective, frozen=True, tag="hold"):
    regions: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=MAX_REGIONS)]
    points: Annotated[int, Meta(ge=1, le=200)] = 4
    from_round: RoundNumber = 2

    def entities(self, setup: Setup) -> list[tuple[Component, ...]]:
        """They are all "the zone" to an ability that asks."""
        held = [each for each in team_objectives(setup) if isinstance(each, HoldZones)]
        cells = {cell for each in held for place in each.regions for cell in place.cells}
        return [(Region("zone", tuple(sorted(cells))),)]

    def update(self, context: ActionContext) -> None:
        if context.state.turn.round >= self.from_round:
            for place in self.regions:
                score_zone(context, "hold", place.area, place.name, self.team)

    def met_by(self, state: State, team: int) -> bool:
        points = state.turn.points
        ahead = self.team is not None or points[team] > points[other_team(state.setup, team)]
        return points[team] >= self.points and ahead

    def progress(self, state: State, team: int) -> tuple[int, int]:
        return state.turn.points[team], self.points

    def places(self) -> tuple[Place, ...]:
        return self.regions

    def goals(self, state: State, side: int) -> list[Goal]:
        return [Goal("hold", place.area, self.points, opens=self.from_round) for place in self.regions]
