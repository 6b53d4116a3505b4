"""What an attack from where a mech stands is worth, and whether to push it."""

from functools import lru_cache
from typing import Any

from dicemech.game.battle.forecast import total_chances
from dicemech.game.battle.impact import effects_of, impact_of
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan, PendingAttack
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.systems import held_shots
from dicemech.rules import Chain

from .chances import landing
from .effects import worth_of
from .evaluator import Evaluator


class Shot:
    def __init__(self, evaluator: Evaluator, plan: AttackPlan) -> None:
        state = evaluator.state
        self.plan = plan
        self.slot: Slot = plan.slot
        self.target = target = state.by_id[plan.target]
        self.chance = _chance(evaluator, plan)
        top = plan.chain.top
        effects: tuple[Any, ...] = effects_of(state, plan)
        impact = impact_of(state, plan, top, told=False)
        self.effects = worth_of(evaluator, effects, impact) if effects else 0.0
        self.hit = self.effects + _damage(evaluator, plan, plan.damage_dice(), top, plan.bonus)
        self.value = self.chance * self.hit
        self.acts_on_a_miss = any("miss" in each.triggers for each in effects)
        if self.acts_on_a_miss:
            self.value += (1 - self.chance) * worth_of(evaluator, effects, impact, "miss")
        mech = state.by_id[plan.attacker]
        if evaluator.heed_effects and mech.weapon(self.slot).held_dice:
            # The weapon could wait instead, and this target stands for whoever would move.
            self.value -= evaluator.weights.holding * held_shot(evaluator, mech, self.slot, target)


def _chance(evaluator: Evaluator, plan: AttackPlan) -> float:
    helper_die = plan.helper.chain.top if plan.helper else 0
    contest_die = plan.contest.die if plan.contest else 0
    return landing(plan.die, plan.item is not None, helper_die, contest_die, evaluator.criticals)


def _damage(evaluator: Evaluator, plan: AttackPlan, count: int, die: int, bonus: int) -> float:
    target = evaluator.state.by_id[plan.target]
    return (
        evaluator.appraise(target).best_hit(count, die, bonus) * evaluator.priority(target)
        if plan.aimed
        else 0.0
    )


def _effects(evaluator: Evaluator, plan: AttackPlan, die: int) -> float:
    effects = effects_of(evaluator.state, plan)
    return worth_of(evaluator, effects, impact_of(evaluator.state, plan, die, told=False)) if effects else 0.0


def held_shot(evaluator: Evaluator, holder: Mech, slot: Slot, target: Mech) -> float:
    """The worth that it would take."""
    plan, aim = held_shots.plan_held_shot(evaluator.state, holder, slot, target)
    return _chance(evaluator, plan) * evaluator.appraise(target).hit_on(aim, plan.damage_dice(), plan.die)


@lru_cache(maxsize=1024)
def _lands(total: int, push_die: int, contest_die: int) -> float:
    return float(total_chances(total, False, push_die, contest_die).plain)


_without_top = lru_cache(maxsize=1024)(Chain.without_top)


def worth_pushing(evaluator: Evaluator, pending: PendingAttack, shot: Shot | None, cell: int) -> bool:
    """`shot` is the attack as it was weighed, if that is known. The mech means to end on `cell`."""
    plan, roll, chain = pending.plan, pending.roll, pending.chain
    contest_die = plan.contest.die if plan.contest else 0
    success, total, next_die = roll.success, roll.total, chain.dice[-2]
    if success and total >= contest_die and not plan.push_adds_damage:
        return False
    mech = evaluator.state.by_id[plan.attacker]
    own = evaluator.appraise(mech)
    cost = evaluator.dice_cost(mech) * (own.worth - own.with_chain(plan.slot, _without_top(chain)))
    # A critical failure that stands exposes the mech anyway.
    if success or not roll.critical:
        cost += evaluator.exposure(mech, cell)
    effects = shot.effects if shot and chain.top == plan.chain.top else _effects(evaluator, plan, chain.top)
    if success:
        damage = _damage(
            evaluator, plan, plan.damage_dice(roll.critical, roll), chain.top, plan.flat_damage(roll)
        )
        cost += _lands(total, 0, contest_die) * (damage + effects) + evaluator.weights.push_margin * own.worth
    lands = _lands(total, next_die, contest_die)
    damage = _damage(evaluator, plan, plan.damage_dice(False, roll), next_die, plan.flat_damage(roll, 1))
    if lands * (damage + max(effects, 0.0)) <= cost:
        return False
    # Only now is it worth asking what a smaller die leaves of the effects.
    return (
        lands * (damage + (effects if next_die == chain.top else _effects(evaluator, plan, next_die))) > cost
    )
