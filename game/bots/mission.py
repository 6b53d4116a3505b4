"""What a scenario's objectives mean to a bot. It knows no objective by name."""

from typing import Literal

from dicemech.game.battle.objective import team_objectives
from dicemech.game.battle.state import State

# A runner's mobility decides the battle, a vital mech's loss does, and an escorted mech is both.
Role = Literal["runner", "vital", "escorted"]


def roles(state: State) -> dict[int, Role]:
    """By id, for those that have one."""
    found: dict[int, Role] = {}
    for objective in team_objectives(state.setup):
        found |= {mech.id: "runner" for mech in objective.runners(state) if mech.id not in found}
        for mech in objective.vital(state):
            found[mech.id] = "escorted" if found.get(mech.id) in ("runner", "escorted") else "vital"
    return found


def waiting_team(state: State) -> int | None:
    """The one that wins if nothing happens."""
    timed = [each for each in team_objectives(state.setup) if each.deadline() and not each.failed(state)]
    return min(timed, key=lambda each: each.deadline()).team if timed else None
