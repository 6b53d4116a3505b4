"""What each team of a scenario needs, and how far it has got."""

from typing import NamedTuple

from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import TeamObjective, other_team, team_objectives
from dicemech.game.battle.objectives.carry import Carry
from dicemech.game.battle.objectives.defend import Defend
from dicemech.game.battle.objectives.destroy import Destroy
from dicemech.game.battle.objectives.escort import Escort
from dicemech.game.battle.objectives.exit import Exit
from dicemech.game.battle.objectives.hold import HoldZones
from dicemech.game.battle.objectives.survive import Survive
from dicemech.game.battle.scenario import Place
from dicemech.game.battle.setup import Setup
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.cargo import BURDEN
from dicemech.game.battle.tagged import tag_of

from .grammar import count, listed

_LEAVING = "A mech leaves the board when it ends its activation there."
ELIMINATE = "Put every enemy mech out"


class WayToWin(NamedTuple):
    kind: str  # an objective's type, "stop" for foiling the enemy's, or "elimination"
    need: str
    how: str
    brief: str  # the need, for a small space
    progress: str
    done: int = 0
    needed: int = 0  # or 0, if it is not counted in steps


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
    own = [need(each) for each in team_objectives(setup, team)]
    return own or [_stopping(each) for each in _to_stop(setup, team)] or [ELIMINATE]


def _to_stop(setup: Setup, team: int) -> list[TeamObjective]:
    """The enemy's one objective, if it can fail, since that wins the battle."""
    theirs = team_objectives(setup, other_team(setup, team))
    return theirs if len(theirs) == 1 and theirs[0].can_fail else []


def _stopping(objective: TeamObjective) -> str:
    match objective:
        case Escort(_, mech, region):
            return f"Put {mech} out before it reaches {region.name}"
        case Exit(_, region, 1):
            return f"Put every enemy mech out before one leaves by {region.name}"
        case Exit(_, region, number):
            return f"Leave the enemy too few mechs to get {number} out through {region.name}"
        case Survive(_, until, 1):
            return f"Put every enemy mech out by the end of round {until}"
        case Survive(_, until, number):
            return f"Leave the enemy fewer than {number} mechs by the end of round {until}"
        case Defend(_, names, until, number):
            return f"Destroy {_some_of(names, len(names) - number + 1)} by the end of round {until}"
    raise NotImplementedError(objective)


def _brief(objective: TeamObjective) -> str:
    match objective:
        case HoldZones(_, regions) if len(regions) > 1:
            return f"Hold any of the {len(regions)} zones"
        case HoldZones(_, regions):
            return f"Hold {regions[0].name}"
        case Survive(_, until, number):
            return f"Keep {count(number, 'mech')} through round {until}"
        case Destroy(_, names, number) if len(names) > 1:
            return f"Destroy {number} of {len(names)} structures"
        case Defend(_, names, until, number):
            kept = names[0] if len(names) == 1 else f"{number} of {len(names)} structures"
            return f"Keep {kept} through round {until}"
    return need(objective)


def ways_to_win(state: State, team: int) -> list[WayToWin]:
    """A scenario's, as `needs` lists them."""
    ways = []
    for each in team_objectives(state.setup, team):
        steps = each.progress(state, team) if isinstance(each, HoldZones | Exit | Destroy) else (0, 0)
        words = need(each), how(each), _brief(each), _standing(each, state, team)
        ways.append(WayToWin(tag_of(each), *words, *steps))
    ways = ways or [_way_to_stop(each, state) for each in _to_stop(state.setup, team)]
    enemies = _mechs_of(state, other_team(state.setup, team))
    out = sum(mech.status.wrecked for mech in enemies)
    tally = f"{out} of {len(enemies)} down", out, len(enemies)
    return ways or [WayToWin("elimination", ELIMINATE, "Wreck a limb, then the core.", ELIMINATE, *tally)]


def _mechs_of(state: State, team: int) -> list[Mech]:
    return [mech for mech in state.by_id.values() if mech.team == team and not mech.loadout.is_structure]


def _way_to_stop(objective: TeamObjective, state: State) -> WayToWin:
    assert isinstance(objective, Escort | Exit | Survive | Defend)
    words = _stopping(objective), "That wins at once."
    if isinstance(objective, Escort):
        return WayToWin(
            "stop", *words, f"Put {objective.mech} out", _standing(objective, state, objective.team)
        )
    defending = isinstance(objective, Defend)
    targets = list(objective.vital(state)) if defending else _mechs_of(state, objective.team)
    done, needed = sum(each.status.wrecked for each in targets), max(0, len(targets) - objective.count + 1)
    whom = (
        targets[0].design.name if len(targets) == 1 else count(needed, "structure" if defending else "mech")
    )
    brief = f"Destroy {whom}" if defending else f"Put {whom} out"
    brief += f" by round {objective.deadline()}" * bool(objective.deadline())
    return WayToWin("stop", *words, brief, f"{done} of {needed} down", done, needed)


def last_round(state: State) -> int:
    """The earliest deadline that can still be met, or the round limit."""
    live = (each for each in team_objectives(state.setup) if state.turn.outcome or not each.failed(state))
    deadlines = [each.deadline() for each in live]
    return min([state.ruleset.round_limit, *filter(None, deadlines)])


def _to_go(state: State, mech: Mech, region: Place) -> str:
    cells = min(state.board.distance(mech.cell, cell) for cell in region.cells)
    return f"{count(cells, 'cell')} to go" if cells else "In place"


def progress(objective: TeamObjective, state: State, team: int) -> str:
    """A few words that can stand by themselves."""
    words = _standing(objective, state, team)
    if isinstance(objective, Escort | Carry):
        subject = objective.mech if isinstance(objective, Escort) else objective.cargo
        return f"{subject} {'has' if words.endswith('to go') else 'is'} {words[0].lower()}{words[1:]}"
    return words


def _standing(objective: TeamObjective, state: State, team: int) -> str:
    """The same, to follow its `need`."""
    done, needed = objective.progress(state, team)
    match objective:
        case HoldZones():
            return f"{done} of {count(needed, 'point')}"
        case Escort(region=region):
            if done or objective.failed(state):
                return "Through" if done else "Lost"
            if (mech := objective.vital(state)[0]).status.arrives:
                return f"Due in round {mech.status.arrives}"
            return _to_go(state, mech, region)
        case Exit():
            return f"{done} of {needed} out"
        case Survive() | Defend():
            return "Failed" if objective.failed(state) else f"Round {done or 1} of {needed}"
        case Destroy():
            return f"{done} of {needed} destroyed"
        case Carry(region=region):
            carriers = objective.runners(state)
            if not done:
                return "In enemy hands" if carriers else "On the ground"
            return "Delivered" if done == needed else _to_go(state, carriers[0], region)
    raise NotImplementedError(objective)


def points_to_win(setup: Setup, team: int) -> int:
    held = (each.points for each in team_objectives(setup, team) if isinstance(each, HoldZones))
    return next(held, setup.ruleset.points_to_win)
