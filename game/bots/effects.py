"""What a weapon's effects are worth. It reads the tasks that they preview, and knows no effect by name."""

from collections.abc import Iterable
from typing import Protocol

from dicemech.game.battle.agenda import Task
from dicemech.game.battle.board import Cell
from dicemech.game.battle.effect import Impact
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.objective import Goal
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.checks import check_chance
from dicemech.game.battle.systems.consequences import (
    Break,
    ChangeGround,
    Displace,
    HarmEveryPart,
    HarmPart,
    HazardCheck,
    Linger,
)

from . import travel
from .weights import Weights
from .worth import Appraisal

# Losing cover, as a share of a hit.
_COVER = 0.2


class Judgement(Protocol):
    """What this asks of the `Evaluator`."""

    state: State
    weights: Weights

    def appraise(self, mech: Mech) -> Appraisal: ...
    def goals(self, mech: Mech) -> list[Goal]: ...
    def timing(self, target: Mech) -> float: ...
    def danger(self, mech: Mech, cell: Cell) -> float: ...
    def stake(self, mech: Mech, goal: Goal) -> float: ...
    def follow_up(self, mech: Mech, used: Slot, origin: Cell, target: Mech, at: Cell) -> float: ...


def worth_of(tasks: Iterable[Task], impact: Impact, judge: Judgement) -> float:
    """What they take from the attacker's enemies, less what they take from its friends."""
    state = judge.state
    attacker, value = state.by_id[impact.attacker], 0.0
    for task in tasks:
        match task:
            case Break(cell) | ChangeGround(cell):
                cells: tuple[Cell, ...] = (cell,)
            case Linger(cells=cells):
                pass
            case _:
                cells = ()
        if cells:
            places = ((mech, impact.origin if mech is attacker else mech.cell) for mech in state.fighting)
            losses = [(mech, _loss_at(task, mech, cell, judge)) for mech, cell in places if cell in cells]
        else:
            losses = [(mech, _loss(task, mech, judge)) for mech in map(state.by_id.__getitem__, task.mechs())]
        for mech, loss in losses:
            value += -loss if mech.team == attacker.team else loss
        # Moving the target brings it within reach of the attacker's other weapons, or takes it away.
        if isinstance(task, Displace) and task.mech == impact.target and len(task.path) > 1:
            asked = attacker, impact.slot, impact.origin, state.by_id[task.mech]
            value += judge.follow_up(*asked, task.path[-1]) - judge.follow_up(*asked, task.path[0])
    return value


def _loss(task: Task, mech: Mech, judge: Judgement) -> float:
    """The worth that a task takes from the mech that it befalls."""
    state = judge.state
    appraisal, ruleset = judge.appraise(mech), state.ruleset
    match task:
        case HarmPart(slot=slot, count=count, die=die):
            return appraisal.hit_on(slot, count, die) * judge.timing(mech)
        case HarmEveryPart(count=count, die=die):
            return appraisal.blast(count, die) * judge.timing(mech)
        case HazardCheck(slot=checked):
            fails = 1 - float(check_chance(state, mech, checked or mech.parts_left.mobility, "hazard"))
            return fails * appraisal.blast(ruleset.blast_dice, ruleset.hazard_die) * judge.timing(mech)
        case Displace(path=path) if len(path) > 1:
            start, end, setback = path[0], path[-1], 0.0
            place = judge.weights.displaced * (judge.danger(mech, end) - judge.danger(mech, start))
            for goal in judge.goals(mech):
                if goal.kind == "reach":
                    costs = travel.to_cells(state.ground, mech.design.mobility.gait, goal.cells)
                    setback += judge.weights.run_pull * min(costs[end] - costs[start], len(path))
                elif goal.kind == "hold" and (held := (start in goal.cells) - (end in goal.cells)):
                    place += held * judge.stake(mech, goal)
            return setback + (place if mech.status.activated else place * judge.weights.recoverable)
    return 0.0


def _loss_at(task: Task, mech: Mech, cell: Cell, judge: Judgement) -> float:
    """The same for one that changes the cell that the mech stands in."""
    state, weights = judge.state, judge.weights
    appraisal, ruleset = judge.appraise(mech), state.ruleset
    if isinstance(task, Linger) and task.what == "smoke":
        return 0.0 if cell in state.ground.smoke else -weights.smoke * judge.danger(mech, cell)
    becomes = task.terrain if isinstance(task, ChangeGround) else "open"
    loss = _COVER * ((state.terrain(cell) == "cover") - (becomes == "cover")) * appraisal.typical_hit
    if isinstance(task, Linger):
        loss += weights.pinned * appraisal.blast(ruleset.blast_dice, ruleset.hazard_die)
    return loss
