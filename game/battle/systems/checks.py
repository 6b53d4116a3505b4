"""The checks that are not attacks: crossing a hazard, and repairing."""

from fractions import Fraction
from typing import Literal

from dicemech.rules import check, odds

from ..context import ActionContext
from ..events import Checked
from ..mech import Mech
from ..plan import Cause
from ..squad import Slot
from ..state import State
from .condition import fail_critically

Purpose = Literal["hazard", "repair"]


def _steps(mech: Mech, purpose: Purpose) -> tuple[tuple[Cause, ...], tuple[Cause, ...]]:
    advantages = tuple(Cause("ability", name) for name in mech.abilities_for((purpose,)))
    return advantages, (Cause("jammed"),) if mech.status.activation_jammed else ()


def check_chance(state: State, mech: Mech, slot: Slot, purpose: Purpose, item: bool = True) -> Fraction:
    """The exact chance that `make_check` succeeds."""
    if not mech.chain(slot):
        return Fraction(0)
    advantages, impairments = _steps(mech, purpose)
    return odds.check(
        mech.chain(slot),
        advantage=bool(advantages),
        impaired=bool(impairments),
        item=item and mech.item_for((purpose,)) is not None,
        criticals=state.ruleset.criticals,
    ).success


def make_check(context: ActionContext, mech: Mech, slot: Slot, purpose: Purpose, item: bool = True) -> bool:
    """Roll a part's chain, with an item if one fits and is wanted."""
    if not mech.chain(slot):
        context.events.append(Checked(mech.id, slot, purpose, None))
        return False
    advantages, impairments = _steps(mech, purpose)
    used = mech.item_for((purpose,)) if item else None
    roll = check(
        mech.chain(slot),
        context,
        advantage=bool(advantages),
        impaired=bool(impairments),
        item=used is not None,
        criticals=context.state.ruleset.criticals,
    )
    name = used.name if used else None
    context.events.append(Checked(mech.id, slot, purpose, roll, advantages, impairments, name))
    if roll.critical_failure:
        fail_critically(context, mech, name)
    return roll.success
