"""The places that matter in a scenario: whose each is, and what it is for."""

from dataclasses import dataclass, replace
from typing import Literal

from dicemech.game.battle.objective import TeamObjective, team_objectives
from dicemech.game.battle.objectives.carry import Carry
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.scenario import Place, Reinforcement
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.arrivals import reserves

from .grammar import capitalised

Use = Literal["zone", "exit", "escort", "cargo", "arrival"]


@dataclass(frozen=True)
class Site:
    place: Place
    use: Use
    sides: tuple[int, ...]  # those that it is for, or none if it is for everyone
    purpose: str  # a few words

    @property
    def name(self) -> str:
        return capitalised(self.place.name)


def sites(state: State) -> list[Site]:
    """Those of the objectives, and then those where reinforcements have yet to come."""
    found: dict[tuple[Place, Use, str], Site] = {}
    for objective in team_objectives(state.setup):
        sides = () if objective.team is None else tuple(state.setup.team_of(objective.team))
        use, purpose = _purpose(objective)
        for place in objective.places():
            site = found.setdefault((place, use, purpose), Site(place, use, sides, purpose))
            if site.sides != sides:
                found[place, use, purpose] = replace(site, sides=())
    due: dict[tuple[Place, int], list[Reinforcement]] = {}
    for _, late in reserves(state):
        due.setdefault((late.place, late.side), []).append(late)
    arrivals = [Site(place, "arrival", (side,), _next_wave(each)) for (place, side), each in due.items()]
    return [*found.values(), *arrivals]


def _purpose(objective: TeamObjective) -> tuple[Use, str]:
    match objective:
        case HoldZones():
            return "zone", "Hold to score"
        case Escort(_, mech):
            return "escort", f"Bring {mech} here"
        case Carry(_, cargo):
            return "cargo", f"Bring {cargo} here"
    return "exit", "Exit"


def _next_wave(due: list[Reinforcement]) -> str:
    first = min(each.round for each in due)
    names = [each.design.name for each in due if each.round == first]
    who = names[0] if len(names) == 1 else f"{len(names)} mechs"
    return f"{who} in round {first}" + ", then more" * (len(due) > len(names))
