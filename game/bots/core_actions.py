"""What the core, a sensor or a shield could do, and what each would be worth."""

from collections.abc import Iterator
from operator import itemgetter

from msgspec.structs import replace

from dicemech.game.battle.actions import Action, Guard, Spot, Stunt
from dicemech.game.battle.board import Cell
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.systems import stunts, support, targeting
from dicemech.rules import LADDER, odds

from . import travel
from .evaluator import Evaluator, Shot
from .ranges import landing
from .worth import mean_face

Option = tuple[float, Action]

_SQUEEZE = {
    die: (float(chances.disaster), float(chances.setback), float(chances.success))
    for die in LADDER
    for chances in [odds.squeeze(die)]
}
# The share of a mech's worth that goes when a stat drops from this die.
_BODY_LOSS = {4: 1.0, 6: 0.07, 8: 0.025, 10: 0.015, 12: 0.01}
_WILL_LOSS = {4: 0.2, 6: 0.02, 8: 0.015, 10: 0.01, 12: 0.01}
# A spot on an enemy in cover, or out of an indirect weapon's sight, as a share of a hit for each ally.
_FLUSHED = 0.22
# The movement points that any successful dash gives.
_DASH = 2


def stunts_worth_trying(
    evaluator: Evaluator, mech: Mech, cell: Cell, seen: list[Mech], shots: list[Shot], may_dash: bool
) -> list[Option]:
    """Each stunt that might gain anything, less its risk. The mech means to end on `cell`."""
    str_die, dex_die, wil_die = mech.cockpit.stats
    tries = []
    if shots and (gain := _gain_from_overdrive(evaluator, str_die, shots)):
        tries.append((gain, str_die, _BODY_LOSS, stunts.OVERDRIVE))
    if seen and (jam := _best_jam(evaluator, mech, wil_die, seen)):
        tries.append((jam[0], wil_die, _WILL_LOSS, Stunt("wil", jam[1])))
    if may_dash and (gain := _gain_from_dash(evaluator, mech, shots)):
        tries.append((gain * (_SQUEEZE[dex_die][2] + 0.05), dex_die, _BODY_LOSS, stunts.DASH))
    if not tries:
        return []
    at_stake = evaluator.weights.stunt_risk * evaluator.appraise(mech).worth
    exposure = evaluator.exposure(mech, cell)
    return [
        (gain - _SQUEEZE[die][0] * losses[die] * at_stake - _SQUEEZE[die][1] * exposure, stunt)
        for gain, die, losses, stunt in tries
    ]


def _gain_from_overdrive(evaluator: Evaluator, die: int, shots: list[Shot]) -> float:
    all_miss, per_point = 1.0, 0.0
    for shot in shots:
        plan = shot.plan
        if plan.aimed:
            all_miss *= max(0.0, 0.85 - shot.chance)
            per_point = per_point or shot.hit / (plan.damage_dice() * mean_face(plan.chain.top))
    _, setback, success = _SQUEEZE[die]
    return (
        (1 - all_miss)
        * per_point
        * (setback * evaluator.state.ruleset.overdrive_setback + success * (5 + die) / 2)
    )


def _best_jam(evaluator: Evaluator, mech: Mech, die: int, seen: list[Mech]) -> tuple[float, int] | None:
    free = [
        (evaluator.threats(enemy.parts_left).firepower, enemy.id)
        for enemy in seen
        if not enemy.status.activation_jammed and stunts.in_jam_range(evaluator.state, mech, enemy)
    ]
    if not free:
        return None
    # With more sides, `seen` is in a random order, and the highest id would always be the last side's.
    firepower, target = max(free) if len(evaluator.state.setup.sides) == 2 else max(free, key=itemgetter(0))
    _, setback, success = _SQUEEZE[die]
    threat = evaluator.weights.jam * firepower * evaluator.appraise(mech).fragility
    return threat * (success + setback / 2), target


def _gain_from_dash(evaluator: Evaluator, mech: Mech, shots: list[Shot]) -> float:
    """Roughly what a few more steps would bring: a goal, or an idle weapon's attack."""
    state, mobility = evaluator.state, mech.parts_left.mobility
    if mech.parts_left.crippled:
        return 0.0
    gain = 0.0
    for goal in () if shots and not state.setup.scenario else evaluator.goals(mech):
        to_go = travel.to_cells(state.ground, mech.loadout.parts[mobility].gait, goal.cells)[mech.cell]
        if to_go and goal.kind == "reach":
            gain = max(gain, _DASH * evaluator.weights.run_pull)
        if 0 < to_go <= _DASH and (goal.kind == "reach" or not shots):
            gain = max(gain, evaluator.stake(mech, goal) / 2)
    lines = state.ground.sightlines(mech.cell)
    bearing = {shot.plan.slot for shot in shots}
    for slot in targeting.ready_weapons(mech):
        if slot != "core" and slot not in bearing:
            weapon = mech.loadout.weapons[slot]
            for enemy in state.enemies_of[mech.side]:
                if 0 < lines[enemy.cell] <= weapon.reach + _DASH:
                    hit = evaluator.appraise(enemy).best_hit(weapon.damage, mech.parts_left.tops[slot])[0]
                    gain = max(gain, 0.4 * hit)
    return gain


def spots(evaluator: Evaluator, mech: Mech, slot: Slot, seen: list[Mech], shots: list[Shot]) -> list[Option]:
    state = evaluator.state
    # A small helping die makes the odds worse.
    helps = evaluator.weights.help if state.ruleset.help and mech.parts_left.tops[slot] >= 8 else 0.0
    strips = targeting.strips_cover(state, slot)
    options: list[Option] = []
    for enemy in seen:
        covered = strips and targeting.in_cover(state, enemy)
        if enemy.status.spotted_by and not covered:
            continue
        lines = state.ground.sightlines(enemy.cell)
        share = 0.0
        for ally in state.allies_of[mech.side]:
            if ally is not mech:
                if lines[ally.cell] > 0:
                    share += _FLUSHED if covered else helps
                elif ally.loadout.indirect:
                    share += _FLUSHED
        gain = share * evaluator.appraise(enemy).typical_hit if share else 0.0
        if covered:
            gain += _gain_from_stripping(evaluator, enemy, shots)
        options.append((gain, Spot(slot, enemy.id)))
    return options


def _gain_from_stripping(evaluator: Evaluator, enemy: Mech, shots: list[Shot]) -> float:
    contest = targeting.contest_for(evaluator.state, enemy, False)
    gain = 0.0
    for shot in shots:
        plan = shot.plan
        if plan.target == enemy.id and not plan.melee:
            gain += evaluator.shot(replace(plan, contest=contest, cover_dice=0)).value - shot.value
    return gain


def repairs(evaluator: Evaluator, mech: Mech) -> Iterator[Option]:
    state = evaluator.state
    for repair in support.offer_repairs(state, mech):
        patient = state.by_id[repair.mech]
        appraisal = evaluator.appraise(patient)
        mended = patient.chain(repair.limb).with_die(support.die_to_regain(patient, repair.limb))
        chance = 1 - landing(mech.parts["core"].chain.top, repair.item, 0, 0, state.ruleset.criticals)[1]
        yield chance * (appraisal.with_chain(repair.limb, mended) - appraisal.worth), repair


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
