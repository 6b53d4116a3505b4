"""Everything that the active mech might be told to do, with the reason where it cannot."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import pygame

from dicemech.game.battle.actions import Action, Attack, Guard, Move, Refusal, Repair, Spot, Stunt
from dicemech.game.battle.controller import View
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.squad import STATS, Slot
from dicemech.game.battle.systems import movement, support, targeting
from dicemech.game.battle.systems.cargo import BURDEN
from dicemech.game.battle.systems.condition import why_idle
from dicemech.game.narration import REFUSALS, STUNT_NAMES, count, describe, describe_spot, describe_stunt

from ..attack_preview import band_words
from ..mech_card import part_icon

Kind = Literal["move", "dash_move", "attack", "guard", "spot", "repair", "stunt"]
STUNT_KEYS = {"str": pygame.K_o, "dex": pygame.K_d, "wil": pygame.K_j}
GUARDING = "This shield guards its own mech unless you turn it to an ally in the next cell."
STRIKING = "It still blocks after it strikes."
REPAIRING = "A core check gives the smallest lost die back to a working limb of this mech or a neighbour."
REPAIRING_WITH_AN_ITEM = " With an item it rolls twice, and a critical failure breaks the item."
RAMMING = "A melee attack with the core."
PUSHING_A_RAM = " Pushing it costs core dice."


@dataclass(frozen=True)
class Order:
    id: str
    kind: Kind
    slot: Slot
    title: str
    icon: str
    detail: str  # a few words for its card
    explanation: str
    actions: tuple[Action, ...]
    why_not: str
    key: int | None = None  # the core's orders have letters, and the rest are numbered

    @property
    def jams(self) -> bool:
        return self.key == STUNT_KEYS["wil"]


def orders_for(battle: View, mech: Mech) -> list[Order]:
    legal = battle.legal_actions()
    return [*_moves(battle, mech, legal), *_limbs(battle, mech, legal), *_core(battle, mech, legal)]


def _order(
    kind: Kind,
    slot: Slot,
    words: tuple[str, str, str, str],
    actions: Iterable[Action],
    excuse: tuple[Refusal | None, str],
    key: int | None = None,
) -> Order:
    """`excuse` is the engine's objection, and what to say if it has none but there is nothing to do."""
    actions = tuple(actions)
    why_not = "" if actions else REFUSALS[excuse[0]] if excuse[0] else excuse[1]
    name = words[0].lower() if key else f"{kind}:{slot}"
    return Order(f"order:{name}", kind, slot, *words, actions, why_not, key)


def _moves(battle: View, mech: Mech, legal: list[Action]) -> Iterator[Order]:
    dashing = mech.status.dash > 0
    for slot in movement.moving_slots(mech):
        for dash in (False, True)[dashing and mech.status.moved : 1 + dashing]:
            gait, points, crawling = movement.stride(battle.state, mech, slot, dash)
            title = "Dash" if dash else "Crawl" if crawling else "Fly" if gait == "wings" else "Move"
            explanation = "Click a filled cell. Pointing at one shows what could be attacked from it."
            cargo = "" if crawling else mech.status.carrying
            burden = f"Slowed by {cargo}" if cargo else ""
            explanation += f" Carrying {cargo} takes {BURDEN} off a move, to no less than 1." * bool(cargo)
            yield _order(
                "dash_move" if dash else "move",
                slot,
                (f"{title} {points}", "dash" if dash else "move", burden, explanation),
                (move for move in legal if isinstance(move, Move) and (move.slot, move.dash) == (slot, dash)),
                ("already_moved" if mech.status.moved and not dash else None, "There is nowhere to go."),
            )


