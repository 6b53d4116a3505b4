"""What a weapon's effects are worth. It reads the tasks that they preview, and knows no effect by name."""

from typing import Any

from dicemech.game.battle.agenda import Task
from dicemech.game.battle.board import Cell
from dicemech.game.battle.impact import AttackResult, Impact, preview
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.systems import targeting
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
from dicemech.game.battle.traits import AnyEffect

from . import travel
from .chances import landing
from .evaluator import Evaluator


def worth_of(
    evaluator: Evaluator, effects: tuple[AnyEffect, ...], impact: Impact, result: AttackResult = "hit"
) -> float:
    """What they take from the attacker's enemies, less what they take from its friends."""
    if not evaluator.heed_effects:
        effects = tuple([each for each in effects if not each.aimed])
    state, value = evaluator.state, 0.0
    attacker = state.by_id[impact.attacker]
    tasks: list[Any] = preview(state, effects, impact, result)
    for task in tasks:
        kind = type(task)
        if kind is Linger or kind is Break or kind is ChangeGround:
            cells: tuple[Cell, ...] = task.cells if kind is Linger else (task.cell,)
            for mech in state.fighting:
                cell = impact.origin if mech is attacker else mech.cell
                if cell in cells:
                    loss = _loss_at(evaluator, task, mech, cell)
                    value += -loss if mech.team == attacker.team else loss
        elif kind is Displace or kind is HarmPart or kind is HarmEveryPart or kind is HazardCheck:
            mech = state.by_id[task.mech]
            loss = _moved(evaluator, mech, task.path) if kind is Displace else _harmed(evaluator, task, mech)
            value += -loss if mech.team == attacker.team else loss
            # Moving the target brings it within reach of the attacker's other weapons, or takes it away.
            if kind is Displace and mech.id == impact.target and len(task.path) > 1:
                value += _follow_up(evaluator, impact, task.path[-1]) - _follow_up(
                    evaluator, impact, mech.cell
                )
    return value


def _harmed(evaluator: Evaluator, task: HarmPart | HarmEveryPart | HazardCheck, mech: Mech) -> float:
    state, appraisal = evaluator.state, evaluator.appraise(mech)
    if isinstance(task, HarmPart):
        taken = appraisal.hit_on(task.slot, task.count, task.die)
    elif isinstance(task, HarmEveryPart):
        taken = appraisal.blast(task.count, task.die)
    else:
        fails = 1 - float(check_chance(state, mech, task.slot or mech.parts_left.mobility, "hazard"))
        taken = fails * appraisal.blast(state.ruleset.blast_dice, state.ruleset.hazard_die)
    return taken * evaluator.priority(mech)


def _moved(evaluator: Evaluator, mech: Mech, path: tuple[Cell, ...]) -> float:
    """The worth that a mech loses by it."""
    start, end, weights = path[0], path[-1], evaluator.weights
    if start == end:
        return 0.0
    place = weights.displaced * (evaluator.danger(mech, end) - evaluator.danger(mech, start))
    setback = 0.0
    for number, goal in enumerate(evaluator.goals(mech)):
        if goal.kind == "reach":
            costs = travel.to_cells(evaluator.state.ground, mech.parts_left.gait, goal.cells)
            setback += weights.run_pull * min(costs[end] - costs[start], len(path))
        elif goal.kind == "hold" and (start in goal.cells) != (end in goal.cells):
            place += evaluator.stake(mech, number) * (
                weights.ousted if start in goal.cells else -weights.ousted
            )
    return setback + (place if mech.status.activated else place * weights.recoverable)


def _follow_up(evaluator: Evaluator, impact: Impact, at: Cell) -> float:
    """Roughly what the attacker's other weapons would do, were the target at `at`."""
    state, value = evaluator.state, 0.0
    mech, target = state.by_id[impact.attacker], state.by_id[impact.target]
    distance = state.grid.distance(impact.origin, at)
    for weapon in mech.parts_left.weapons:
        slot = weapon.slot
        idle = slot != impact.slot and slot != "core" and slot not in mech.status.acted
        if (
            idle
            and distance <= weapon.standing_reach + weapon.charge
            and state.ground.sees(at, impact.origin)
        ):
            die = weapon.terms(targeting.range_facts(weapon, distance)).die
            hit = evaluator.appraise(target).best_hit(weapon.damage, weapon.top)
            value += hit * landing(die, False, 0, 0, evaluator.criticals)
    return value * evaluator.weights.follow_up


def _loss_at(evaluator: Evaluator, task: Task, mech: Mech, cell: Cell) -> float:
    """The worth that a mech loses by a change to the cell that it stands in."""
    state, weights = evaluator.state, evaluator.weights
    appraisal, ruleset = evaluator.appraise(mech), state.ruleset
    if type(task) is Linger and task.what == "smoke":
        return 0.0 if cell in state.ground.smoke else -weights.smoke * evaluator.danger(mech, cell)
    becomes = task.terrain if type(task) is ChangeGround else "open"
    uncovered = int(state.ground.terrain[cell] == "cover") - int(becomes == "cover")
    loss = weights.uncovered * uncovered * appraisal.typical_hit
    if type(task) is Linger:
        loss += weights.pinned * appraisal.blast(ruleset.blast_dice, ruleset.hazard_die)
    return loss
