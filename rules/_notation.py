"""Dice as people type them."""

import re
import unicodedata
from dataclasses import dataclass

from ._dice import LADDER, DiceError, Roller, require_die

MAX_DICE = 100
MAX_DAMAGE = 10_000
_DAMAGE_DICE = (*LADDER, 20)

# Digit counts are bounded so that a huge number is refused before it is built.
_DICE = re.compile(r"(?:([0-9]{1,6})[x×*]?)?d([0-9]{1,6})")
_DAMAGE = re.compile(rf"([0-9]{{1,9}})|{_DICE.pattern}(?:\+([0-9]{{1,9}}))?")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().strip()


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:40] + "...")


def parse_dice(text: str) -> list[int]:
    """Every die in a list such as `d4/d6`, `D4, d6` or `d4 3d8`."""
    dice: list[int] = []
    closed_up = re.sub(r"(?<=[0-9]) ?[x×*] ?(?=d)", "x", " ".join(_tidy(text).split()))
    for word in filter(None, re.split(r"[ /\\,;+]+", closed_up)):
        match = _DICE.fullmatch(word)
        if not match or int(match[1] or 1) == 0:
            raise DiceError(f"{_quoted(word)} is not a die: write dice like d4/d6/d8, or 3d8 for three")
        count = int(match[1] or 1)
        if len(dice) + count > MAX_DICE:
            raise DiceError(f"more than {MAX_DICE} dice")
        dice += [int(match[2])] * count
    if not dice:
        raise DiceError("no dice are given: write them like d4/d6/d8")
    return dice


def parse_die(text: str, ladder: tuple[int, ...] = LADDER) -> int:
    """One die of `ladder`.

    >>> parse_die("D8")
    8
    """
    dice = parse_dice(text)
    if len(dice) != 1:
        raise DiceError(f"{_quoted(text)} is {len(dice)} dice, and one is needed, such as d8")
    return require_die(dice[0], ladder)


@dataclass(frozen=True, slots=True)
class Damage:
    """`count` dice of one size, plus a flat `bonus`."""

    count: int = 0
    die: int = 6
    bonus: int = 0

    def __post_init__(self) -> None:
        require_die(self.die, _DAMAGE_DICE)
        if not 0 <= self.count <= MAX_DICE:
            raise DiceError(f"damage takes from 0 to {MAX_DICE} dice, not {self.count}")
        if not 0 <= self.bonus <= MAX_DAMAGE:
            raise DiceError(f"flat damage is from 0 to {MAX_DAMAGE}, not {self.bonus}")

    @classmethod
    def parse(cls, text: str) -> "Damage":
        """Reads `7`, `2d6` or `2d6+1`."""
        match = _DAMAGE.fullmatch("+".join(term.strip() for term in _tidy(text).split("+")))
        if not match:
            raise DiceError(f"{_quoted(text)} is not damage: write it like 7, 2d6 or 2d6+1")
        flat, count, die, bonus = match.groups()
        return cls(bonus=int(flat)) if flat else cls(int(count or 1), int(die), int(bonus or 0))

    def roll(self, roller: Roller) -> int:
        return sum(roller.roll(self.die) for _ in range(self.count)) + self.bonus

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.die}" + (f"+{self.bonus}" if self.bonus else "")
