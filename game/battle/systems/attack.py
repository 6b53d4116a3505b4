"""Rolling an attack: the check, any pushes, the contest and the damage."""

from dicemech import rules

from ..actions import Attack
from ..context import ActionContext
from ..events import AttackRolled, Contested, Hit, Missed, Pushed
from ..mech import Mech
from ..plan import Contest
from ..state import PendingAttack, State
from .condition import drop_items, expose, fail_critically, use_supply
from .harm import harm_aimed, harm_part, harm_whole_mech, roll_damage
from .targeting import plan_attack


def may_push(state: State, mech: Mech, chain: rules.Chain) -> bool:
    return state.ruleset.pushing and rules.can_push(chain) and not mech.dazed


def attack(context: ActionContext, mech: Mech, attack: Attack) -> None:
    state = context.state
    plan = plan_attack(state, mech, attack.slot, state.mechs[attack.target], attack.aid)
    mech.parts[plan.slot].acted = True
    mech.status.attack_jammed = False
    roll = rules.check(
        plan.chain,
        context,
        advantage=bool(plan.advantages),
        impaired=bool(plan.impairments),
        item=plan.item is not None,
        helper=plan.helper.chain if plan.helper else None,
        criticals=state.ruleset.criticals,
    )
    context.events.append(AttackRolled(plan, attack.aim, roll))
    # The core's usage die is its repair kit, which a ram leaves alone.
    if plan.slot != "core":
        use_supply(context, mech, plan.slot)
    _wait_or_resolve(context, mech, PendingAttack(plan, attack.aim, roll, plan.chain))


def push(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    slot = pending.plan.slot
    roll, left = rules.push(pending.roll, pending.chain, context)
    mech.set_chain(slot, left)
    context.events.append(Pushed(mech.id, slot, pending.chain.top, left, roll, pending.plan.glances(roll)))
    if slot == "core":
        drop_items(context, mech, left)
    expose(context, mech, "push")
    _wait_or_resolve(context, mech, PendingAttack(pending.plan, pending.aim, roll, left))


def _wait_or_resolve(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    if may_push(context.state, mech, pending.chain):
        context.state.turn.pending = pending
    else:
        resolve(context, mech, pending)


def resolve(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    state = context.state
    state.turn.pending = None
    plan, roll, die = pending.plan, pending.roll, pending.chain.top
    if not roll.success:
        _miss(context, mech, pending)
        return
    if plan.contest and _is_stopped(context, plan.contest, roll.total, die):
        return

    target = state.mechs[plan.target]
    context.events.append(Hit(mech.id, plan.slot, target.id, pending.aim, roll.critical))
    if pending.aim is None:
        harm_whole_mech(context, target, die, "blast")
    else:
        mech.status.overdrive = 0
        damage = roll_damage(context, plan.damage_dice(roll.critical, roll), die, plan.bonus)
        harm_aimed(context, target, pending.aim, damage)


def _miss(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    plan = pending.plan
    context.events.append(Missed(mech.id, plan.target))
    if pending.roll.critical:
        fail_critically(context, mech, plan.item)
    if plan.helper:
        expose(context, mech, "failed_help")
        expose(context, context.state.mechs[plan.helper.mech], "failed_help")


def _is_stopped(context: ActionContext, contest: Contest, total: int, damage_die: int) -> bool:
    face = context.roll(contest.die)
    stopped = face > total
    context.events.append(Contested(contest, face, total, stopped))
    count = context.state.ruleset.shield_dice
    if stopped and contest.kind == "block" and count:
        damage = roll_damage(context, count, damage_die)
        harm_part(context, context.state.mechs[contest.mech], contest.slot, damage, "block")
    return stopped
