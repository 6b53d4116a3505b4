"""The one description of an attack, which feeds the preview, the bots and the roll."""

from typing import Literal

from msgspec import Struct

from dicemech.game.limits import MAX_DAMAGE_DICE
from dicemech.rules import TARGET, Chain, Roll

from .numbers import Amount, DiceCount, Die, MechId
from .squad import Slot
from .traits import AnyEffect

NEAR_MISS = TARGET - 1


class Cause(Struct, frozen=True, gc=False):
    """Why a die is stepped. An ability gives its name."""

    kind: Literal["high_ground", "ability", "too_close", "too_far", "jammed"]
    name: str = ""


class Contest(Struct, frozen=True, gc=False):
    """The part that rolls against an attack."""

    kind: Literal["block", "dodge"]
    mech: MechId
    slot: Slot
    die: Die  # as rolled
    ability: str = ""  # the one that stepped it up


class Helper(Struct, frozen=True, gc=False):
    mech: MechId
    slot: Slot
    chain: Chain


class AttackPlan(Struct, frozen=True, gc=False):
    """Everything about an attack but the part aimed at, which changes none of this."""

    attacker: MechId
    slot: Slot
    target: MechId
    chain: Chain  # the weapon's, before any push
    die: Die  # as rolled
    advantages: tuple[Cause, ...]
    impairments: tuple[Cause, ...]
    item: str | None  # the name of the item that rolls the die twice
    helper: Helper | None
    contest: Contest | None
    melee: bool
    aimed: bool  # if not, its effects are all the harm that it does
    weapon_dice: DiceCount  # damage dice, before these three:
    exposed_dice: DiceCount  # added against an exposed target
    cover_dice: DiceCount  # taken away for a shot into cover
    critical_dice: DiceCount  # added on a critical success
    glancing_dice: DiceCount  # the most that a wide miss rolls once pushed into a hit, or 0 for no limit
    bonus: Amount  # flat damage from an overdrive
    effects: tuple[AnyEffect, ...] = ()  # those that an item or an ability adds to the weapon's
    held: bool = False  # a held shot, which has no effects
    push_adds_damage: bool = False

    def damage_dice(self, critical: bool = False, roll: Roll | None = None) -> int:
        """Give the roll once there is one, since a push cannot wholly rescue a wide miss."""
        count = self.weapon_dice + self.exposed_dice - self.cover_dice + critical * self.critical_dice
        if roll is not None and count > self.glancing_dice and self._wide(roll):
            return self.glancing_dice
        return 1 if count < 1 else count if count < MAX_DAMAGE_DICE else MAX_DAMAGE_DICE

    def flat_damage(self, roll: Roll, more_pushes: int = 0) -> int:
        """Each push may add the size of the die that it cost."""
        pushes = len(roll.pushes) + more_pushes
        if not (pushes and self.push_adds_damage) or self._wide(roll):
            return self.bonus
        return self.bonus + sum(self.chain.dice[-pushes:])

    def glances(self, roll: Roll) -> bool:
        """Whether this roll would lose damage if it were pushed into a hit."""
        return self._wide(roll) and (self.push_adds_damage or self.glancing_dice < self.damage_dice())

    def _wide(self, roll: Roll) -> bool:
        return self.glancing_dice > 0 and roll.total - sum(roll.pushes) < NEAR_MISS


class PendingAttack(Struct, frozen=True, gc=False):
    """An attack that is rolled, and has yet to land."""

    plan: AttackPlan
    aim: Slot | None
    roll: Roll
    chain: Chain  # the weapon's, after the pushes so far
