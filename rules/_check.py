"""Checks: plain, paired by an item or by help, pushed, and opposed."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from ._chain import Chain, require_chain
from ._dice import DiceError, Roller, stepped

TARGET = 4
ABILITIES = 3


@dataclass(frozen=True, slots=True)
class Roll:
    """A check as it stands."""

    dice: tuple[int, ...]  # the die as rolled, or the pair
    faces: tuple[int, ...]
    total: int  # what the faces count as, plus any pushes
    critical: bool = False
    pushes: tuple[int, ...] = ()  # the faces that pushing added

    @property
    def success(self) -> bool:
        return self.total >= TARGET

    @property
    def critical_success(self) -> bool:
        return self.critical and self.success

    @property
    def critical_failure(self) -> bool:
        """This is also what breaks an item."""
        return self.critical and not self.success


def _top(chain: Chain) -> int:
    if not require_chain(chain).top:
        raise DiceError("an empty chain has no die to roll")
    return chain.top


def check_dice(
    chain: Chain, advantage: bool, impaired: bool, item: bool, helper: Chain | None
) -> tuple[int, ...]:
    die = stepped(_top(chain), advantage=advantage, impaired=impaired)
    if helper is None:
        return (die, die) if item else (die,)
    if item:
        raise DiceError("a roll takes an item or help, not both")
    return die, _top(helper)


@cache
def read(dice: tuple[int, ...], faces: tuple[int, ...], criticals: bool) -> Roll:
    best = max(faces)
    if not criticals:
        return Roll(dice, faces, best)
    if len(faces) == 1:
        return Roll(dice, faces, best, best == 1 or best == dice[0] != 4)
    if 1 in faces:
        return Roll(dice, faces, 1, best == 1)
    return Roll(dice, faces, best, faces[0] == faces[1] >= TARGET)


def check(
    chain: Chain,
    roller: Roller,
    *,
    advantage: bool = False,
    impaired: bool = False,
    item: bool = False,
    helper: Chain | None = None,
    criticals: bool = True,
) -> Roll:
    """Roll the top die, twice with an item, or beside the helper's. An ability that fits is `advantage`."""
    dice = check_dice(chain, advantage, impaired, item, helper)
    return read(dice, tuple([roller.roll(die) for die in dice]), criticals)


def can_push(chain: Chain) -> bool:
    return len(require_chain(chain).dice) > 1


def push(roll: Roll, chain: Chain, roller: Roller) -> tuple[Roll, Chain]:
    """Add the next die down, at the cost of the largest. Returns the new roll and what is left."""
    if not can_push(chain):
        raise DiceError("a chain's last die cannot be pushed")
    left = chain.without_top()
    face = roller.roll(left.top)
    return Roll(roll.dice, roll.faces, roll.total + face, False, (*roll.pushes, face)), left


def item_limit(chain: Chain) -> int:
    """How many items a character with this chain carries."""
    return len(require_chain(chain).dice)


@dataclass(frozen=True, slots=True)
class Opposed:
    """An opposed check, from the first side's point of view. The caller settles a tie."""

    face: int
    against: int

    @property
    def result(self) -> Literal["win", "tie", "lose"]:
        if self.face == self.against:
            return "tie"
        return "win" if self.face > self.against else "lose"


def opposed(chain: Chain, against: Chain, roller: Roller) -> Opposed:
    return Opposed(roller.roll(_top(chain)), roller.roll(_top(against)))
