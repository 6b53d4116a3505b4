"""How well weapons do at each range, as tables that fill in as they are read.

A table's key is a *stance*: a sightline and the ground stood on, packed into one integer
so that every cell of a move can be looked up at once.
"""

from functools import lru_cache

from dicemech.game.battle.board import Terrain
from dicemech.game.battle.forecast import roll_chances
from dicemech.game.battle.mech import Loadout
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.battle.systems.targeting import attack_tags, why_out_of_reach
from dicemech.rules import Chain, stepped

from .weights import Weights
from .worth import expected_damage

COVER, HIGH, ZONE = 1, 2, 4
GROUNDS = 8  # stance = sightline * GROUNDS + ground

Shooter = tuple[bool, bool, bool, tuple[int, ...]]  # breached, jammed, dazed, and the items carried
Mark = tuple[Terrain, bool, bool, int]  # the target's ground, breached, spotted, and the contesting die

# A critical hit does about this much more than a plain one.
_CRITICAL = 1.4
# About this share of shots gets past a dodge.
_UNDODGED = 0.78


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
        breached, jammed, dazed, items = shooter
        terrain, target_breached, spotted, contest_die = mark
        sightline, ground = divmod(stance, GROUNDS)
        weapon = loadout.weapons[slot]
        chance = 0.0
        if not why_out_of_reach(weapon, sightline, spotted):
            close, far = abs(sightline) < weapon.band[0], abs(sightline) > weapon.band[1]
            tags = attack_tags(
                weapon.melee,
                slot == "core",
                weapon.blast,
                close,
                far,
                moved,
                bool(ground & ZONE),
                breached,
                terrain == "cover",
                target_breached,
            )
            above = bool(ground & HIGH) and terrain != "high" and not weapon.melee
            able = not dazed and bool(loadout.abilities_for(tags))
            die = stepped(top, advantage=above or able, impaired=close or far or jammed)
            item = any(place in items for place in loadout.items_for(tags))
            chance = landing(die, item, 0, contest_die, loadout.ruleset.criticals)[0]
        self[stance] = chance
        return chance


accuracy = lru_cache(maxsize=8192)(Accuracy)


class Menace(dict[int, float]):
    """The damage that a mech could do after moving, by its victim's stance."""

    def __init__(
        self, weapons: tuple[tuple[Part, int], ...], move: int, cover_dice: int, weights: Weights
    ) -> None:
        self._weapons = weapons
        self._move = move
        self._cover_dice = cover_dice
        self._weights = weights
        self.firepower = sum(expected_damage(weapon, die) for weapon, die in weapons)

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
                thinned = 1 if weapon.blast else max(1, weapon.damage - self._cover_dice) / weapon.damage
                damage *= thinned * _UNDODGED * self._weights.shelter
            if sightline < 0 and not weapon.melee:
                damage *= self._weights.hidden
            total += damage
        self[stance] = total
        return total


_menaces = lru_cache(maxsize=4096)(Menace)


@lru_cache(maxsize=16384)
def menace(loadout: Loadout, chains: tuple[Chain, ...], weights: Weights) -> Menace:
    # Only the top dice matter, so many states share one table.
    top = {slot: chain.top for slot, chain in zip(loadout.parts, chains, strict=True)}
    weapons = tuple((weapon, top[slot]) for slot, weapon in loadout.weapons.items() if top[slot])
    ruleset = loadout.ruleset
    move = max(ruleset.crawl, *(top[slot] // ruleset.faces_per_move for slot in loadout.mobility))
    return _menaces(weapons, move, ruleset.cover_dice, weights)
