"""What a design can do before any battle: its figures as it wears, and the perks that it can never use."""

from typing import NamedTuple

from dicemech.game.battle.forecast import roll_chances
from dicemech.game.battle.loadout import Loadout, loadout_for
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.squad import ATTACK_TAGS, Ability, Design, Item, Slot, Tag
from dicemech.game.battle.systems.targeting import damage_terms
from dicemech.rules import stepped

from .words import TAGS

# What an attack's weapon decides. Any other tag of an attack is up to the battle.
_OF_THE_WEAPON: frozenset[Tag] = frozenset(("melee", "ram", "shot", "blast", "close", "far"))


class Strike(NamedTuple):
    hit: float
    damage: float  # on average, misses included; for a blast, against each part


def _always(loadout: Loadout, slot: Slot) -> tuple[Tag, ...]:
    weapon = loadout.weapons[slot]
    facts: dict[Tag, bool] = {
        "attack": True,
        "melee": weapon.melee,
        "ram": slot == "core",
        "shot": not weapon.melee,
        "blast": weapon.blast,
    }
    return tuple(tag for tag, holds in facts.items() if holds)


def strike(loadout: Loadout, slot: Slot, top: int) -> Strike:
    """At its best range, with no push, item or answer, and only the abilities that always fit."""
    ruleset, weapon = loadout.ruleset, loadout.weapon(slot, top)
    die = stepped(top, advantage=bool(loadout.abilities_for(_always(loadout, slot))))
    chances = roll_chances(die, False, 0, 0, ruleset.criticals)
    dice = damage_terms(ruleset, weapon, exposed=False, covered=False)[0] * chances.hit
    dice += ruleset.critical_dice * weapon.aimed * chances.critical
    return Strike(float(chances.hit), float(dice) * (top + 1) / 2)


def why_unusable(perk: Item | Ability, design: Design, ruleset: Ruleset) -> str:
    """The reason that no roll of this mech can ever fit it, if there is one."""
    loadout, fits = loadout_for(design, ruleset), set(perk.fits)
    if "block" in fits and not loadout.shields:
        return "it has no shield"
    if "repair" in fits and not design.core.usage:
        return "its core has no repair kit"
    if not fits <= set(ATTACK_TAGS):
        return ""
    wanted = fits & _OF_THE_WEAPON
    for slot, weapon in loadout.weapons.items():
        ranges: dict[Tag, bool] = {"close": weapon.band[0] > 1, "far": weapon.band[1] < weapon.reach}
        possible = {*_always(loadout, slot), *(tag for tag, holds in ranges.items() if holds)}
        # An armed mech may not ram, so a ram alone is no reason to carry a perk for all melee.
        last_resort = slot == "core" and not ruleset.ram_while_armed and len(loadout.weapons) > 1
        if wanted <= possible and not (last_resort and "ram" not in wanted):
            return ""
    if wanted <= set(_always(loadout, "core")):
        return "it has no melee weapon, and rams only when disarmed"
    kind = next((TAGS[tag] for tag in ("blast", "melee", "shot") if tag in wanted), "attacks")
    return " ".join(
        [f"none of its weapons makes {kind}", *(TAGS[tag] for tag in ("close", "far") if tag in wanted)]
    )


def idle_perks(design: Design, ruleset: Ruleset) -> list[str]:
    """A sentence for each item or ability in play that this mech has no use for."""
    perks: list[Item | Ability] = [*design.items * ruleset.items, *design.pilot.abilities * ruleset.pilots]
    reasons = {perk.name: why_unusable(perk, design, ruleset) for perk in perks}
    return [f"No use for {name}: {reason}." for name, reason in reasons.items() if reason]
