"""A handle on one mech's entity, so that systems need not look its components up again and again."""

from functools import lru_cache

import esper

from dicemech.rules import Chain

from .board import Cell
from .components import SLOT_COMPONENTS, Allegiance, Cockpit, MechState, Position, SlotComponent, Status
from .ruleset import Ruleset
from .squad import STATS, Design, Item, Part, PartKind, Slot, Tag

_WIL = STATS.index("wil")


class Loadout:
    """What a design can do under a ruleset. It never changes, so battles share it."""

    def __init__(self, design: Design, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.parts = design.parts
        self.shields = self._slots("shield")
        self.mobility = self._slots("mobility")
        self.sensors = self._slots("sensor")
        self.spotters = self._slots("sensor", "core")
        self.limbs = tuple(slot for slot in self.parts if slot != "core")
        ram = Part("Ram", "weapon", design.core.chain, damage=ruleset.ram_dice, melee=True)
        self.weapons: dict[Slot, Part] = {slot: self.parts[slot] for slot in self._slots("weapon")}
        self.weapons["core"] = ram
        self.limited = tuple(slot for slot, weapon in self.weapons.items() if weapon.usage)
        self.longest_reach = max(weapon.reach for weapon in self.weapons.values())
        self.indirect = any(weapon.indirect for weapon in self.weapons.values())
        self.chains = tuple(part.chain for part in self.parts.values())
        self.faces = sum(part.chain.faces for part in self.parts.values())
        self._abilities = design.pilot.abilities if ruleset.pilots else ()
        self._items = design.items
        self.abilities_for = lru_cache(maxsize=None)(self._abilities_for)
        self.item_for = lru_cache(maxsize=None)(self._item_for)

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

    __slots__ = ("armed", "chains", "crippled", "loadout", "mobility", "spent", "tops")

    def __init__(self, loadout: Loadout, chains: tuple[Chain, ...], spent: tuple[Slot, ...]) -> None:
        self.loadout = loadout
        self.chains = chains
        self.tops = {slot: chain.top for slot, chain in zip(loadout.parts, chains, strict=True)}
        self.spent = spent  # the weapons that are out of ammunition
        self.armed = [slot for slot in loadout.weapons if self.tops[slot] and slot not in spent]
        self.mobility = max(loadout.mobility, key=self.tops.__getitem__)  # the part with the largest top die
        self.crippled = not self.tops[self.mobility]


loadout_for = lru_cache(maxsize=256)(Loadout)
parts_left_for = lru_cache(maxsize=16384)(PartsLeft)


class Mech:
    """Read it freely. Only systems change its components."""

    __slots__ = ("cockpit", "design", "id", "loadout", "parts", "parts_left", "position", "side", "status")

    def __init__(self, entity: int, design: Design, ruleset: Ruleset) -> None:
        self.id = entity
        self.design = design
        self.loadout = loadout_for(design, ruleset)
        self.side = esper.component_for_entity(entity, Allegiance).side
        self.position = esper.component_for_entity(entity, Position)
        self.cockpit = esper.component_for_entity(entity, Cockpit)
        self.status = esper.component_for_entity(entity, Status)
        self.parts: dict[Slot, SlotComponent] = {
            slot: esper.component_for_entity(entity, SLOT_COMPONENTS[slot]) for slot in self.loadout.parts
        }
        self.parts_left = self._find_parts_left()

    def set_chain(self, slot: Slot, chain: Chain) -> None:
        self.parts[slot].chain = chain
        self.parts_left = self._find_parts_left()

    def set_usage(self, slot: Slot, die: int) -> None:
        self.parts[slot].usage = die
        self.parts_left = self._find_parts_left()

    def _find_parts_left(self) -> PartsLeft:
        loadout, parts = self.loadout, self.parts
        spent = tuple([slot for slot in loadout.limited if not parts[slot].usage]) if loadout.limited else ()
        return parts_left_for(loadout, tuple([part.chain for part in parts.values()]), spent)

    @property
    def chains(self) -> tuple[Chain, ...]:
        return self.parts_left.chains

    @property
    def cell(self) -> Cell:
        return self.position.cell

    @property
    def dazed(self) -> bool:
        return not self.cockpit.stats[_WIL]

    @property
    def exposed(self) -> bool:
        return self.status.exposed or self.parts_left.crippled

    @property
    def spotted(self) -> bool:
        return bool(self.status.spotted_by)

    @property
    def items(self) -> list[Item]:
        return [self.design.items[place] for place in self.cockpit.items]

    def chain(self, slot: Slot) -> Chain:
        return self.parts[slot].chain

    def usage(self, slot: Slot) -> int:
        return self.parts[slot].usage

    def aims(self) -> list[Slot]:
        """The parts that can be aimed at."""
        slots = self.parts if self.status.breached else self.loadout.limbs
        return [slot for slot in slots if self.parts[slot].chain.top]

    def abilities_for(self, tags: tuple[Tag, ...]) -> tuple[str, ...]:
        return self.loadout.abilities_for(tags) if self.cockpit.stats[_WIL] else ()

    def item_for(self, tags: tuple[Tag, ...]) -> Item | None:
        return self.loadout.item_for(tags, self.cockpit.items)

    def faces_left(self) -> int:
        return 0 if self.status.out else sum(part.chain.faces for part in self.parts.values())

    def __repr__(self) -> str:
        return f"<Mech {self.id}: {self.design.name}>"


def fresh_mech(design: Design, cell: Cell, ruleset: Ruleset) -> MechState:
    parts = tuple(SLOT_COMPONENTS[slot](part.chain, part.usage) for slot, part in design.parts.items())
    carried = min(len(design.items), len(design.core.chain)) if ruleset.items else 0
    return MechState(Position(cell), parts, Cockpit(design.pilot.stats, tuple(range(carried))), Status())
