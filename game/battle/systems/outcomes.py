"""Whether the objectives have decided the battle."""

from typing import Any

from ..events import Outcome
from ..objective import other_team, team_objectives
from ..state import State
from ..tagged import tag_of


def outcome_at_deadline(state: State) -> Outcome | None:
    """For the end of a round."""
    for objective in team_objectives(state.setup):
        if 0 < objective.deadline() <= state.turn.round and not objective.failed(state):
            return Outcome(objective.team, tag_of(objective))
    return None


def _outcome_by_failure(state: State) -> Outcome | None:
    for team in state.fighting_teams:
        own = team_objectives(state.setup, team)
        if own and all(objective.failed(state) for objective in own):
            return Outcome(other_team(state.setup, team), own[0].endings()[-1])
    return None


def outcome_of(state: State) -> Outcome | None:
    """By the first objective that is met."""
    objectives: tuple[Any, ...] = state.objectives
    for objective in objectives:
        outcome: Outcome | None = objective.outcome(state)
        if outcome is not None:
            return outcome
    return _outcome_by_failure(state) if state.setup.scenario else None
