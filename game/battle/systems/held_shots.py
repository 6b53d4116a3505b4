"""Held shots: a weapon that was not used fires at the first enemy to move into its best range."""

from typing import NamedTuple

from .. import statuses
from ..board import Cell
from ..context import ActionContext
from ..effect import Effect
from ..events import ShotHeld
from ..impact import impact_of
from ..mech import Mech
from ..plan import AttackPlan, PendingAttack
from ..squad import Slot
from ..state import State
from .attack import roll_attack
from .targeting import own_block


class Ambush(NamedTuple):
    """The held shot that a route walks into."""

    step: int  # its place in the path
    holder: Mech
    slot: Slot


def _able(mech: Mech, slot: Slot) -> bool:
    return slot in mech.parts_left.armed and mech.weapon(slot).held_dice > 0


def would_hold(mech: Mech) -> list[Slot]:
    """The weapons that it holds if its activation ends now."""
    return [slot for slot in mech.loadout.holders if slot not in mech.status.acted and _able(mech, slot)]


def holding(mech: Mech) -> list[Slot]:
    """Less those that harm has since silenced."""
    return [slot for slot in mech.status.holding if _able(mech, slot)]


def hold(context: ActionContext, mech: Mech) -> None:
    if not mech.status.out and (slots := would_hold(mech)):
        context.add(mech.id, statuses.Holding(tuple(slots)))
        context.events += [ShotHeld(mech.id, slot) for slot in slots]


def held_against(state: State, mech: Mech) -> list[tuple[Mech, Slot]]:
    enemies = state.enemies_of[mech.side]
    return [(enemy, slot) for enemy in enemies if enemy.status.holding for slot in holding(enemy)]


def watches(state: State, holder: Mech, slot: Slot, cell: Cell) -> bool:
    nearest, farthest = holder.loadout.parts[slot].band
    return nearest <= state.ground.sightlines(holder.cell)[cell] <= farthest


def _could_fall_on(state: State, cell: Cell) -> bool:
    """No shot is fired while it passes over a wall or another mech, where it could leave no wreck."""
    return state.ground.terrain[cell] != "wall" and not state.occupant(cell)


def ambush_on(state: State, held: list[tuple[Mech, Slot]], path: tuple[Cell, ...]) -> Ambush | None:
    """Only the first fires, so that its odds are known before the move."""
    for step in range(1, len(path)):
        for holder, slot in held:
            if watches(state, holder, slot, path[step]) and _could_fall_on(state, path[step]):
                return Ambush(step, holder, slot)
    return None


def plan_held_shot(state: State, holder: Mech, slot: Slot, target: Mech) -> tuple[AttackPlan, Slot]:
    """And its aim. Nothing in it depends on where the target has got to."""
    ruleset, chain = state.ruleset, holder.chain(slot)
    plan = AttackPlan(
        holder.id,
        slot,
        target.id,
        chain,
        chain.top,
        advantages=(),
        impairments=(),
        item=None,
        helper=None,
        contest=own_block(target),
        melee=holder.loadout.weapons[slot].melee,
        aimed=True,
        weapon_dice=holder.weapon(slot).held_dice,
        exposed_dice=ruleset.exposed_dice * target.exposed,
        cover_dice=0,
        critical_dice=ruleset.critical_dice,
        glancing_dice=0,
        bonus=0,
        held=True,
    )
    return plan, "core" if target.parts_left.crippled else target.parts_left.mobility


def fire(context: ActionContext, holder: Mech, slot: Slot, target: Mech) -> PendingAttack:
    state = context.state
    if others := tuple([each for each in holder.status.holding if each != slot]):
        context.add(holder.id, statuses.Holding(others))
    else:
        context.remove(holder.id, statuses.Holding)
    plan, aim = plan_held_shot(state, holder, slot, target)
    effect = holder.loadout.holders[slot]
    assert isinstance(effect, Effect)
    effect.begin(state, impact_of(state, plan, plan.die), [target.cell]).run(context)
    return roll_attack(context, holder, plan, aim)
