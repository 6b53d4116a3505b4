"""Winning by having the most mechs in the map's zone at the end of enough rounds."""

from ..components import BATTLE, Component, Points, Region
from ..context import ActionContext
from ..events import Outcome, Scored
from ..objective import Goal, Objective
from ..setup import Setup
from ..state import State


class Zone(Objective, frozen=True):
    def entities(self, setup: Setup) -> list[tuple[Component, ...]]:
        return [(Region("zone", setup.board.zone),)] if setup.board.zone else []

    def update(self, context: ActionContext) -> None:
        state, teams = context.state, context.state.setup.teams
        if not state.zone or state.turn.round < state.ruleset.zone_opens:
            return
        inside = [mech.team for mech in state.fighting if mech.cell in state.zone]
        counts = tuple([inside.count(team) for team in teams])
        leaders = {team for team, count in zip(teams, counts, strict=True) if count == max(counts)}
        scorer = leaders.pop() if len(leaders) == 1 else None
        points = tuple([old + (team == scorer) for team, old in zip(teams, state.turn.points, strict=True)])
        context.add(BATTLE, Points(points))
        context.events.append(Scored("zone", counts, scorer, points))

    def outcome(self, state: State) -> Outcome | None:
        points, needed = state.turn.points, state.ruleset.points_to_win
        for team in state.fighting_teams:
            if points[team] >= needed:
                return Outcome(team, "zone")
        return None

    def goals(self, state: State, side: int) -> list[Goal]:
        return [Goal("zone", state.zone, state.ruleset.points_to_win)] if state.zone else []
