"""What each team of a scenario needs, and how far it has got."""

from dicemech.game.battle.objective import TeamObjective, team_objectives
from dicemech.game.battle.objectives.carry import Carry
from dicemech.game.battle.objectives.defend import Defend
from dicemech.game.battle.objectives.destroy import Destroy
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.exit import Exit
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.objectives.survive import Survive
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.cargo import BURDEN

from .grammar import count, listed

_LEAVING = "A mech leaves the board when it ends its activation there."


def _some_of(names: tuple[str, ...], number: int) -> str:
    return listed(names) if number == len(names) else f"{number} of {listed(names)}"


def need(objective: TeamObjective) -> str:
    """As an order, with no full stop."""
    match objective:
        case HoldZones(_, regions, points):
            return f"Score {count(points, 'point')} by holding {listed(place.name for place in regions)}"
        case Escort(_, mech, region):
            return f"Bring {mech} to {region.name}"
        case Exit(_, region, number):
            return f"Get {count(number, 'mech')} out through {region.name}"
        case Survive(_, until, number):
            return f"Keep {count(number, 'mech')} in the fight to the end of round {until}"
        case Destroy(_, names, number):
            return f"Destroy {_some_of(names, number)}"
        case Defend(_, names, until, number):
            return f"Keep {_some_of(names, number)} standing to the end of round {until}"
        case Carry(_, cargo, _, region):
            return f"Carry {cargo} to {region.name}"
    raise NotImplementedError(objective)


def how(objective: TeamObjective) -> str:
    """The rule that a player needs in order to do it, or to stop it."""
    match objective:
        case HoldZones(_, regions, from_round=first):
            where = "each zone where" if len(regions) > 1 else "the zone if"
            return f"From round {first}, a round's end scores a point for {where} you have the most mechs."
        case Escort(_, mech):
            return f"{mech} must end its activation there. If it is put out, the escort has failed."
        case Exit():
            return f"{_LEAVING} If too few are left, the breakout has failed."
        case Survive():
            return "A mech with no weapon left still counts."
        case Destroy() | Defend():
            return "A structure has one chain, and is attacked like any part. A shield beside it guards it."
        case Carry():
            return (
                f"End an activation on or beside it to pick it up. Its carrier moves {BURDEN} less, "
                "and drops it when a part is wrecked."
            )
    raise NotImplementedError(objective)


def needs(setup: Setup, team: int) -> list[str]:
    """Its ways to win, any one of which will do."""
    return [need(each) for each in team_objectives(setup, team)] or ["Put every enemy mech out"]


def progress(objective: TeamObjective, state: State, team: int) -> str:
    """A few words, for a side's header."""
    done, needed = objective.progress(state, team)
    match objective:
        case HoldZones():
            return f"{done} of {count(needed, 'point')}"
        case Escort(_, name, region):
            if done or objective.failed(state):
                return f"{name} is {'through' if done else 'lost'}"
            if (mech := objective.vital(state)[0]).status.arrives:
                return f"{name} comes in round {mech.status.arrives}"
            to_go = min(state.board.distance(mech.cell, cell) for cell in region.cells)
            return f"{name}: {count(to_go, 'cell')} to go"
        case Exit():
            return f"{done} of {needed} out"
        case Survive() | Defend():
            return f"Round {done} of {needed}"
        case Destroy():
            return f"{done} of {needed} destroyed"
        case Carry(_, cargo):
            taken = "the enemy has it" if objective.runners(state) else "on the ground"
            return f"{cargo}: {(taken, 'carried', 'home')[done]}"
    raise NotImplementedError(objective)


def points_to_win(setup: Setup, team: int) -> int:
    held = (each.points for each in team_objectives(setup, team) if isinstance(each, HoldZones))
    return next(held, setup.ruleset.points_to_win)
