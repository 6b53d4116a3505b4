"""What the core, a sensor or a shield could do, and what each would be worth."""

from typing import Final

from msgspec.structs import replace

from dicemech.game.battle.actions import Action, Guard, Spot, Stunt
from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.systems import stunts, support, targeting
from dicemech.rules import LADDER, odds

from . import travel
from .chances import landing, mean_face
from .evaluator import Evaluator
from .shots import Shot

Option = tuple[float, Action]

_SQUEEZE: Final = {
    die: (float(chances.disaster), float(chances.setback), float(chances.success))
    for die, chances in zip(LADDER, map(odds.squeeze, LADDER), strict=True)
}
# The share of a mech's worth that goes when a stat drops from this die.
_BODY_LOSS: Final = {4: 1.0, 6: 0.07, 8: 0.025, 10: 0.015, 12: 0.01}
_WILL_LOSS: Final = {4: 0.2, 6: 0.02, 8: 0.015, 10: 0.01, 12: 0.01}
# The movement points that any successful dash gives.
_DASH: Final = 2


def stunts_worth_trying(
    evaluator: Evaluator, mech: Mech, cell: Cell, seen: list[Mech], shots: list[Shot], may_dash: bool
) -> list[Option]:
    """Each stunt that might gain anything, less its risk. The mech means to end on `cell`."""
    str_die, dex_die, wil_die = mech.cockpit.stats
    tries: list[tuple[float, int, float, Stunt]] = []
    if shots and (gain := _gain_from_overdrive(evaluator, str_die, shots)):
        tries.append((gain, str_die, _BODY_LOSS[str_die], stunts.OVERDRIVE))
    if seen and (jam := _best_jam(evaluator, mech, wil_die, seen)):
        tries.append((jam[0], wil_die, _WILL_LOSS[wil_die], Stunt("wil", jam[1])))
    if may_dash and (gain := _gain_from_dash(evaluator, mech, shots)):
        tries.append((gain * (_SQUEEZE[dex_die][2] + 0.05), dex_die, _BODY_LOSS[dex_die], stunts.DASH))
    if not tries:
        return []
    at_stake = evaluator.weights.stunt_risk * evaluator.appraise(mech).worth
    exposure = evaluator.exposure(mech, cell)
    return [
        (gain - _SQUEEZE[die][0] * loss * at_stake - _SQUEEZE[die][1] * exposure, stunt)
        for gain, die, loss, stunt in tries
    ]


def _gain_from_overdrive(evaluator: Evaluator, die: int, shots: list[Shot]) -> float:
    _, setback, success = _SQUEEZE[die]
    bonus = setback * evaluator.state.ruleset.overdrive_setback + success * (5 + die) / 2
    all_miss, per_point = 1.0, 0.0
    for shot in shots:
        plan = shot.plan
        if plan.aimed:
            all_miss *= max(0.0, 0.85 - shot.chance)
            if not per_point:
                appraisal, count, top = evaluator.appraise(shot.target), plan.damage_dice(), plan.chain.top
                added = appraisal.best_hit(count + 1, top) - appraisal.best_hit(count, top)
                per_point = added * evaluator.priority(shot.target) / mean_face(top)
    return evaluator.weights.overdrive * (1 - all_miss) * per_point * bonus


def _best_jam(evaluator: Evaluator, mech: Mech, die: int, seen: list[Mech]) -> tuple[float, int] | None:
    most, target = 0.0, 0
    for enemy in seen:
        if not enemy.status.activation_jammed and stunts.in_jam_range(evaluator.state, mech, enemy):
            # What it could do to us, and not its firepower, or mechs would jam from out of anyone's reach.
            threat = 0.0
            for ally in evaluator.state.allies_of[mech.side]:
                threat = max(threat, evaluator.threat(enemy, ally.cell) * evaluator.appraise(ally).fragility)
            if threat > most:
                most, target = threat, enemy.id
    _, setback, success = _SQUEEZE[die]
    return (evaluator.weights.jam * most * (success + setback / 2), target) if target else None


