"""What a side brings to a battle, as frozen values: parts, pilots, mech designs and squads."""

from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from dicemech.rules import LADDER, Chain

from .tagged import tag_of
from .traits import AnyEffect

Slot = Literal["core", "left_arm", "right_arm", "mobility", "extra_1", "extra_2", "extra_3", "extra_4"]
ALL_SLOTS: tuple[Slot, ...] = get_args(Slot)
SLOTS = ALL_SLOTS[:6]  # those that can be built with. Only a scenario's own mechs have more.

PartKind = Literal["core", "weapon", "shield", "mobility", "sensor"]
Gait = Literal["legs", "treads", "wings"]

StatName = Literal["str", "dex", "wil"]
STATS: tuple[StatName, ...] = get_args(StatName)

# What can be true of a roll. An ability or item fits a roll that has all of its tags.
Tag = Literal[
    "attack",  # any attack; the next thirteen say more about one
    "melee",
    "ram",
    "shot",
    "blast",
    "close",  # nearer than the weapon's best band
    "far",  # beyond it
    "moved",  # the attacker has moved in this activation
    "still",  # it has not
    "in_zone",  # it stands in the zone
    "high_ground",  # it stands on high ground
    "breached",  # it is breached itself
    "target_covered",
    "target_breached",
    "dodge",  # mobility contests an attack
    "block",  # a shield does
    "hazard",
    "repair",
    "initiative",
]
TAGS: tuple[Tag, ...] = get_args(Tag)

ATTACK_TAGS = TAGS[: TAGS.index("dodge")]


class Value(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Immutable, hashable, and stored whole in a save."""


class Part(Value, frozen=True, dict=True):
    name: str
    kind: PartKind
    chain: Chain
    cost: int = 0  # before its dice
    look: str = ""
    flavour: str = ""
    usage: int = 0  # the usage die of a weapon's ammunition or a core's repair kit, or 0 for none
    gait: Gait = "legs"  # mobility only; the rest are for weapons
    band: tuple[int, int] = (1, 1)
    reach: int = 1  # the longest range
    damage: int = 1  # how many damage dice
    melee: bool = False
    indirect: bool = False
    effects: tuple[AnyEffect, ...] = ()
    picture: str = ""  # a whole PNG or SVG as a data URI, drawn in place of its look
    top_cost: int = 0  # for each size that its top die is above a d4

    @cached_property
    def aimed(self) -> bool:
        """Whether it rolls its damage against a chosen part."""
        return all(effect.aimed for effect in self.effects)

    @cached_property
    def essence(self) -> "Part":
        """Without what a player is free to change: its names, its looks and its dice."""
        return replace(self, name="", flavour="", look="", chain=Chain())

    @property
    def sizes_up(self) -> int:
        """How many sizes its top die is above a d4."""
        return LADDER.index(self.chain.top) if self.chain else 0

    @property
    def blast(self) -> bool:
        return any(tag_of(effect) == "blast" for effect in self.effects)


class Ability(Value, frozen=True):
    """Gives advantage on a roll that it fits."""

    name: str
    fits: tuple[Tag, ...]
    cost: int = 0
    flavour: str = ""
    effects: tuple[AnyEffect, ...] = ()  # added to an attack that it fits
    retired: bool = False  # it works for the squads that name it, but is no longer offered


class Item(Value, frozen=True):
    """Rolls the die twice on an attack, repair or hazard check that it fits."""

    name: str
    fits: tuple[Tag, ...]
    cost: int = 0
    flavour: str = ""
    effects: tuple[AnyEffect, ...] = ()  # added to an attack that it is used for
    retired: bool = False


class Pilot(Value, frozen=True):
    name: str
    stats: tuple[int, int, int] = (6, 6, 8)  # in the order of STATS
    abilities: tuple[Ability, ...] = ()


class Design(Value, frozen=True):
    """A mech as built. `Mech` is one in a battle."""

    name: str
    core: Part
    left_arm: Part
    right_arm: Part
    mobility: Part
    pilot: Pilot
    extras: tuple[Part, ...] = ()
    items: tuple[Item, ...] = ()
    flavour: str = ""

    @property
    def parts(self) -> dict[Slot, Part]:
        fitted = (self.core, self.left_arm, self.right_arm, self.mobility, *self.extras)
        return dict(zip(ALL_SLOTS, fitted, strict=False))

    @property
    def is_structure(self) -> bool:
        return not self.mobility.chain


class Squad(Value, frozen=True):
    name: str
    mechs: tuple[Design, ...]
    flavour: str = ""
