"""Changes to a mech's condition that several systems share."""

from dicemech.rules import Chain, Squeeze, Stat, item_limit, squeeze, use

from ..actions import Refusal
from ..context import ActionContext
from ..events import Dazed, Downfall, Exposed, Exposure, ItemLost, MechOut, Squeezed, UsageRolled
from ..mech import Mech
from ..squad import STATS, Slot, StatName
from ..state import State


def why_idle(mech: Mech, slot: Slot) -> Refusal | None:
    """Why a part cannot act at all."""
    part = mech.parts.get(slot)
    if part is None:
        return "no_such_part"
    if not part.chain.top:
        return "part_wrecked"
    return "part_acted" if part.acted else None


def why_not_enemy(state: State, mech: Mech, other: int | None) -> Refusal | None:
    if other not in state.mechs:
        return "no_such_mech"
    if state.mechs[other].status.out:
        return "mech_out"
    return "not_an_enemy" if state.mechs[other].side == mech.side else None


def why_not_ally(state: State, side: int, other: int) -> Refusal | None:
    if other not in state.mechs:
        return "no_such_mech"
    if state.mechs[other].status.out:
        return "mech_out"
    return None if state.mechs[other].side == side else "not_yours"


def expose(context: ActionContext, mech: Mech, cause: Exposure) -> None:
    if not mech.status.exposed:
        mech.status.exposed = True
        context.events.append(Exposed(mech.id, cause))


def use_supply(context: ActionContext, mech: Mech, slot: Slot) -> None:
    """Roll a part's usage die, if it has one."""
    part = mech.parts[slot]
    if part.usage:
        usage = use(part.usage, context)
        mech.set_usage(slot, usage.left)
        context.events.append(UsageRolled(mech.id, slot, usage))


def drop_items(context: ActionContext, mech: Mech, core: Chain) -> None:
    """A core holds one item for each die, and lets go of the last listed."""
    cockpit = mech.cockpit
    while len(cockpit.items) > item_limit(core):
        context.events.append(ItemLost(mech.id, mech.items[-1].name, "dropped"))
        cockpit.items = cockpit.items[:-1]


def fail_critically(context: ActionContext, mech: Mech, item: str | None) -> None:
    """A critical failure breaks the item that was used, and exposes the mech."""
    if item is not None:
        carried = mech.cockpit.items
        broken = next(place for place in carried if mech.design.items[place].name == item)
        mech.cockpit.items = tuple(place for place in carried if place != broken)
        context.events.append(ItemLost(mech.id, item, "broken"))
    expose(context, mech, "critical_failure")


def end_spotting(state: State, spotter: Mech, slot: Slot | None = None) -> None:
    """End the spots made by one of a mech's parts, or by any of them."""
    for enemy in state.enemies[spotter.side]:
        if enemy.status.spotted_by:
            enemy.status.spotted_by = tuple(
                (mech, part)
                for mech, part in enemy.status.spotted_by
                if mech != spotter.id or slot not in (None, part)
            )


def put_out(context: ActionContext, mech: Mech, cause: Downfall) -> None:
    state = context.state
    end_spotting(state, mech)
    mech.status.out = True
    mech.status.spotted_by = ()
    state.turn.wrecks += (mech.cell,)
    state.reindex_sides()
    context.events.append(MechOut(mech.id, mech.cell, cause))


def squeeze_stat(context: ActionContext, mech: Mech, stat: StatName, *, shaken: bool) -> Squeeze:
    """Squeeze one of the pilot's stats, and see to its collapse."""
    place = STATS.index(stat)
    stats = list(mech.cockpit.stats)
    result = squeeze(Stat(stats[place], mech.design.pilot.stats[place]), context)
    stats[place] = result.left.die
    mech.cockpit.stats = tuple(stats)
    context.events.append(Squeezed(mech.id, stat, "shaken" if shaken else "stunt", result))
    if result.left.collapsed:
        if stat == "wil":
            context.events.append(Dazed(mech.id))
        else:
            put_out(context, mech, "pilot_dead" if stat == "str" else "pilot_fainted")
    return result
