"""Dice that wear down as they are used: stats and consumables."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ._dice import LADDER, DiceError, Roller, dropped, require_die

USAGE_LADDER = (*LADDER, 20)
WEARS_ON = 2  # this face or less drops the die a step

SqueezeResult = Literal["disaster", "setback", "success"]

# Two Basic and one Good, or that with one lowered a step to raise another.
STAT_BUILDS = ((6, 6, 8), (4, 8, 8), (4, 6, 10))
_GRADES = {0: "Collapsed", 4: "Poor", 6: "Basic", 8: "Good", 10: "Exceptional", 12: "Legendary"}


def is_starting_build(dice: Iterable[int]) -> bool:
    """Whether a new character may have these three stats."""
    return tuple(sorted(dice)) in STAT_BUILDS


@dataclass(frozen=True, slots=True)
class Stat:
    """One die with a current and a maximum size. A collapsed stat's `die` is 0."""

    die: int
    maximum: int

    def __post_init__(self) -> None:
        require_die(self.maximum)
        if self.die and require_die(self.die) > self.maximum:
            raise DiceError(f"a stat of at most d{self.maximum} cannot be d{self.die}")

    @property
    def collapsed(self) -> bool:
        return not self.die

    @property
    def grade(self) -> str:
        return _GRADES[self.die]


@dataclass(frozen=True, slots=True)
class Squeeze:
    die: int
    face: int
    result: SqueezeResult
    left: Stat


def squeeze_result(face: int) -> SqueezeResult:
    if face <= WEARS_ON:
        return "disaster"
    return "setback" if face <= 4 else "success"


def squeeze(stat: Stat, roller: Roller) -> Squeeze:
    """Roll the stat's current die. A disaster drops it a step."""
    if stat.collapsed:
        raise DiceError("a collapsed stat has no die to roll")
    face = roller.roll(stat.die)
    result = squeeze_result(face)
    left = Stat(dropped(stat.die), stat.maximum) if result == "disaster" else stat
    return Squeeze(stat.die, face, result, left)


@dataclass(frozen=True, slots=True)
class Usage:
    die: int
    face: int
    left: int  # the die for next time, or 0 once the thing is used up


def use(die: int, roller: Roller) -> Usage:
    """Roll a consumable's usage die after a use."""
    face = roller.roll(require_die(die, USAGE_LADDER))
    return Usage(die, face, dropped(die, USAGE_LADDER) if face <= WEARS_ON else die)
