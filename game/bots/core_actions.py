"""What the core, a sensor or a shield could do, and what each would be worth."""

from collections.abc import Collection, Iterator

from dicemech.game.battle.actions import Action, Guard, Spot, Stunt
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.squad import STATS, Slot, StatName
from dicemech.game.battle.systems import stunts, support, targeting
from dicemech.rules import LADDER, odds

from . import travel
from .judge import Judge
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
_FLUSHED = 0.3
# The movement points that any successful dash gives.
_DASH = 2


def _stunt_risk(judge: Judge, mech: Mech, stat: StatName, exposure: float) -> float:
    die = mech.cockpit.stats[STATS.index(stat)]
    disaster, setback, _ = _SQUEEZE[die]
    loss = (_WILL_LOSS if stat == "wil" else _BODY_LOSS)[die]
    return disaster * loss * judge.weights.nerve * judge.appraise(mech).worth + setback * exposure


def overdrive(judge: Judge, mech: Mech, plans: list[AttackPlan], exposure: float) -> Iterator[Option]:
    aimed = [plan for plan in plans if not plan.blast]
    if not aimed:
        return
    die = mech.cockpit.stats[STATS.index("str")]
    _, setback, success = _SQUEEZE[die]
    bonus = setback * judge.state.ruleset.overdrive_setback + success * (5 + die) / 2
    all_miss = 1.0
    for plan in aimed:
        all_miss *= max(0.0, 0.85 - judge.chance(plan))
    plan = aimed[0]
    per_point = judge.hit(plan, plan.chain.top) / (plan.damage_dice() * mean_face(plan.chain.top))
    yield (1 - all_miss) * bonus * per_point - _stunt_risk(judge, mech, "str", exposure), stunts.OVERDRIVE


def jams(judge: Judge, mech: Mech, seen: list[Mech], exposure: float) -> Iterator[Option]:
    _, setback, success = _SQUEEZE[mech.cockpit.stats[STATS.index("wil")]]
    if free := [enemy for enemy in seen if not enemy.status.activation_jammed]:
        firepower, target = max([(judge.menace(enemy).firepower, enemy.id) for enemy in free])
        gain = judge.weights.jam * firepower * judge.appraise(mech).fragility * (success + setback / 2)
        yield gain - _stunt_risk(judge, mech, "wil", exposure), Stunt("wil", target)


def dash(judge: Judge, mech: Mech, bearing: Collection[Slot], exposure: float) -> Iterator[Option]:
    """`bearing` is the weapons that have a target already."""
    success = _SQUEEZE[mech.cockpit.stats[STATS.index("dex")]][2]
    gain = _gain_from_dash(judge, mech, bearing) * (success + 0.05)
    yield gain - _stunt_risk(judge, mech, "dex", exposure), stunts.DASH


def _gain_from_dash(judge: Judge, mech: Mech, bearing: Collection[Slot]) -> float:
    """Roughly what a few more steps would bring: the zone, or an idle weapon's attack."""
    state, mobility = judge.state, mech.best_mobility()
    if not mech.parts[mobility].chain.top:
        return 0.0
    gain = 0.0
    if state.board.zone and not bearing:
        to_zone = travel.to_zone(state.grid, mech.loadout.parts[mobility].gait)
        if 0 < to_zone[mech.position.cell] <= _DASH:
            gain = judge.zone_stake(mech) / 2
    lines = state.grid.sightlines(mech.position.cell)
    for slot in targeting.ready_weapons(mech):
        if slot != "core" and slot not in bearing:
            weapon = mech.loadout.weapons[slot]
            for enemy in state.enemies[mech.side]:
                if 0 < lines[enemy.position.cell] <= weapon.reach + _DASH:
                    hit = judge.appraise(enemy).best_hit(weapon.damage, mech.parts[slot].chain.top)[0]
                    gain = max(gain, 0.4 * hit)
    return gain


def spots(
    judge: Judge, mech: Mech, slot: Slot, seen: list[Mech], plans: list[AttackPlan]
) -> Iterator[Option]:
    state = judge.state
    allies = [ally for ally in state.allies[mech.side] if ally is not mech]
    # A small helping die makes the odds worse.
    helps = judge.weights.help if state.ruleset.help and mech.parts[slot].chain.top >= 8 else 0.0
    for enemy in seen:
        covered = targeting.strips_cover(state, slot) and targeting.in_cover(state, enemy)
        if enemy.status.spotted_by and not covered:
            continue
        appraisal = judge.appraise(enemy)
        lines = state.grid.sightlines(enemy.position.cell)
        share = 0.0
        for ally in allies:
            sightline = lines[ally.position.cell]
            lobs = sightline < 0 and ally.loadout.indirect
            if sightline > 0 or lobs:
                share += _FLUSHED if covered or lobs else helps
        value = share * appraisal.best_hit(2, 8)[0]
        if covered:
            for plan in plans:
                if plan.target == enemy.id and not plan.melee:
                    contest = targeting.contest_for(state, enemy, False)
                    chance = landing(plan.die, plan.item is not None, 0, contest.die if contest else 0, True)[
                        0
                    ]
                    hit = judge.hit(plan, plan.chain.top, critical=bool(plan.cover_dice))
                    value += chance * hit - judge.attack(plan)
        yield value, Spot(slot, enemy.id)


def repairs(judge: Judge, mech: Mech) -> Iterator[Option]:
    state = judge.state
    for repair in support.offer_repairs(state, mech):
        patient = state.mechs[repair.mech]
        appraisal = judge.appraise(patient)
        mended = patient.chain(repair.limb).with_die(support.die_to_regain(patient, repair.limb))
        chance = 1 - landing(mech.parts["core"].chain.top, repair.item, 0, 0, state.ruleset.criticals)[1]
        yield chance * (appraisal.with_chain(repair.limb, mended) - appraisal.worth), repair


def best_guard(judge: Judge, mech: Mech) -> Guard | None:
    """Turn a shield to an unshielded ally in more danger than its own mech."""
    state = judge.state
    best, most = None, 0.0
    for guard in support.offer_guards(state, mech):
        ally = state.mechs[guard.ally]
        if not targeting.contest_for(state, ally, False):
            gain = judge.danger(ally, ally.position.cell) - 1.3 * judge.danger(mech, mech.position.cell)
            if gain > most:
                best, most = guard, gain
    return best
