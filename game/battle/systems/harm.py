"""Damage, and what it does: lost dice, wrecked parts, breach, overflow and a shaken pilot."""

from functools import lru_cache

from dicemech import rules

from .. import statuses
from ..context import ActionContext
from ..events import Breached, DamageRolled, HarmCause, Harmed, PartWrecked
from ..mech import Mech
from ..squad import STATS, Slot
from ..wear import most_lost, soak_line
from .cargo import drop_cargo
from .condition import drop_items, end_spotting, put_out, set_chain, squeeze_stat


def roll_damage(context: ActionContext, count: int, die: int, bonus: int = 0) -> int:
    faces = tuple([context.roll(die) for _ in range(count)])
    context.events.append(DamageRolled(die, faces, bonus))
    return sum(faces) + bonus


@lru_cache(maxsize=4096)
def _split(chain: rules.Chain, most: int, order: rules.SoakOrder) -> tuple[rules.Chain, list[rules.Chain]]:
    """The dice that one hit can take, and what is left after it takes 0, 1, ... of them."""
    left = [rules.after_losing(chain, lost, soak_order=order) for lost in range(most + 1)]
    return left[-1].lost_from(chain), left


def harm_part(context: ActionContext, mech: Mech, slot: Slot, damage: int, cause: HarmCause) -> int:
    """Returns the overflow."""
    ruleset, chain = context.state.ruleset, mech.chain(slot)
    at_risk, left = _split(chain, most_lost(ruleset, chain), ruleset.soak_order)
    harm = rules.harm(at_risk, damage, context, soak_order=ruleset.soak_order)
    if at_risk is not chain:
        harm = rules.Harm(damage, harm.dice, harm.faces, harm.lost, left[harm.lost], harm.overflow)
    if harm.lost:
        set_chain(context, mech, slot, harm.left)
    context.events.append(Harmed(mech.id, slot, cause, harm))
    if not harm.left.top:
        _wreck(context, mech, slot)
    elif harm.lost and slot == "core":
        drop_items(context, mech, harm.left)
        _shake(context, mech)
    return harm.overflow


def harm_with_overflow(context: ActionContext, mech: Mech, slot: Slot, damage: int, cause: HarmCause) -> None:
    for soaker, _ in soak_line(context.state.ruleset, mech.parts_left.by_slot, slot):
        damage = harm_part(context, mech, soaker, damage, cause if soaker == slot else "overflow")
        if not damage:
            break


def harm_every_part(context: ActionContext, mech: Mech, count: int, die: int, cause: HarmCause) -> None:
    """The core comes last, and only if the mech was breached before it began."""
    for slot in sorted(mech.aims(), key=lambda slot: slot == "core"):
        harm_part(context, mech, slot, roll_damage(context, count, die), cause)


def _wreck(context: ActionContext, mech: Mech, slot: Slot) -> None:
    context.events.append(PartWrecked(mech.id, slot))
    if slot == "core":
        put_out(context, mech, "core_wrecked")
        return
    end_spotting(context, mech, slot)
    drop_cargo(context, mech)
    if not mech.status.breached:
        context.add(mech.id, statuses.Breached())
        context.events.append(Breached(mech.id))


def _shake(context: ActionContext, mech: Mech) -> None:
    if context.state.ruleset.pilots and context.state.ruleset.shaken and not mech.loadout.is_structure:
        standing = [stat for stat, die in zip(STATS, mech.cockpit.stats, strict=True) if die]
        squeeze_stat(context, mech, standing[context.roll(len(standing)) - 1], shaken=True)
