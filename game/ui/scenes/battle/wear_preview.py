"""What losing dice would mean for a part, and where the rest of a hit would go."""

from fractions import Fraction
from typing import NamedTuple

from dicemech.game.battle.forecast import roll_chances
from dicemech.game.battle.mech import Mech
from dicemech.game.battle.plan import AttackPlan
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.battle.state import State
from dicemech.game.battle.systems.cargo import BURDEN
from dicemech.game.battle.wear import most_lost, soak_line
from dicemech.game.narration import percent
from dicemech.game.ui.disarming import last_weapon
from dicemech.rules import Chain, after_losing

from ..effect_chips import Chip, chips_for
from .stakes import loss_decides


class Wear(NamedTuple):
    """The smallest drop of a part's top die."""

    chance: Fraction  # of this drop or a worse
    top: int
    words: str
    weakened: list[Chip]


class Cap(NamedTuple):
    most: int  # the dice that one hit can take from the part
    onward: list[Slot]  # the parts that soak the rest, in turn


def worn_words(part: Part, left: Chain) -> str:
    """Nothing, unless its top die has shrunk."""
    return f"Worn: d{left.top}, was d{part.chain.top}" if 0 < left.top < part.chain.top else ""


def wear_of(state: State, target: Mech, slot: Slot, lost: tuple[Fraction, ...]) -> Wear | None:
    """None if the top die goes only with the part, or cannot go to this attack."""
    chain, part = target.chain(slot), target.loadout.parts[slot]
    tops = (after_losing(chain, dice, soak_order=state.ruleset.soak_order).top for dice in range(len(chain)))
    needed, top = next(((dice, top) for dice, top in enumerate(tops) if top < chain.top), (0, 0))
    chance = sum(lost[needed:], Fraction(0))
    if not (top and chance) or target.loadout.is_structure:
        return None
    if part.kind == "mobility":
        pace = state.ruleset.faces_per_move
        burdened = bool(target.status.carrying)
        after, was = (max(1, die // pace - BURDEN) if burdened else die // pace for die in (top, chain.top))
        words = f"moves {after}, was {was}"
    elif part.kind == "weapon":
        now, before = (percent(roll_chances(die, False, 0, 0, False).hit) for die in (top, chain.top))
        words = f"hits {now}, was {before}"
    else:
        words = {"shield": "blocks", "sensor": "helps", "core": "checks"}[part.kind] + " worse"
    chips = chips_for(target.loadout.in_play(part.effects), part.chain.top, top, chain.top)
    return Wear(chance, top, words, [chip for chip in chips if chip.power < chip.was])


def cap_of(target: Mech, slot: Slot, plan: AttackPlan) -> Cap | None:
    """None if one hit could take all that the part has left."""
    most = most_lost(target.loadout.ruleset, target.chain(slot))
    if most == len(target.chain(slot)):
        return None
    line = soak_line(target.loadout.ruleset, target.chains_by_slot(), slot) if plan.aimed else []
    return Cap(most, [soaker for soaker, _ in line[1:]])


def wreck_meaning(state: State, target: Mech, slot: Slot) -> str:
    kind = target.loadout.parts[slot].kind
    if kind == "core":
        if loss_decides(state, target):
            return "its side loses"
        return "destroyed" if target.loadout.is_structure else "mech is out"
    if last_weapon(state, target.side) == (target.id, slot):
        return "its side loses"
    if target.status.carrying:
        return f"drops {target.status.carrying}"
    others = [other for other in target.loadout.mobility if other != slot and target.chain(other)]
    if kind == "mobility" and not others:
        return "crawls, exposed"
    if not target.status.breached:
        return "opens the core"
    return "no guard" if kind == "shield" else "one action fewer"
