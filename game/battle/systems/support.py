"""Guarding, spotting and repairing."""

from functools import lru_cache

from dicemech.rules import Chain

from .. import statuses
from ..actions import Guard, Refusal, Repair, Spot
from ..context import ActionContext
from ..events import Guarded, Repaired, Spotted
from ..mech import Mech
from ..squad import Slot
from ..state import State
from .checks import make_check
from .condition import set_chain, spend_action, use_supply, why_idle, why_not_ally, why_not_enemy


def enemies_in_sight(state: State, mech: Mech) -> list[Mech]:
    sightlines = state.ground.sightlines(mech.cell)
    return [enemy for enemy in state.enemies_of[mech.side] if sightlines[enemy.cell] > 0]


def why_not_in_sight(state: State, mech: Mech, target: int | None) -> Refusal | None:
    if refusal := why_not_enemy(state, mech, target):
        return refusal
    seen = target is not None and state.ground.sees(mech.cell, state.by_id[target].cell)
    return None if seen else "out_of_sight"


def why_core_idle(mech: Mech) -> Refusal | None:
    """Why the core cannot take an action that needs its pilot's wits, which is any but the ram."""
    return "dazed" if mech.dazed else why_idle(mech, "core")


def why_not_spotter(mech: Mech, slot: Slot) -> Refusal | None:
    if slot not in mech.loadout.spotters:
        return "wrong_part"
    return why_core_idle(mech) if slot == "core" else why_idle(mech, slot)


def offer_guards(state: State, mech: Mech) -> list[Guard]:
    if not state.ruleset.guard_action:
        return []
    sightlines = state.ground.sightlines(mech.cell)
    return [
        Guard(slot, ally.id)
        for slot in mech.loadout.shields
        for ally in state.allies_of[mech.side]
        if sightlines[ally.cell] == 1 and not why_idle(mech, slot)
    ]


def why_not_guard(state: State, mech: Mech, guard: Guard) -> Refusal | None:
    if guard.slot not in mech.loadout.shields:
        return "wrong_part"
    if not state.ruleset.guard_action:
        return "always_guards"
    if refusal := why_idle(mech, guard.slot) or why_not_ally(state, mech.side, guard.ally):
        return refusal
    return None if state.distance(mech, state.by_id[guard.ally]) == 1 else "not_adjacent"


def guard(context: ActionContext, mech: Mech, guard: Guard) -> None:
    spend_action(context, mech, guard.slot)
    context.add(mech.id, statuses.Guarding((*mech.status.guarding, (guard.slot, guard.ally))))
    context.events.append(Guarded(mech.id, guard.slot, guard.ally))


def offer_spots(mech: Mech, seen: list[Mech]) -> list[Spot]:
    if not seen:
        return []
    return [
        Spot(slot, enemy.id)
        for slot in mech.loadout.spotters
        if not why_not_spotter(mech, slot)
        for enemy in seen
    ]


def why_not_spot(state: State, mech: Mech, spot: Spot) -> Refusal | None:
    return why_not_spotter(mech, spot.slot) or why_not_in_sight(state, mech, spot.target)


def spot(context: ActionContext, mech: Mech, spot: Spot) -> None:
    spend_action(context, mech, spot.slot)
    earlier = context.state.by_id[spot.target].status.spotted_by
    context.add(spot.target, statuses.Spotted((*earlier, (mech.id, spot.slot))))
    context.events.append(Spotted(mech.id, spot.slot, spot.target))


def die_to_regain(mech: Mech, limb: Slot) -> int:
    """The smallest die that a damaged limb has lost."""
    return _smallest_lost(mech.chain(limb), mech.loadout.parts[limb].chain)


@lru_cache(maxsize=1024)
def _smallest_lost(chain: Chain, whole: Chain) -> int:
    return chain.lost_from(whole).dice[0]


def offer_repairs(state: State, mech: Mech) -> list[Repair]:
    if not mech.parts["core"].usage or why_core_idle(mech):
        return []
    choices = (False, True) if mech.item_for(("repair",)) else (False,)
    return [
        Repair(ally.id, limb, item)
        for ally in state.allies_of[mech.side]
        if ally.parts_left.chains != ally.loadout.chains and state.distance(mech, ally) <= 1
        for limb in ally.loadout.limbs
        if 0 < ally.parts[limb].chain.faces < ally.loadout.parts[limb].chain.faces
        for item in choices
    ]


def why_not_repair(state: State, mech: Mech, repair: Repair) -> Refusal | None:
    if refusal := why_core_idle(mech) or why_not_ally(state, mech.side, repair.mech):
        return refusal
    patient = state.by_id[repair.mech]
    if not mech.parts["core"].usage:
        return "no_kit"
    if state.distance(mech, patient) > 1:
        return "not_adjacent"
    if repair.limb not in patient.loadout.limbs:
        return "wrong_part"
    if not patient.chain(repair.limb):
        return "part_wrecked"
    if patient.chain(repair.limb) == patient.loadout.parts[repair.limb].chain:
        return "undamaged"
    return "no_item" if repair.item and not mech.item_for(("repair",)) else None


def repair(context: ActionContext, mech: Mech, repair: Repair) -> None:
    spend_action(context, mech, "core")
    if make_check(context, mech, "core", "repair", repair.item):
        patient = context.state.by_id[repair.mech]
        die = die_to_regain(patient, repair.limb)
        set_chain(context, patient, repair.limb, patient.chain(repair.limb).with_die(die))
        context.events.append(Repaired(patient.id, repair.limb, die, patient.chain(repair.limb)))
    use_supply(context, mech, "core")
