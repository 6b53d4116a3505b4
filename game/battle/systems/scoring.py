"""Scoring a zone at the end of a round."""

from collections.abc import Collection

from ..board import Cell
from ..components import BATTLE, Points
from ..context import ActionContext
from ..events import Scored


def score_zone(
    context: ActionContext, objective: str, cells: Collection[Cell], name: str = "", only: int | None = None
) -> None:
    """A point for the team with the most mechs in it, unless `only` names another."""
    state, teams = context.state, context.state.setup.teams
    inside = [mech.team for mechs in state.mechs_of for mech in mechs if mech.cell in cells]
    counts = tuple([inside.count(team) for team in teams])
    leaders = {team for team, count in zip(teams, counts, strict=True) if count == max(counts)}
    scorer = leaders.pop() if len(leaders) == 1 and (only is None or only in leaders) else None
    points = tuple([old + (team == scorer) for team, old in zip(teams, state.turn.points, strict=True)])
    context.add(BATTLE, Points(points))
    context.events.append(Scored(objective, counts, scorer, points, name))
