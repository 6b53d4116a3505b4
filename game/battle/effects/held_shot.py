"""A held shot: a weapon that was not used waits for an enemy to move. `systems/held_shots` plays it out."""

from typing import ClassVar

from ..effect import Effect, Power
from ..impact import AttackResult


class HeldShot(Effect, frozen=True):
    measure: ClassVar[str] = "dice"
    holds: ClassVar[bool] = True
    triggers: ClassVar[tuple[AttackResult, ...]] = ()

    dice: Power = 0
