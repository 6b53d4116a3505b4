"""Exact odds for every kind of roll, as fractions."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from operator import mul

from . import _check, _harm, _squeeze
from ._chain import Chain, require_chain
from ._dice import DiceError, require_die
from ._notation import Damage

__all__ = [
    "CheckOdds",
    "HarmOdds",
    "OpposedOdds",
    "SqueezeOdds",
    "check",
    "emptied",
    "expected_uses",
    "harm",
    "opposed",
    "squeeze",
]


@dataclass(frozen=True, slots=True)
class CheckOdds:
    """`results` has the chance of each final (total, critical) pair."""

    results: dict[tuple[int, bool], Fraction]

    def _chance(self, wanted: Callable[[int, bool], bool]) -> Fraction:
        return sum((chance for result, chance in self.results.items() if wanted(*result)), Fraction())

    @property
    def success(self) -> Fraction:
        return self._chance(lambda total, _: total >= _check.TARGET)

    @property
    def critical_success(self) -> Fraction:
        return self._chance(lambda total, critical: critical and total >= _check.TARGET)

    @property
    def critical_failure(self) -> Fraction:
        return self._chance(lambda total, critical: critical and total < _check.TARGET)


def check(
    chain: Chain,
    *,
    advantage: bool = False,
    impaired: bool = False,
    item: bool = False,
    helper: Chain | None = None,
    criticals: bool = True,
    pushes: int = 0,
) -> CheckOdds:
    """A check that is pushed while it fails, at most `pushes` times and as far as the chain allows.

    >>> check(Chain("d4/d6/d8/d8/d8")).success
    Fraction(5, 8)
    """
    if pushes < 0:
        raise DiceError(f"pushes cannot be negative, and {pushes} is")
    dice = _check.check_dice(chain, advantage, impaired, item, helper)
    rolls = (_check.read(dice, faces, criticals) for faces in product(*(range(1, die + 1) for die in dice)))
    ways = Counter((roll.total, roll.critical) for roll in rolls)
    for die in chain.dice[-2::-1][:pushes]:
        before, ways = ways, Counter()
        for (total, critical), count in before.items():
            if total >= _check.TARGET:
                ways[total, critical] += count * die
            else:
                ways.update({(total + face, False): count for face in range(1, die + 1)})
    every_way = ways.total()
    return CheckOdds({result: Fraction(ways[result], every_way) for result in sorted(ways)})


@dataclass(frozen=True, slots=True)
class OpposedOdds:
    win: Fraction
    tie: Fraction
    lose: Fraction


def opposed(chain: Chain, against: Chain) -> OpposedOdds:
    dice = require_die(require_chain(chain).top), require_die(require_chain(against).top)
    ways = Counter(_check.Opposed(*faces).result for faces in product(*(range(1, die + 1) for die in dice)))
    return OpposedOdds(*(Fraction(ways[result], prod(dice)) for result in ("win", "tie", "lose")))


@lru_cache(maxsize=4096)
def _sums(dice: tuple[int, ...]) -> tuple[int, ...]:
    """The number of ways to roll each total, from 0 up."""
    if not dice:
        return (1,)
    die = dice[-1]
    below = [0, *accumulate(_sums(dice[:-1]) + (0,) * die)]
    return tuple(below[total] - below[max(total - die, 0)] for total in range(len(below) - 1))


@lru_cache(maxsize=65536)
def _ways_overwhelmed(dice: tuple[int, ...], damage: Damage) -> int:
    """The ways for these dice to add up to no more than the damage."""
    at_most = list(accumulate(_sums(dice)))
    rolls = _sums((damage.die,) * damage.count)
    return sum(map(mul, rolls, at_most[damage.bonus :] + at_most[-1:] * len(rolls)))


def _as_damage(damage: int | Damage) -> Damage:
    if isinstance(damage, int):
        return Damage(bonus=damage)
    if not isinstance(damage, Damage):
        raise DiceError(f'damage is a whole number or a Damage, such as Damage.parse("2d6"), not {damage!r}')
    return damage


def emptied(chain: Chain, damage: int | Damage) -> Fraction:
    """The chance that harm takes every die, whatever the soak order.

    >>> emptied(Chain("d4/d6"), 3)
    Fraction(1, 8)
    """
    damage = _as_damage(damage)
    dice = require_chain(chain).dice
    return Fraction(_ways_overwhelmed(dice, damage), damage.die**damage.count * prod(dice))


@dataclass(frozen=True, slots=True)
class HarmOdds:
    """Entry k of each is the chance of losing exactly k dice."""

    lost: tuple[Fraction, ...]
    overflow_lost: tuple[Fraction, ...]  # from the chain that takes the overflow


def harm(
    chain: Chain,
    damage: int | Damage,
    *,
    soak_order: _harm.SoakOrder = "highest",
    overflow_to: Chain | None = None,
) -> HarmOdds:
    """Harm to a chain, and to a second one that takes whatever overflows.

    >>> harm(Chain("d4/d6/d8/d8"), 7).lost[0]
    Fraction(1, 8)
    """
    damage = _as_damage(damage)
    # The k-th die is lost exactly when the first k faces add up to no more than the damage,
    # so overflow works as if the second chain's dice stood in line behind the first's.
    line = _harm.soaking(chain, soak_order) + _harm.soaking(overflow_to or Chain(), soak_order)
    every_way = damage.die**damage.count * prod(line)
    at_least = [_ways_overwhelmed(line[:k], damage) * prod(line[k:]) for k in range(len(line) + 1)]

    def exactly(tail: list[int]) -> tuple[Fraction, ...]:
        return tuple(Fraction(a - b, every_way) for a, b in zip([every_way, *tail], [*tail, 0], strict=True))

    return HarmOdds(exactly(at_least[1 : len(chain) + 1]), exactly(at_least[len(chain) + 1 :]))


@dataclass(frozen=True, slots=True)
class SqueezeOdds:
    disaster: Fraction
    setback: Fraction
    success: Fraction


def squeeze(die: int) -> SqueezeOdds:
    ways = Counter(_squeeze.squeeze_result(face) for face in range(1, require_die(die) + 1))
    return SqueezeOdds(*(Fraction(ways[result], die) for result in ("disaster", "setback", "success")))


def expected_uses(die: int) -> Fraction:
    """How many uses a consumable has on average, the last included."""
    require_die(die, _squeeze.USAGE_LADDER)
    return Fraction(sum(size for size in _squeeze.USAGE_LADDER if size <= die), _squeeze.WEARS_ON)
