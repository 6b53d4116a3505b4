"""The exact odds of an attack, before it is rolled and while it waits for a push."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from dicemech import rules
from dicemech.rules import Chain, Damage, odds

from .harm_odds import HarmOdds
from .impact import AttackResult, effects_of, impact_of, preview
from .plan import AttackPlan, PendingAttack
from .squad import Slot
from .state import State


class Chances(Struct, frozen=True):
    """How a roll fares against the target number and the contest. The four add up to 1."""

    miss: Fraction
    stopped: Fraction
    plain: Fraction
    critical: Fraction

    @property
    def hit(self) -> Fraction:
        return self.plain + self.critical


class Forecast(Struct, frozen=True):
    chances: Chances
    # For each part of the target that the attack can harm, entry k is the chance that it loses exactly
    # k dice, misses included. The last entry is the chance that it is wrecked.
    lost: dict[Slot, tuple[Fraction, ...]]
    others: dict[int, dict[Slot, tuple[Fraction, ...]]] = {}  # the same for each other mech that it can harm

    def wrecks(self, slot: Slot) -> Fraction:
        return self.lost[slot][-1] if slot in self.lost else Fraction(0)


def _against(results: Iterable[tuple[tuple[int, bool], Fraction]], contest_die: int) -> Chances:
    miss = stopped = plain = critical = Fraction(0)
    for (total, is_critical), chance in results:
        if total < rules.TARGET:
            miss += chance
            continue
        through = chance * min(total, contest_die) / contest_die if contest_die else chance
        stopped += chance - through
        if is_critical:
            critical += through
        else:
            plain += through
    return Chances(miss, stopped, plain, critical)


@lru_cache(maxsize=4096)
def roll_chances(die: int, item: bool, helper_die: int, contest_die: int, criticals: bool) -> Chances:
    """For an attack that is not pushed. A die of 0 means that there is none."""
    helper = Chain([helper_die]) if helper_die else None
    results = odds.check(Chain([die]), item=item, helper=helper, criticals=criticals).results
    return _against(results.items(), contest_die)


@lru_cache(maxsize=4096)
def total_chances(total: int, critical: bool, push_die: int, contest_die: int) -> Chances:
    """For a roll that stands as it is, or is pushed once more with `push_die`."""
    if not push_die:
        return _against([((total, critical), Fraction(1))], contest_die)
    faces = range(1, push_die + 1)
    return _against((((total + face, False), Fraction(1, push_die)) for face in faces), contest_die)


def plan_chances(state: State, plan: AttackPlan) -> Chances:
    helper_die = plan.helper.chain.top if plan.helper else 0
    contest_die = plan.contest.die if plan.contest else 0
    return roll_chances(plan.die, plan.item is not None, helper_die, contest_die, state.ruleset.criticals)


def forecast(state: State, plan: AttackPlan, aim: Slot | None) -> Forecast:
    """The odds of an attack that is not pushed."""
    chances = plan_chances(state, plan)
    return _with_harm(state, plan, aim, chances, None)


def forecast_pending(state: State, pending: PendingAttack, *, push: bool) -> Forecast:
    """The odds if the attacker holds now, or pushes once and then holds."""
    plan, roll = pending.plan, pending.roll
    die = (pending.chain.without_top() if push else pending.chain).top
    contest_die = plan.contest.die if plan.contest else 0
    chances = total_chances(roll.total, roll.critical, die if push else 0, contest_die)
    return _with_harm(state, plan, pending.aim, chances, pending, push)


def _with_harm(
    state: State,
    plan: AttackPlan,
    aim: Slot | None,
    chances: Chances,
    pending: PendingAttack | None,
    push: bool = False,
) -> Forecast:
    roll, chain = (pending.roll, pending.chain) if pending else (None, plan.chain)
    die = (chain.without_top() if push else chain).top
    target, impact = state.by_id[plan.target], impact_of(state, plan, die)
    results: dict[AttackResult, Fraction] = {
        "miss": chances.miss,
        "stopped": chances.stopped,
        "hit": chances.plain,
        "critical": chances.critical,
    }
    effects = {result: preview(state, effects_of(state, plan), impact, result) for result in results}
    block = (
        plan.contest if plan.contest and plan.contest.kind == "block" and state.ruleset.shield_dice else None
    )
    touched = {mech for tasks in effects.values() for task in tasks for mech in task.mechs()}
    lost = {}
    for mech in sorted(touched | {target.id, block.mech if block else target.id}):
        harm = HarmOdds(state.by_id[mech], plan.slot if push and mech == plan.attacker else None)
        for result, chance in results.items():
            cases = harm.unharmed(chance)
            if aim and mech == target.id and result in ("hit", "critical"):
                flat = plan.flat_damage(roll, push) if roll else plan.bonus
                damage = Damage(plan.damage_dice(result == "critical", roll), die, flat)
                cases = harm.with_overflow(cases, aim, damage)
            elif block and mech == block.mech and result == "stopped":
                cases = [harm.without_overflow(cases[0], block.slot, Damage(state.ruleset.shield_dice, die))]
            for task in effects[result]:
                cases = harm.after(cases, task)
            harm.count(cases)
        lost[mech] = harm.lost()
    return Forecast(chances, lost.pop(target.id), {mech: parts for mech, parts in lost.items() if parts})
