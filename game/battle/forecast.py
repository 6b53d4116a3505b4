"""The exact odds of an attack, before it is rolled and while it waits for a push."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from dicemech import rules
from dicemech.rules import Chain, Damage, Roll, odds

from .plan import AttackPlan
from .squad import Slot
from .state import PendingAttack, State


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
    # For each part that a hit can harm, entry k is the chance that a hit happens and takes exactly
    # k dice, with every miss counted under 0. The last entry is the chance that it is wrecked.
    lost: dict[Slot, tuple[Fraction, ...]]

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
    return _with_harm(state, plan, aim, plan_chances(state, plan), plan.chain.top, None)


def forecast_pending(state: State, pending: PendingAttack, *, push: bool) -> Forecast:
    """The odds if the attacker holds now, or pushes once and then holds."""
    plan, roll = pending.plan, pending.roll
    die = (pending.chain.without_top() if push else pending.chain).top
    contest_die = plan.contest.die if plan.contest else 0
    chances = total_chances(roll.total, roll.critical, die if push else 0, contest_die)
    return _with_harm(state, plan, pending.aim, chances, die, roll)


def _with_harm(
    state: State, plan: AttackPlan, aim: Slot | None, chances: Chances, die: int, roll: Roll | None
) -> Forecast:
    target = state.mechs[plan.target]
    overflows = aim not in (None, "core")
    lost: dict[Slot, list[Fraction]] = {}

    def add(slot: Slot, weight: Fraction, spread: tuple[Fraction, ...]) -> None:
        so_far = lost.get(slot, [1 - chances.hit] + [Fraction(0)] * (len(spread) - 1))
        lost[slot] = [before + weight * chance for before, chance in zip(so_far, spread, strict=True)]

    for critical, weight in ((False, chances.plain), (True, chances.critical)):
        damage = Damage(plan.damage_dice(critical, roll), die, plan.bonus)
        for slot in [aim] if aim else target.aims():
            harm = odds.harm(
                target.chain(slot),
                damage,
                soak_order=state.ruleset.soak_order,
                overflow_to=target.chain("core") if overflows else None,
            )
            add(slot, weight, harm.lost)
            if overflows:
                add("core", weight, harm.overflow_lost)
    return Forecast(chances, {slot: tuple(spread) for slot, spread in lost.items()})
