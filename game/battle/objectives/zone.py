"""Winning by having the most mechs in the map's zone at the end of enough rounds."""

from ..components import Component, Region
from ..context import ActionContext
from ..events import Outcome
from ..objective import Goal, Objective
from ..setup import Setup
from ..state import State
from ..systems.scoring import score_zone


class Zone(Objective, frozen=True):
    def entities(self, setup: Setup) -> list[tuple[Component, ...]]:
        return [(Region("zone", setup.board.zone),)] if setup.board.zone else []

    def update(self, context: ActionContext) -> None:
        state = context.state
        if state.zone and state.turn.round >= state.ruleset.zone_opens:
            score_zone(context, "zone", state.zone)

    def outcome(self, state: State) -> Outcome | None:
        points, needed = state.turn.points, state.ruleset.points_to_win
        for team in state.fighting_teams:
            if points[team] >= needed:
                return Outcome(team, "zone")
        return None

    def goals(self, state: State, side: int) -> list[Goal]:
        ruleset = state.ruleset
        return (
            [Goal("zone", state.zone, ruleset.points_to_win, opens=ruleset.zone_opens)] if state.zone else []
        )
