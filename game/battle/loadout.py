"""What a design can do, whole or worn. These never change, so battles share them."""

from functools import lru_cache

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from dicemech.game.limits import MAX_RANGE
from dicemech.rules import LADDER, Chain

from .roll_terms import Perk
from .ruleset import Ruleset
from .squad import Design, Gait, Item, Part, PartKind, Slot, Tag
from .traits import AnyEffect
from .weapon import Weapon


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
        self.holders = self._with("holds")
        self.chains = tuple(part.chain for part in self.parts.values())
        self.faces = sum(part.chain.faces for part in self.parts.values())
        self._abilities = design.pilot.abilities if ruleset.pilots else ()
        self._items = design.items
        self._fitting: dict[tuple[Tag, ...], tuple[str, ...]] = {}
        self._worn: dict[Slot, list[Weapon | None]] = {
            slot: [None] * (LADDER[-1] + 1) for slot in self.weapons
        }

    def weapon(self, slot: Slot, top: int) -> Weapon:
        worn = self._worn[slot]
        weapon = worn[top]
        if weapon is None:
            part = self.weapons[slot]
            abilities = [Perk(each, self.in_play(each.effects), part, slot) for each in self._abilities]
            items = [Perk(each, self.in_play(each.effects), part, slot) for each in self._items]
            built = part if slot == "core" else self.parts[slot]
            weapon = worn[top] = Weapon(slot, built, part, top, abilities, items)
        return weapon

    def in_play(self, effects: tuple[AnyEffect, ...]) -> tuple[AnyEffect, ...]:
        return effects if self.ruleset.weapon_effects else tuple(each for each in effects if not each.measure)

    def power(self, effect: AnyEffect, slot: Slot, top: int) -> int:
        return effect.power(self.parts[slot].chain.top, top)

    def fresh_power(self, effect: AnyEffect, slot: Slot) -> int:
        return self.weapon(slot, self.parts[slot].chain.top).power(effect)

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

    def abilities_for(self, tags: tuple[Tag, ...]) -> tuple[str, ...]:
        if tags not in self._fitting:
            self._fitting[tags] = tuple(each.name for each in self._abilities if set(each.fits) <= set(tags))
        return self._fitting[tags]

    def item_for(self, tags: tuple[Tag, ...], carried: tuple[int, ...]) -> Item | None:
        """The first item still carried that fits the roll."""
        for place in carried:
            if all(tag in tags for tag in self._items[place].fits):
                return self._items[place]
        return None


@mypyc_attr(acyclic=True)
class PartsLeft:
    """A loadout with the dice that it has left. Equal ones are shared, so each is a cheap cache key."""

    def __init__(self, loadout: Loadout, chains: tuple[Chain, ...], spent: tuple[Slot, ...]) -> None:
        self.loadout = loadout
        self.chains = chains
        self.spent = spent  # the weapons that are out of ammunition
        self.by_slot: dict[Slot, Chain] = {}
        self.tops: dict[Slot, int] = {}
        self.faces = 0
        for place, slot in enumerate(loadout.parts):
            chain = self.by_slot[slot] = chains[place]
            self.tops[slot] = chain.top
            self.faces += chain.faces
        working = [slot for slot in loadout.weapons if self.tops[slot]]
        self.disarmed = all(slot == "core" for slot in working)
        self.armed = [slot for slot in working if slot not in spent and not loadout.is_structure]
        if not loadout.ruleset.ram_while_armed:
            self.armed = [slot for slot in self.armed if slot != "core"] or self.armed
        self.weapons = [loadout.weapon(slot, self.tops[slot]) for slot in self.armed]
        self.mobility: Slot = "mobility"  # the part with the largest top die
        for slot in loadout.mobility:
            if self.tops[slot] > self.tops[self.mobility]:
                self.mobility = slot
        self.gait: Gait = loadout.parts[self.mobility].gait
        self.crippled = not (self.tops[self.mobility] or loadout.is_structure)


loadout_for = lru_cache(maxsize=256)(Loadout)
parts_left_for = lru_cache(maxsize=16384)(PartsLeft)
