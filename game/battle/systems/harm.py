"""Damage, and what it does: lost dice, wrecked parts, breach, overflow and a shaken pilot."""

from typing import Literal

from dicemech import rules

from ..events import Breached, DamageRolled, Harmed, PartWrecked
from ..mech import Mech
from ..squad import STATS, Slot
from .condition import drop_items, end_spotting, put_out, squeeze_stat
from .table import Table

HarmCause = Literal["aimed", "overflow", "blast", "block", "hazard"]


def roll_damage(table: Table, count: int, die: int, bonus: int = 0) -> int:
    faces = tuple([table.roll(die) for _ in range(count)])
    table.events.append(DamageRolled(die, faces, bonus))
    return sum(faces) + bonus


def harm_part(table: Table, mech: Mech, slot: Slot, damage: int, cause: HarmCause) -> int:
    """Returns the overflow."""
    harm = rules.harm(mech.chain(slot), damage, table, soak_order=table.state.ruleset.soak_order)
    mech.set_chain(slot, harm.left)
    table.events.append(Harmed(mech.id, slot, cause, harm))
    if not harm.left.top:
        _wreck(table, mech, slot)
    elif harm.lost and slot == "core":
        drop_items(table, mech, harm.left)
        _shake(table, mech)
    return harm.overflow


def harm_aimed(table: Table, mech: Mech, slot: Slot, damage: int) -> None:
    overflow = harm_part(table, mech, slot, damage, "aimed")
    if overflow and slot != "core":
        harm_part(table, mech, "core", overflow, "overflow")


def harm_whole_mech(table: Table, mech: Mech, die: int, cause: HarmCause) -> None:
    """A blast. The core comes last, and only if the mech was breached before it began."""
    for slot in sorted(mech.aims(), key=lambda slot: slot == "core"):
        harm_part(table, mech, slot, roll_damage(table, table.state.ruleset.blast_dice, die), cause)


def _wreck(table: Table, mech: Mech, slot: Slot) -> None:
    table.events.append(PartWrecked(mech.id, slot))
    if slot == "core":
        put_out(table, mech, "core_wrecked")
        return
    end_spotting(table.state, mech, slot)
    if not mech.status.breached:
        mech.status.breached = True
        table.events.append(Breached(mech.id))


def _shake(table: Table, mech: Mech) -> None:
    if table.state.ruleset.pilots:
        standing = [stat for stat, die in zip(STATS, mech.cockpit.stats, strict=True) if die]
        squeeze_stat(table, mech, standing[table.roll(len(standing)) - 1], shaken=True)