def _limbs(battle: View, mech: Mech, legal: list[Action]) -> Iterator[Order]:
    for slot in mech.loadout.limbs:
        part, idle = mech.loadout.parts[slot], why_idle(mech, slot)
        actions = [each for each in legal if isinstance(each, Attack | Guard | Spot) and each.slot == slot]
        if slot in mech.loadout.weapons:
            reach = _reach_words(mech, slot)
            explanation = describe(part, battle.state.ruleset, mech.chain(slot).top)
            if part.kind == "shield":
                words = f"{part.name} strike", "melee", reach, f"{explanation} {STRIKING}"
            else:
                words = part.name, part_icon(part), reach, explanation
            excuse = targeting.why_unarmed(mech, slot) or idle, "No enemy is in range and in sight."
            yield _order("attack", slot, words, (each for each in actions if type(each) is Attack), excuse)
        if part.kind == "shield" and battle.state.ruleset.guard_action:
            title = "Guard ally" if slot in mech.loadout.weapons else part.name
            guards = (each for each in actions if type(each) is Guard)
            words = title, "guard", "Guard an ally", GUARDING
            yield _order("guard", slot, words, guards, (idle, "No ally is in the next cell."))
        elif part.kind == "shield" and slot not in mech.loadout.weapons:
            words = part.name, "guard", "Always guards", describe(part, battle.state.ruleset)
            yield _order("guard", slot, words, (), ("always_guards" if mech.chain(slot) else idle, ""))
        elif part.kind == "sensor":
            words = part.name, "spot", "Spot", _spotting(battle, slot)
            yield _order("spot", slot, words, actions, (idle, "No enemy is in sight."))


def _reach_words(mech: Mech, slot: Slot) -> str:
    """Its best range, and how far it can attack at all."""
    part = mech.loadout.parts[slot]
    added = (mech.power(effect, slot) for effect in mech.loadout.in_play(part.effects) if effect.adds_reach)
    reach = part.reach + sum(added)
    if reach == part.band[1] and part.band[0] == 1:
        return f"Range {band_words(part)}"
    return f"{'Range' if part.melee else 'Best'} {band_words(part)}, reach {reach}"


def _spotting(battle: View, slot: Slot) -> str:
    return describe_spot(battle.state.ruleset, targeting.strips_cover(battle.state, slot))


def _core(battle: View, mech: Mech, legal: list[Action]) -> Iterator[Order]:
    ruleset, idle = battle.state.ruleset, support.why_core_idle(mech)
    rams = (each for each in legal if isinstance(each, Attack) and each.slot == "core")
    excuse = targeting.why_unarmed(mech, "core") or why_idle(mech, "core"), "No enemy is in the next cell."
    ramming = RAMMING + PUSHING_A_RAM * ruleset.pushing
    yield _order("attack", "core", ("Ram", "ram", "", ramming), rams, excuse, pygame.K_r)
    spots = (each for each in legal if isinstance(each, Spot) and each.slot == "core")
    excuse = idle, "No enemy is in sight."
    yield _order("spot", "core", ("Spot", "spot", "", _spotting(battle, "core")), spots, excuse, pygame.K_s)
    repairs = (each for each in legal if isinstance(each, Repair))
    excuse = idle or (None if mech.parts["core"].usage else "no_kit"), "No working limb in reach is damaged."
    repairing = REPAIRING + REPAIRING_WITH_AN_ITEM * bool(mech.item_for(("repair",)))
    yield _order("repair", "core", ("Repair", "repair", "", repairing), repairs, excuse, pygame.K_f)
    for stat in STATS if ruleset.pilots else ():
        words = STUNT_NAMES[stat], STUNT_NAMES[stat].lower(), "", describe_stunt(stat, ruleset)
        stunts = (each for each in legal if isinstance(each, Stunt) and each.stat == stat)
        within = f" within {count(ruleset.jam_range, 'cell')}" * bool(ruleset.jam_range)
        excuse = idle, f"No enemy is in sight{within}."
        yield _order("stunt", "core", words, stunts, excuse, STUNT_KEYS[stat])


def left_undone(orders: list[Order], mech: Mech) -> list[str]:
    """What would be a pity to waste by ending the activation."""
    undone = []
    for order in orders:
        if not order.actions:
            continue
        if order.kind == "attack":
            undone.append("ram" if order.slot == "core" else f"attack with its {order.title}")
        # These two are nearly always on offer, so a mech that has done something else is not asked.
        elif order.kind == "dash_move" or (order.kind in ("move", "repair") and not mech.status.acted):
            undone.append(order.title.split()[0].lower())
        elif order.kind == "spot" and order.slot != "core":
            undone.append("spot")
    return list(dict.fromkeys(undone))
