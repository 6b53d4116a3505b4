"""Winning as the last team with a mech in the fight."""

from ..events import Outcome
from ..objective import Objective
from ..state import State


class Elimination(Objective, frozen=True):
    def outcome(self, state: State) -> Outcome | None:
        teams = state.fighting_teams
        return None if len(teams) > 1 else Outcome(teams[0] if teams else None, "elimination")
