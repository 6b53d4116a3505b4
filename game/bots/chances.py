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
_damages: Final[dict[int, "Damage"]] = {}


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
        self.chances = chances  # of each total from 0

    def plus(self, die: int) -> "Total":
        return _total_of(self._dice + _one(die))


class Damage:
    """A roll of it."""

    def __init__(self, dice: Total, bonus: int) -> None:
        self._bonus = bonus
        self._at_least: list[float] = []
        self._known: dict[Total, float] = {}
        above = 0.0
        for chance in reversed(dice.chances):
            above += chance
            self._at_least.append(above)
        self._at_least.reverse()

    def takes(self, dice: Total) -> float:
        """The chance that it is at least their total, and so takes them all."""
        chance = self._known.get(dice)
        if chance is None:
            added = 0.0
            for total in range(min(len(dice.chances), len(self._at_least) + self._bonus)):
                added += dice.chances[total] * self._at_least[max(0, total - self._bonus)]
            chance = self._known[dice] = added
        return chance


NO_DICE: Final = Total(0, [1.0])


def damage_of(count: int, die: int, bonus: int = 0) -> Damage:
    count = min(count, _MOST_DICE)
    key = damage_key(count, die, bonus)
    damage = _damages.get(key)
    if damage is None:
        damage = _damages[key] = Damage(_total_of(count * _one(die)), bonus)
    return damage


def damage_key(count: int, die: int, bonus: int) -> int:
    """The factors are odd, since a dict is slow with keys that end in the same bits."""
    return (bonus * 4097 + count) * 13 + die


def _one(die: int) -> int:
    return 1 << 4 * (die - 4)


def _total_of(dice: int) -> Total:
    """The largest die is always added last, so that the rounding does not depend on who asked first."""
    total = _totals.get(dice) if dice else NO_DICE
    if total is None:
        die = 12
        while dice < _one(die):
            die -= 2
        before = _total_of(dice - _one(die)).chances
        chances = [0.0]
        for reached in range(1, len(before) + die):
            chance = 0.0
            for earlier in range(max(0, reached - die), min(reached, len(before))):
                chance += before[earlier]
            chances.append(chance / die)
        if len(_totals) == _TOTALS_KEPT:
            _totals.clear()
            _damages.clear()
        total = _totals[dice] = Total(dice, chances)
    return total
