"""What a side keeps from one battle to the next, and what it is worth."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from dicemech.game.battle.numbers import Amount
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.setup import StartingDamage
from dicemech.game.battle.squad import ALL_SLOTS, Design, Part, Slot, Squad, Value
from dicemech.rules import Chain

_lost_from = lru_cache(maxsize=4096)(Chain.lost_from)


@lru_cache(maxsize=4096)
def dice_price(part: Part, dice: Chain, ruleset: Ruleset) -> int:
    """What the hangar asks for these dice on this part."""
    return ruleset.dice_cost(replace(part, chain=dice))


class Salvage(Value, frozen=True):
    part: Part
    chain: Chain  # the dice that it has left
    source: str  # the name of the mech that it came off

    def price(self, ruleset: Ruleset) -> int:
        return dice_price(self.part, self.chain, ruleset)


class Machine(Value, frozen=True):
    """A mech between battles."""

    design: Design
    left: tuple[Chain, ...]  # the dice of each of the design's parts, in their order
    came_through: bool = False  # the last battle, so its pilot may grow

    @classmethod
    def new(cls, design: Design) -> "Machine":
        return cls(design, tuple(part.chain for part in design.parts.values()))

    @property
    def chains(self) -> dict[Slot, Chain]:
        return dict(zip(self.design.parts, self.left, strict=True))

    def lost(self, slot: Slot) -> Chain:
        return _lost_from(self.left[ALL_SLOTS.index(slot)], self.design.parts[slot].chain)

    @property
    def armed(self) -> bool:
        return any(part.kind == "weapon" and self.chains[slot] for slot, part in self.design.parts.items())

    def mending_price(self, ruleset: Ruleset) -> int:
        """For all of its lost dice."""
        return sum(dice_price(part, self.lost(slot), ruleset) for slot, part in self.design.parts.items())

    def trade_in(self, ruleset: Ruleset) -> int:
        """Half of what it is worth, so that it is wrecks that get replaced."""
        return (ruleset.mech_cost(self.design) - self.mending_price(ruleset)) // 2

    def with_chains(self, chains: Mapping[Slot, Chain]) -> "Machine":
        return replace(self, left=tuple(chains.get(slot, old) for slot, old in self.chains.items()))

    def mended(self, slot: Slot) -> "Machine":
        """With the smallest die that the part has lost."""
        return self.with_chains({slot: self.chains[slot].with_die(self.lost(slot).dice[0])})

    def fitted(self, slot: Slot, salvage: Salvage) -> "Machine":
        """The slot is one that it has, or its next extra."""
        core, left_arm, right_arm, mobility, *extras = (self.design.parts | {slot: salvage.part}).values()
        design = replace(
            self.design,
            core=core,
            left_arm=left_arm,
            right_arm=right_arm,
            mobility=mobility,
            extras=tuple(extras),
        )
        return replace(self, design=design, left=tuple((self.chains | {slot: salvage.chain}).values()))

    def slots(self, ruleset: Ruleset) -> tuple[Slot, ...]:
        """Those that it has, and its next extra if there is room for one."""
        return ALL_SLOTS[: len(self.left) + (len(self.design.extras) < ruleset.max_extras)]


class Force(Value, frozen=True):
    name: str  # its squad's
    mechs: tuple[Machine, ...]
    funds: Amount = 0
    salvage: tuple[Salvage, ...] = ()
    may_fit: bool = False  # it has fitted no salvage since the last battle
    may_grow: bool = False  # none of its pilots has grown since the last battle
    ready: bool = True

    @classmethod
    def new(cls, squad: Squad) -> "Force":
        return cls(squad.name, tuple(map(Machine.new, squad.mechs)))

    @property
    def squad(self) -> Squad:
        return Squad(self.name, tuple(mech.design for mech in self.mechs))

    @property
    def damage(self) -> tuple[StartingDamage, ...]:
        return tuple(
            StartingDamage(place, slot, chain)
            for place, mech in enumerate(self.mechs)
            for slot, chain in mech.chains.items()
            if mech.lost(slot)
        )

    @property
    def dice(self) -> tuple[int, int]:
        """How many it has, and how many it would have if it were whole."""
        whole = sum(len(part.chain) for mech in self.mechs for part in mech.design.parts.values())
        return sum(len(chain) for mech in self.mechs for chain in mech.left), whole

    def strength(self, ruleset: Ruleset) -> int:
        """Its funds and the price of its mechs' dice. Salvage is left out, so that no aid cancels it."""
        return self.funds + sum(
            dice_price(part, chain, ruleset)
            for mech in self.mechs
            for part, chain in zip(mech.design.parts.values(), mech.left, strict=True)
        )

    def salvage_price(self, ruleset: Ruleset) -> int:
        return sum(each.price(ruleset) for each in self.salvage)

    def with_mech(self, place: int, mech: Machine) -> "Force":
        return replace(self, mechs=(*self.mechs[:place], mech, *self.mechs[place + 1 :]))
