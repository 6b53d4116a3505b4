"""Harm: a chain soaks damage with its own dice."""

from dataclasses import dataclass
from typing import Literal

from ._chain import Chain, require_chain
from ._dice import DiceError, Roller

SoakOrder = Literal["highest", "lowest"]


@dataclass(frozen=True, slots=True)
class Harm:
    damage: int
    dice: tuple[int, ...]  # in the order rolled
    faces: tuple[int, ...]
    lost: int  # how many of those dice are gone: all, or all but the last
    left: Chain
    overflow: int  # what an emptied chain could not absorb


def soaking(chain: Chain, soak_order: SoakOrder) -> tuple[int, ...]:
    require_chain(chain)
    if soak_order == "highest":
        return chain.dice[::-1]
    if soak_order == "lowest":
        return chain.dice
    raise DiceError(f"the soak order is 'highest' or 'lowest', not {soak_order!r}")


def after_losing(chain: Chain, count: int, *, soak_order: SoakOrder = "highest") -> Chain:
    """What is left once harm has taken `count` dice."""
    return Chain(soaking(chain, soak_order)[count:])


def harm(chain: Chain, damage: int, roller: Roller, *, soak_order: SoakOrder = "highest") -> Harm:
    """Roll die after die until the damage is reached. The last is kept if the total exceeds it."""
    if damage < 0:
        raise DiceError(f"damage cannot be negative, and {damage} is")
    dice = soaking(chain, soak_order)
    faces = []
    unsoaked = damage
    for die in dice:
        if unsoaked <= 0:
            break
        faces.append(roller.roll(die))
        unsoaked -= faces[-1]
    lost = len(faces) - (unsoaked < 0)
    return Harm(damage, dice[: len(faces)], tuple(faces), lost, Chain(dice[lost:]), max(unsoaked, 0))
