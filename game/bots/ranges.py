"""How well weapons do at each range, as tables that fill in as they are read.

A table's key is a *stance*: a sightline and the ground stood on, packed into one integer
so that every cell of a move can be looked up at once.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import fsum
from operator import itemgetter
from typing import Any

from dicemech.game.battle.board import Cell, Terrain
from dicemech.game.battle.forecast import roll_chances
from dicemech.game.battle.loadout import Loadout, PartsLeft
from dicemech.game.battle.sight import Sight
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.battle.systems.targeting import Shooter, roll_terms, why_out_of_reach

from .weights import Weights
from .worth import expected_damage

COVER, HIGH, ZONE = 1, 2, 4
GROUNDS = 8  # stance = sightline * GROUNDS + ground

Mark = tuple[Terrain, bool, bool, int]  # the target's ground, breached, spotted, and the contesting die
Picker = Callable[[dict[int, Any]], tuple[Any, ...]]

# A critical hit does about this much more than a plain one.
_CRITICAL = 1.4
# About this share of shots gets past a dodge.
_UNDODGED = 0.78


def on_terrain(stance: int, terrain: Terrain, heed_cover: bool) -> int:
    """The same stance, on other ground."""
    return stance & ~(COVER | HIGH) | COVER * (heed_cover and terrain == "cover") | HIGH * (terrain == "high")


def picker(keys: Sequence[int]) -> Picker:
    """Looks up all these cells, or stances, in one call."""
    return itemgetter(*keys) if len(keys) > 1 else lambda table: (table[keys[0]],)


class Stances:
    """Each cell's stance to a mech at `origin`, on the map's own terrain."""

    def __init__(self, sight: Sight, zone: frozenset[Cell], origin: Cell, heed_cover: bool) -> None:
        self._terrain = sight.board.terrain
        self._zone = zone
        self._lines = sight.lines(origin)
        self._heed_cover = heed_cover
        self._known: dict[Cell, int] = {}

    def of(self, cells: list[Cell], pick: Picker) -> tuple[int, ...]:
        try:
            return pick(self._known)
        except KeyError:
            for cell in set(cells).difference(self._known):
                bare = self._lines[cell] * GROUNDS + ZONE * (cell in self._zone)
                self._known[cell] = on_terrain(bare, self._terrain[cell], self._heed_cover)
            return pick(self._known)


stances_to = lru_cache(maxsize=600)(Stances)


@lru_cache(maxsize=4096)
def landing(die: int, item: bool, helper_die: int, contest_die: int, criticals: bool) -> tuple[float, float]:
    """The chance of a hit, with criticals weighed up, and the chance of a miss."""
    chances = roll_chances(die, item, helper_die, contest_die, criticals)
    return float(chances.plain) + _CRITICAL * float(chances.critical), float(chances.miss)


class Accuracy(dict[int, float]):
    """`landing` for one weapon against one target, by stance."""

    def __init__(
        self, loadout: Loadout, slot: Slot, top: int, moved: bool, shooter: Shooter, mark: Mark
    ) -> None:
        self._terms = loadout, slot, top, moved, shooter, mark

    def __missing__(self, stance: int) -> float:
        loadout, slot, top, moved, shooter, mark = self._terms
        terrain, breached, spotted, contest_die = mark
        sightline, ground = divmod(stance, GROUNDS)
        weapon = loadout.weapons[slot]
        chance = 0.0
        if not why_out_of_reach(weapon, sightline, spotted):
            close, far = abs(sightline) < weapon.band[0], abs(sightline) > weapon.band[1]
            in_zone, high = bool(ground & ZONE), bool(ground & HIGH)
            die, _, _, item, *_ = roll_terms(
                loadout, slot, top, shooter, close, far, moved, in_zone, high, terrain, breached
            )
            chance = landing(die, item is not None, 0, contest_die, loadout.ruleset.criticals)[0]
        self[stance] = self[stance ^ COVER] = chance
        return chance


accuracy = lru_cache(maxsize=8192)(Accuracy)


class ThreatTable(dict[int, float]):
    """The damage that a mech could do after moving, by its victim's stance."""

    def __init__(
        self, weapons: tuple[tuple[Part, int], ...], move: int, cover_dice: int, weights: Weights
    ) -> None:
        self._weapons = weapons
        self._move = move
        self._cover_dice = cover_dice
        self._weights = weights
        self.firepower = fsum(expected_damage(weapon, die) for weapon, die in weapons)
        # No damage comes from farther.
        self.reach = move + 1 + max((weapon.reach for weapon, _ in weapons), default=0)

    def __missing__(self, stance: int) -> float:
        sightline, ground = divmod(stance, GROUNDS)
        # Terrain seldom lets a mech go its full distance in a straight line.
        nearest = abs(sightline) - self._move + (self._move > 2)
        total = 0.0
        for weapon, die in self._weapons:
            if nearest - 1 > weapon.reach:
                continue
            damage = expected_damage(weapon, die, nearest > weapon.band[1])
            if nearest > weapon.reach:
                damage /= 2
            if ground & COVER and not weapon.melee:
                thinned = max(1, weapon.damage - self._cover_dice) / weapon.damage if weapon.aimed else 1
                damage *= max(0.0, 1 - self._weights.shelter * (1 - thinned * _UNDODGED))
            if sightline < 0 and not weapon.melee:
                damage *= self._weights.hidden
            total += damage
        self[stance] = total
        return total


_threat_tables = lru_cache(maxsize=4096)(ThreatTable)


def threats(weights: Weights, parts_left: PartsLeft) -> ThreatTable:
    # Only the top dice matter, so many mechs share one table.
    loadout, top = parts_left.loadout, parts_left.tops
    weapons = tuple((loadout.weapons[slot], top[slot]) for slot in parts_left.armed)
    ruleset = loadout.ruleset
    move = max(ruleset.crawl, top[parts_left.mobility] // ruleset.faces_per_move)
    return _threat_tables(weapons, move, ruleset.cover_dice, weights)
