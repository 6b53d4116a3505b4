"""The one description of an attack, which feeds the preview, the bots and the roll."""

from typing import Literal

from msgspec import Struct

from dicemech.game.limits import MAX_DAMAGE_DICE
from dicemech.rules import Chain

from .squad import Slot


class Cause(Struct, frozen=True, gc=False):
    """Why a die is stepped. An ability gives its name."""

    kind: Literal["high_ground", "ability", "too_close", "too_far", "jammed"]
    name: str = ""


class Contest(Struct, frozen=True, gc=False):
    """The part that rolls against an attack."""

    kind: Literal["block", "dodge"]
    mech: int
    slot: Slot
    die: int  # as rolled
    ability: str = ""  # the one that stepped it up


class Helper(Struct, frozen=True, gc=False):
    mech: int
    slot: Slot
    chain: Chain


class AttackPlan(Struct, frozen=True, gc=False):
    """Everything about an attack but the part aimed at, which changes none of this."""

    attacker: int
    slot: Slot
    target: int
    chain: Chain  # the weapon's, before any push
    die: int  # as rolled
    advantages: tuple[Cause, ...]
    impairments: tuple[Cause, ...]
    item: str | None  # the name of the item that rolls the die twice
    helper: Helper | None
    contest: Contest | None
    melee: bool
    blast: bool
    weapon_dice: int  # damage dice, before these three:
    exposed_dice: int  # added against an exposed target
    cover_dice: int  # taken away for a shot into cover
    critical_dice: int  # added on a critical success
    bonus: int  # flat damage from an overdrive

    def damage_dice(self, critical: bool = False) -> int:
        count = self.weapon_dice + self.exposed_dice - self.cover_dice + critical * self.critical_dice
        return min(max(1, count), MAX_DAMAGE_DICE)
