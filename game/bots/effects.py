"""What a weapon's effects are worth. It reads the tasks that they preview, and knows no effect by name."""

from collections.abc import Callable

from dicemech.game.battle.agenda import Task
from dicemech.game.battle.loadout import PartsLeft
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import Goal, goals
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.checks import check_chance
from dicemech.game.battle.systems.consequences import Displace, HarmEveryPart, HarmPart, HazardCheck

from .worth import Appraisal

# Losing cover, as a share of a hit.
_COVER = 0.2
# A mech that has yet to go in this round can walk back, so only this share of its place is lost.
_RECOVERABLE = 0.25


def loss_from(
    task: Task,
    state: State,
    mech: Mech,
    appraise: Callable[[PartsLeft], Appraisal],
    stake: Callable[[Mech, Goal], float],
) -> float:
    """The worth that a task takes from the mech that it befalls."""
    appraisal, ruleset = appraise(mech.parts_left), state.ruleset
    match task:
        case HarmPart(slot=slot, count=count, die=die):
            return appraisal.hit_on(slot if mech.chain(slot) else "core", count, die)
        case HarmEveryPart(count=count, die=die):
            return appraisal.blast(count, die)
        case HazardCheck(slot=checked):
            fails = 1 - float(check_chance(state, mech, checked or mech.parts_left.mobility, "hazard"))
            return fails * appraisal.blast(ruleset.blast_dice, ruleset.hazard_die)
        case Displace(path=path):
            start, end = path[0], path[-1]
            uncovered = (state.terrain(start) == "cover") - (state.terrain(end) == "cover")
            place = _COVER * uncovered * appraisal.typical_hit
            for goal in goals(state, mech.side):
                place += ((start in goal.cells) - (end in goal.cells)) * stake(mech, goal)
            return place if mech.status.activated else place * _RECOVERABLE
    return 0.0
