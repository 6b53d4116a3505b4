"""The exact odds as floats, which are quick enough to ask about every cell and every part."""

from typing import Final

from dicemech.game.battle.forecast import roll_chances
from dicemech.game.limits import MAX_DAMAGE_DICE

# A critical hit does about this much more than a plain one.
_CRITICAL: Final = 1.4
_TOTALS_KEPT: Final = 20_000
_MOST_DICE: Final[int] = MAX_DAMAGE_DICE

_landings: Final[dict[int, float]] = {}
_totals: Final[dict[int, "Total"]] = {}


def mean_face(die: int) -> float:
    return (die + 1) / 2


def landing(die: int, item: bool, helper_die: int, contest_die: int, criticals: bool) -> float:
    """The chance of a hit, with criticals weighed up."""
    key = die << 10 | helper_die << 6 | contest_die << 2 | (2 if item else 0) | (1 if criticals else 0)
    chance = _landings.get(key)
    if chance is None:
        chances = roll_chances(die, item, helper_die, contest_die, criticals)
        chance = _landings[key] = float(chances.plain) + _CRITICAL * float(chances.critical)
    return chance


class Total:
    """What some dice add up to."""

    def __init__(self, dice: int, chances: list[float]) -> None:
        self._dice = dice  # eight bits count each size
        self._chances = chances  # of each total from 0
        self._at_least: list[float] = []
        self._overwhelmed: dict[int, float] = {}

    def plus(self, die: int) -> "Total":
        return _total_of(self._dice + _one(die))

    def overwhelmed(self, count: int, die: int, bonus: int) -> float:
        """The chance that a roll of damage is at least this total, and so takes all of these dice."""
        key = bonus << 16 | min(count, _MOST_DICE) << 4 | die
        chance = self._overwhelmed.get(key)
        if chance is None:
            damage = _total_of(min(count, _MOST_DICE) * _one(die)).at_least()
            added = 0.0
            for total in range(min(len(self._chances), len(damage) + bonus)):
                added += self._chances[total] * damage[max(0, total - bonus)]
            chance = self._overwhelmed[key] = added
        return chance

    def at_least(self) -> list[float]:
        if not self._at_least:
            above = 0.0
            for chance in reversed(self._chances):
                above += chance
                self._at_least.append(above)
            self._at_least.reverse()
        return self._at_least


NO_DICE: Final = Total(0, [1.0])


def _one(die: int) -> int:
    return 1 << 4 * (die - 4)


def _total_of(dice: int) -> Total:
    """The largest die is always added last, so that the rounding does not depend on who asked first."""
    total = _totals.get(dice) if dice else NO_DICE
    if total is None:
        die = 12
        while dice < _one(die):
            die -= 2
        before = _total_of(dice - _one(die))._chances
        chances = [0.0]
        for reached in range(1, len(before) + die):
            chance = 0.0
            for earlier in range(max(0, reached - die), min(reached, len(before))):
                chance += before[earlier]
            chances.append(chance / die)
        if len(_totals) == _TOTALS_KEPT:
            _totals.clear()
        total = _totals[dice] = Total(dice, chances)
    return total
