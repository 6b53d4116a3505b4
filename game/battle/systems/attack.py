"""Rolling an attack: the check, any pushes, the contest and the damage."""

from dicemech import rules

from .. import statuses
from ..actions import Attack
from ..context import ActionContext
from ..events import AttackRolled, Contested, Hit, Missed, Pushed
from ..impact import AttackResult, after_roll, before_roll, effects_of, impact_of
from ..mech import Mech
from ..plan import AttackPlan, Contest, PendingAttack
from ..squad import Slot
from ..state import State
from .condition import drop_items, expose, fail_critically, set_chain, spend_action, use_supply
from .harm import harm_part, harm_with_overflow, roll_damage
from .targeting import plan_attack


def may_push(state: State, mech: Mech, chain: rules.Chain) -> bool:
    return state.ruleset.pushing and rules.can_push(chain) and not mech.dazed


def begin(context: ActionContext, mech: Mech, attack: Attack) -> PendingAttack:
    state = context.state
    plan = plan_attack(state, mech, attack.slot, state.by_id[attack.target], attack.aid)
    spend_action(context, mech, plan.slot)
    if mech.status.attack_jammed:
        context.remove(mech.id, statuses.AttackJammed)
    if effects := effects_of(state, plan):
        for task in before_roll(state, effects, impact_of(state, plan, plan.chain.top)):
            task.run(context)
    return roll_attack(context, mech, plan, attack.aim)


def roll_attack(context: ActionContext, mech: Mech, plan: AttackPlan, aim: Slot | None) -> PendingAttack:
    roll = rules.check(
        plan.chain,
        context,
        advantage=bool(plan.advantages),
        impaired=bool(plan.impairments),
        item=plan.item is not None,
        helper=plan.helper.chain if plan.helper else None,
        criticals=context.state.ruleset.criticals,
    )
    context.events.append(AttackRolled(plan, aim, roll))
    # The core's usage die is its repair kit, which a ram leaves alone.
    if plan.slot != "core":
        use_supply(context, mech, plan.slot)
    return PendingAttack(plan, aim, roll, plan.chain)


def push(context: ActionContext, mech: Mech, pending: PendingAttack) -> PendingAttack:
    slot = pending.plan.slot
    roll, left = rules.push(pending.roll, pending.chain, context)
    set_chain(context, mech, slot, left)
    context.events.append(Pushed(mech.id, slot, pending.chain.top, left, roll, pending.plan.glances(roll)))
    if slot == "core":
        drop_items(context, mech, left)
    expose(context, mech, "push")
    return PendingAttack(pending.plan, pending.aim, roll, left)


def strike(context: ActionContext, pending: PendingAttack) -> None:
    state, plan = context.state, pending.plan
    mech = state.by_id[plan.attacker]
    result = _resolve(context, mech, pending)
    # Decided before the damage, so that they are exactly what was previewed.
    if effects := effects_of(state, plan):
        context.queue(*after_roll(state, effects, impact_of(state, plan, pending.chain.top), result))
    if result == "hit" or result == "critical":
        _deal_damage(context, mech, pending)


def _resolve(context: ActionContext, mech: Mech, pending: PendingAttack) -> AttackResult:
    plan, roll, die = pending.plan, pending.roll, pending.chain.top
    if not roll.success:
        _miss(context, mech, pending)
        return "miss"
    if plan.contest and _is_stopped(context, plan.contest, roll.total, die):
        return "stopped"

    context.events.append(Hit(mech.id, plan.slot, plan.target, pending.aim, roll.critical))
    return "critical" if roll.critical else "hit"


def _deal_damage(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    plan, roll = pending.plan, pending.roll
    if pending.aim is not None:
        if mech.status.overdrive:
            context.remove(mech.id, statuses.Overdrive)
        count = plan.damage_dice(roll.critical, roll)
        damage = roll_damage(context, count, pending.chain.top, plan.flat_damage(roll))
        target = context.state.by_id[plan.target]
        harm_with_overflow(context, target, pending.aim, damage, "aimed")


def _miss(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    plan = pending.plan
    context.events.append(Missed(mech.id, plan.target))
    if pending.roll.critical:
        fail_critically(context, mech, plan.item)
    if plan.helper:
        expose(context, mech, "failed_help")
        expose(context, context.state.by_id[plan.helper.mech], "failed_help")


def _is_stopped(context: ActionContext, contest: Contest, total: int, damage_die: int) -> bool:
    face = context.roll(contest.die)
    stopped = face > total
    context.events.append(Contested(contest, face, total, stopped))
    count = context.state.ruleset.shield_dice
    if stopped and contest.kind == "block" and count:
        damage = roll_damage(context, count, damage_die)
        harm_part(context, context.state.by_id[contest.mech], contest.slot, damage, "block")
    return stopped
