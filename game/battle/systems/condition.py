"""Changes to a mech's condition that several systems share."""

from dicemech.rules import Chain, Squeeze, Stat, item_limit, squeeze, use

from .. import statuses
from ..actions import Refusal
from ..components import SLOT_COMPONENTS, Cockpit, Position, TerrainChange, Wreck
from ..context import ActionContext
from ..events import Dazed, Downfall, Exposed, Exposure, ItemLost, MechOut, Squeezed, UsageRolled
from ..mech import Mech
from ..squad import STATS, Slot, StatName
from ..state import State
from .cargo import drop_cargo


def why_idle(mech: Mech, slot: Slot) -> Refusal | None:
    """Why a part cannot act at all."""
    part = mech.parts.get(slot)
    if part is None:
        return "no_such_part"
    if not part.chain.top:
        return "part_wrecked"
    return "part_acted" if slot in mech.status.acted else None


def why_not_enemy(state: State, mech: Mech, other: int | None) -> Refusal | None:
    if other not in state.by_id:
        return "no_such_mech"
    if state.by_id[other].status.out:
        return "mech_out"
    return "not_an_enemy" if state.by_id[other].team == mech.team else None


def why_not_ally(state: State, side: int, other: int) -> Refusal | None:
    if other not in state.by_id or state.by_id[other].loadout.is_structure:
        return "no_such_mech"
    if state.by_id[other].status.out:
        return "mech_out"
    return None if state.by_id[other].team == state.setup.teams[side] else "not_yours"


def set_chain(context: ActionContext, mech: Mech, slot: Slot, chain: Chain) -> None:
    context.add(mech.id, SLOT_COMPONENTS[slot](chain, mech.parts[slot].usage))


def spend_action(context: ActionContext, mech: Mech, slot: Slot) -> None:
    context.add(mech.id, statuses.Acted((*mech.status.acted, slot)))


def expose(context: ActionContext, mech: Mech, cause: Exposure) -> None:
    if not mech.status.exposed:
        context.add(mech.id, statuses.Exposed())
        context.events.append(Exposed(mech.id, cause))


def use_supply(context: ActionContext, mech: Mech, slot: Slot) -> None:
    """Roll a part's usage die, if it has one."""
    part = mech.parts[slot]
    if part.usage:
        usage = use(part.usage, context)
        if usage.left != part.usage:
            context.add(mech.id, SLOT_COMPONENTS[slot](part.chain, usage.left))
        context.events.append(UsageRolled(mech.id, slot, usage))


def drop_items(context: ActionContext, mech: Mech, core: Chain) -> None:
    """A core holds one item for each die, and lets go of the last listed."""
    while len(mech.cockpit.items) > item_limit(core):
        name = mech.items[-1].name
        context.add(mech.id, Cockpit(mech.cockpit.stats, mech.cockpit.items[:-1]))
        context.events.append(ItemLost(mech.id, name, "dropped"))


def fail_critically(context: ActionContext, mech: Mech, item: str | None) -> None:
    """A critical failure breaks the item that was used, and exposes the mech."""
    if item is not None:
        carried = mech.cockpit.items
        broken = next(place for place in carried if mech.design.items[place].name == item)
        context.add(
            mech.id, Cockpit(mech.cockpit.stats, tuple(place for place in carried if place != broken))
        )
        context.events.append(ItemLost(mech.id, item, "broken"))
    expose(context, mech, "critical_failure")


def end_spotting(context: ActionContext, spotter: Mech, slot: Slot | None = None) -> None:
    """End the spots made by one of a mech's parts, or by any of them."""
    for target in context.state.fighting:
        if spots := target.status.spotted_by:
            kept = tuple([spot for spot in spots if spot[0] != spotter.id or slot not in (None, spot[1])])
            if not kept:
                context.remove(target.id, statuses.Spotted)
            elif kept != spots:
                context.add(target.id, statuses.Spotted(kept))


def leave_fight(context: ActionContext, mech: Mech) -> None:
    end_spotting(context, mech)
    context.remove(mech.id, statuses.Spotted)
    context.add(mech.id, statuses.Out())


def put_out(context: ActionContext, mech: Mech, cause: Downfall) -> None:
    drop_cargo(context, mech)
    leave_fight(context, mech)
    context.spawn(Wreck(mech.id), TerrainChange("cover"), Position(mech.cell))
    context.events.append(MechOut(mech.id, mech.cell, cause))


def squeeze_stat(context: ActionContext, mech: Mech, stat: StatName, *, shaken: bool) -> Squeeze:
    """Squeeze one of the pilot's stats, and see to its collapse."""
    place = STATS.index(stat)
    stats = list(mech.cockpit.stats)
    result = squeeze(Stat(stats[place], mech.design.pilot.stats[place]), context)
    stats[place] = result.left.die
    if result.result == "disaster":
        context.add(mech.id, Cockpit(tuple(stats), mech.cockpit.items))
    context.events.append(Squeezed(mech.id, stat, "shaken" if shaken else "stunt", result))
    if result.left.collapsed:
        if stat == "wil":
            context.events.append(Dazed(mech.id))
        else:
            put_out(context, mech, "pilot_dead" if stat == "str" else "pilot_fainted")
    return result
