"""Rolling an attack: the check, any pushes, the contest and the damage."""

from dicemech import rules

from .. import statuses
from ..actions import Action, Attack, Hold, Push
from ..agenda import Decision, Task
from ..context import ActionContext
from ..effect import ApplyEffect, AttackResult, Impact, triggered
from ..events import AttackRolled, Contested, Hit, Missed, Pushed
from ..mech import Mech
from ..plan import Contest, PendingAttack
from ..state import State
from .condition import drop_items, expose, fail_critically, set_chain, spend_action, use_supply
from .harm import harm_part, harm_with_overflow, roll_damage
from .targeting import plan_attack

PUSH, HOLD = Push(), Hold()


class PushOrHold(Decision, frozen=True):
    pushable: PendingAttack  # `Progress.pending` finds it by this name

    def mechs(self) -> tuple[int, ...]:
        return self.pushable.plan.attacker, self.pushable.plan.target

    def side(self, state: State) -> int:
        return state.by_id[self.pushable.plan.attacker].side

    def options(self, state: State) -> list[Action]:
        return [HOLD, PUSH]

    def answer(self, context: ActionContext, action: Action) -> None:
        if type(action) is Push:
            _push(context, context.state.by_id[self.pushable.plan.attacker], self.pushable)
        else:
            Strike(self.pushable).run(context)


class Strike(Task, frozen=True):
    attack: PendingAttack

    def mechs(self) -> tuple[int, ...]:
        return self.attack.plan.attacker, self.attack.plan.target

    def run(self, context: ActionContext) -> None:
        plan = self.attack.plan
        mech = context.state.by_id[plan.attacker]
        result = _strike(context, mech, self.attack)
        weapon = mech.loadout.weapons[plan.slot]
        if weapon.effects:
            impact = Impact(mech.id, mech.cell, plan.target, self.attack.chain.top)
            context.queue(*[ApplyEffect(effect, impact) for effect in triggered(weapon, result)])


def may_push(state: State, mech: Mech, chain: rules.Chain) -> bool:
    return state.ruleset.pushing and rules.can_push(chain) and not mech.dazed


def attack(context: ActionContext, mech: Mech, attack: Attack) -> None:
    state = context.state
    plan = plan_attack(state, mech, attack.slot, state.by_id[attack.target], attack.aid)
    spend_action(context, mech, plan.slot)
    if mech.status.attack_jammed:
        context.remove(mech.id, statuses.AttackJammed)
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
    _ask_or_strike(context, mech, PendingAttack(plan, attack.aim, roll, plan.chain))


def _push(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    slot = pending.plan.slot
    roll, left = rules.push(pending.roll, pending.chain, context)
    set_chain(context, mech, slot, left)
    context.events.append(Pushed(mech.id, slot, pending.chain.top, left, roll, pending.plan.glances(roll)))
    if slot == "core":
        drop_items(context, mech, left)
    expose(context, mech, "push")
    _ask_or_strike(context, mech, PendingAttack(pending.plan, pending.aim, roll, left))


def _ask_or_strike(context: ActionContext, mech: Mech, pending: PendingAttack) -> None:
    context.queue(PushOrHold(pending) if may_push(context.state, mech, pending.chain) else Strike(pending))


def _strike(context: ActionContext, mech: Mech, pending: PendingAttack) -> AttackResult:
    plan, roll, die = pending.plan, pending.roll, pending.chain.top
    if not roll.success:
        _miss(context, mech, pending)
        return "miss"
    if plan.contest and _is_stopped(context, plan.contest, roll.total, die):
        return "stopped"

    context.events.append(Hit(mech.id, plan.slot, plan.target, pending.aim, roll.critical))
    if pending.aim is not None:
        if mech.status.overdrive:
            context.remove(mech.id, statuses.Overdrive)
        damage = roll_damage(context, plan.damage_dice(roll.critical, roll), die, plan.bonus)
        harm_with_overflow(context, context.state.by_id[plan.target], pending.aim, damage, "aimed")
    return "critical" if roll.critical else "hit"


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
