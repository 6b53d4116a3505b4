"""Single dice, and what rolls them. A die is its number of sides."""

from collections.abc import Iterable
from random import Random
from typing import Protocol

LADDER = (4, 6, 8, 10, 12)


class DiceError(ValueError):
    """Dice that the rules do not allow, or text that is not dice."""


def require_die(die: int, ladder: tuple[int, ...] = LADDER) -> int:
    if die not in ladder:
        if not isinstance(die, int):
            raise DiceError(f"a die is its number of sides, such as 8, not {die!r}")
        raise DiceError(f"there is no d{die} here: use {', '.join(f'd{size}' for size in ladder)}")
    return die


def stepped(die: int, *, advantage: bool = False, impaired: bool = False) -> int:
    """The die as rolled: a step up or down the ladder, which stops at d4 and d12.

    >>> stepped(8, advantage=True), stepped(4, impaired=True), stepped(8, advantage=True, impaired=True)
    (10, 4, 8)
    """
    require_die(die)
    if advantage and not impaired:
        return min(die + 2, 12)
    if impaired and not advantage:
        return max(die - 2, 4)
    return die


def dropped(die: int, ladder: tuple[int, ...] = LADDER) -> int:
    """The next die down, or 0 below the smallest."""
    rung = ladder.index(die)
    return ladder[rung - 1] if rung else 0


class Roller(Protocol):
    """Where faces come from."""

    def roll(self, die: int) -> int:
        """A face from 1 to `die`."""


class SeededRoller:
    """Fair dice that repeat for a seed. `skip` carries on after that many earlier rolls."""

    def __init__(self, seed: int, *, skip: int = 0) -> None:
        # Only random() is promised to stay the same between Python versions.
        # Seeding by text keeps -1 apart from 1.
        self._random = Random(str(seed))
        for _ in range(skip):
            self._random.random()

    def roll(self, die: int) -> int:
        return int(self._random.random() * die) + 1


class ScriptedRoller:
    """Gives the listed faces in order, for tests and replays."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)[::-1]

    @property
    def remaining(self) -> int:
        return len(self._faces)

    def roll(self, die: int) -> int:
        if not self._faces:
            raise DiceError(f"the script has no face left for a d{die}")
        if not 1 <= self._faces[-1] <= die:
            raise DiceError(f"a d{die} cannot show {self._faces[-1]}")
        return self._faces.pop()
