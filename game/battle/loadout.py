"""What a design can do, whole or worn. These never change, so battles share them."""

from functools import lru_cache

from msgspec.structs import replace

from dicemech.game.limits import MAX_RANGE
from dicemech.rules import Chain

from .ruleset import Ruleset
from .squad import Design, Item, Part, PartKind, Slot, Tag
from .traits import AnyEffect


class Loadout:
    """A design under a ruleset."""

    def __init__(self, design: Design, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.parts = design.parts
        self.is_structure = design.is_structure
        self.shields = self._slots("shield")
        self.mobility = self._slots("mobility")
        self.sensors = self._slots("sensor")
        self.spotters = self._slots("sensor", "core")
        self.limbs = tuple(slot for slot in self.parts if slot != "core")
        ram = Part("Ram", "weapon", design.core.chain, damage=ruleset.ram_dice, melee=True)
        self.weapons: dict[Slot, Part] = {
            slot: self._as_weapon(part)
            for slot, part in self.parts.items()
            if part.kind == "weapon" or self.in_play(part.effects)
        }
        self.weapons["core"] = ram
        self.limited = tuple(slot for slot, weapon in self.weapons.items() if weapon.usage)
        self.longest_reach = max(weapon.reach for weapon in self.weapons.values())
        self.indirect = any(weapon.indirect for weapon in self.weapons.values())
        self.chargers = self._with("adds_reach")
        self.wall_breakers = self._with("breaks_walls")
        self.holders = self._with("holds")
        self.chains = tuple(part.chain for part in self.parts.values())
        self.faces = sum(part.chain.faces for part in self.parts.values())
        self._abilities = design.pilot.abilities if ruleset.pilots else ()
        self._items = design.items
        self.abilities_for = lru_cache(maxsize=None)(self._abilities_for)
        self.item_for = lru_cache(maxsize=None)(self._item_for)

    def in_play(self, effects: tuple[AnyEffect, ...]) -> tuple[AnyEffect, ...]:
        return effects if self.ruleset.weapon_effects else tuple(each for each in effects if not each.measure)

    def power(self, effect: AnyEffect, slot: Slot, top: int) -> int:
        return effect.power(self.parts[slot].chain.top, top)

    def ability_effects(self, names: tuple[str, ...]) -> tuple[AnyEffect, ...]:
        return self.in_play(tuple(e for each in self._abilities if each.name in names for e in each.effects))

    def _as_weapon(self, part: Part) -> Part:
        """A shield that has an effect strikes like a melee weapon. The reach includes any charge."""
        if not part.effects:
            return part
        effects, top = self.in_play(part.effects), part.chain.top
        weapon = replace(part, effects=effects, melee=part.melee or part.kind == "shield")
        if further := sum(each.power(top, top) for each in effects if each.adds_reach):
            # A charge ends at the part's own reach, so it is within the band only if that is.
            reach, (nearest, farthest) = min(part.reach + further, MAX_RANGE), part.band
            return replace(weapon, band=(nearest, reach if farthest == part.reach else farthest), reach=reach)
        return weapon

    def _with(self, trait: str) -> dict[Slot, AnyEffect]:
        return {
            slot: each for slot, part in self.weapons.items() for each in part.effects if getattr(each, trait)
        }

    def _slots(self, *kinds: PartKind) -> tuple[Slot, ...]:
        return tuple(slot for slot, part in self.parts.items() if part.kind in kinds)

    def _abilities_for(self, tags: tuple[Tag, ...]) -> tuple[str, ...]:
        return tuple(ability.name for ability in self._abilities if set(ability.fits) <= set(tags))

    def _item_for(self, tags: tuple[Tag, ...], carried: tuple[int, ...]) -> Item | None:
        """The first item still carried that fits the roll."""
        items = (self._items[place] for place in carried)
        return next((item for item in items if set(item.fits) <= set(tags)), None)


class PartsLeft:
    """A loadout with the dice that it has left. Equal ones are shared, so each is a cheap cache key."""

    __slots__ = ("armed", "chains", "crippled", "disarmed", "loadout", "mobility", "spent", "tops")

    def __init__(self, loadout: Loadout, chains: tuple[Chain, ...], spent: tuple[Slot, ...]) -> None:
        self.loadout = loadout
        self.chains = chains
        self.tops = {slot: chain.top for slot, chain in zip(loadout.parts, chains, strict=True)}
        self.spent = spent  # the weapons that are out of ammunition
        self.armed = [slot for slot in loadout.weapons if self.tops[slot] and slot not in spent]
        self.disarmed = not any(self.tops[slot] for slot in loadout.weapons if slot != "core")
        if not loadout.ruleset.ram_while_armed:
            self.armed = [slot for slot in self.armed if slot != "core"] or self.armed
        self.mobility = max(loadout.mobility, key=self.tops.__getitem__)  # the part with the largest top die
        self.crippled = not self.tops[self.mobility]
        if loadout.is_structure:
            self.armed, self.crippled = [], False


loadout_for = lru_cache(maxsize=256)(Loadout)
parts_left_for = lru_cache(maxsize=16384)(PartsLeft)
