"""The checks that are not attacks: crossing a hazard, and repairing."""

from fractions import Fraction
from typing import Literal

from dicemech.rules import Chain, check, odds

from ..context import ActionContext
from ..events import Checked
from ..mech import Mech
from ..plan import Cause
from ..squad import Slot
from ..state import State
from .condition import fail_critically

Purpose = Literal["hazard", "repair"]


def check_chance(state: State, mech: Mech, slot: Slot, purpose: Purpose, item: bool = True) -> Fraction:
    """The exact chance that `make_check` succeeds."""
    return chance_with(
        mech,
        mech.chain(slot),
        purpose,
        mech.cockpit.items if item else (),
        mech.dazed,
        mech.status.activation_jammed and mech is state.active,
    )


def chance_with(
    mech: Mech, chain: Chain, purpose: Purpose, items: tuple[int, ...], dazed: bool, jammed: bool = False
) -> Fraction:
    """The same, once harm has left the mech with this chain, these items and perhaps a dazed pilot."""
    if not chain:
        return Fraction(0)
    loadout = mech.loadout
    return odds.check(
        chain,
        advantage=not dazed and bool(loadout.abilities_for((purpose,))),
        impaired=jammed,
        item=loadout.item_for((purpose,), items) is not None,
        criticals=loadout.ruleset.criticals,
    ).success


def make_check(context: ActionContext, mech: Mech, slot: Slot, purpose: Purpose, item: bool = True) -> bool:
    """Roll a part's chain, with an item if one fits and is wanted."""
    if not mech.chain(slot):
        context.events.append(Checked(mech.id, slot, purpose, None))
        return False
    advantages = tuple(Cause("ability", name) for name in mech.abilities_for((purpose,)))
    # A jam waits for the mech's own activation.
    impairments = (Cause("jammed"),) if mech.status.activation_jammed and mech is context.state.active else ()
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