def _gain_from_dash(evaluator: Evaluator, mech: Mech, shots: list[Shot]) -> float:
    """Roughly what a few more steps would bring: a goal, or an idle weapon's attack."""
    state, weights = evaluator.state, evaluator.weights
    if mech.parts_left.crippled:
        return 0.0
    gain = 0.0
    for place, goal in enumerate(evaluator.goals(mech)):
        to_go = travel.to_cells(state.ground, mech.parts_left.gait, goal.cells)[mech.cell]
        if to_go and goal.kind == "reach":
            gain = max(gain, _DASH * weights.run_pull)
        if 0 < to_go <= _DASH:
            gain = max(gain, weights.dash_to_goal * evaluator.stake(mech, place))
    for weapon in targeting.ready_weapons(mech):
        if weapon.slot != "core" and not any(shot.slot == weapon.slot for shot in shots):
            for enemy in state.enemies_of[mech.side]:
                if 0 < state.ground.sightlines(enemy.cell)[mech.cell] <= weapon.reach + _DASH:
                    gain = max(
                        gain, weights.dash * evaluator.appraise(enemy).best_hit(weapon.damage, weapon.top)
                    )
    return gain


def spots(evaluator: Evaluator, mech: Mech, slot: Slot, seen: list[Mech], shots: list[Shot]) -> list[Option]:
    state, weights = evaluator.state, evaluator.weights
    # A small helping die makes the odds worse.
    helps = weights.help if state.ruleset.help and mech.parts_left.tops[slot] >= 8 else 0.0
    strips = targeting.strips_cover(state, slot)
    options: list[Option] = []
    for enemy in seen:
        covered = strips and targeting.in_cover(state, enemy)
        if enemy.status.spotted_by and not covered:
            continue
        lines = state.ground.sightlines(enemy.cell)
        share = 0.0
        for ally in state.allies_of[mech.side]:
            if ally is not mech and abs(lines[ally.cell]) <= evaluator.appraise(ally).threat.reach:
                if lines[ally.cell] > 0:
                    share += weights.flushed if covered else helps
                elif ally.loadout.indirect:
                    share += weights.flushed
        gain = share * evaluator.appraise(enemy).typical_hit
        if covered:
            gain += _gain_from_stripping(evaluator, enemy, shots)
        options.append((gain, Spot(slot, enemy.id)))
    return options


def _gain_from_stripping(evaluator: Evaluator, enemy: Mech, shots: list[Shot]) -> float:
    contest = targeting.contest_for(evaluator.state, enemy, False)
    gain = 0.0
    for shot in shots:
        if shot.target is enemy and not shot.plan.melee:
            gain += Shot(evaluator, replace(shot.plan, contest=contest, cover_dice=0)).value - shot.value
    return gain


def repairs(evaluator: Evaluator, mech: Mech) -> list[Option]:
    state = evaluator.state
    options: list[Option] = []
    for repair in support.offer_repairs(state, mech):
        patient = state.by_id[repair.mech]
        appraisal = evaluator.appraise(patient)
        mended = patient.chain(repair.limb).with_die(support.die_to_regain(patient, repair.limb))
        chance = landing(mech.parts_left.tops["core"], repair.item, 0, 0, evaluator.criticals)
        gain = appraisal.with_chain(repair.limb, mended) - appraisal.worth
        options.append((evaluator.weights.repair * chance * gain, repair))
    return options


def best_guard(evaluator: Evaluator, mech: Mech) -> Guard | None:
    """Turn a shield to an unshielded ally in more danger than its own mech."""
    state = evaluator.state
    best, most = None, 0.0
    for guard in support.offer_guards(state, mech):
        ally = state.by_id[guard.ally]
        if not targeting.contest_for(state, ally, False):
            gain = evaluator.danger(ally, ally.cell) - 1.3 * evaluator.danger(mech, mech.cell)
            if gain > most:
                best, most = guard, gain
    return best
