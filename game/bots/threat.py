"""The damage that a weapon usually deals, and that a mech could deal after its next move."""

from math import sqrt
from typing import Final

from mypy_extensions import mypyc_attr

from dicemech.game.battle.loadout import PartsLeft
from dicemech.game.battle.roll_terms import FAR, FIRST_ITEM, MOVED
from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.weapon import Weapon

from .chances import landing, mean_face
from .weights import Weights

# About this share of shots gets past a dodge.
_UNDODGED: Final = 0.78
# A hit reaches three parts under the wear rule, and otherwise about this many dice. Each soaks a d8's worth.
_DICE_IN_LINE: Final = 12
_SOAK: Final = 4.5
_EVERY_ITEM: Final = ((1 << 24) - 1) * FIRST_ITEM


def felt_damage(weights: Weights, ruleset: Ruleset, weapon: Weapon, fewer_dice: int = 0) -> float:
    """Of a hit. It levels off, since damage past what one hit can take is wasted."""
    dice = (
        float(max(1, weapon.damage - fewer_dice))
        if weapon.aimed
        else weights.blast_parts * ruleset.blast_dice
    )
    damage = dice * mean_face(weapon.top)
    most = weights.overkill * _SOAK * (3 * ruleset.wear_dice if ruleset.wear else _DICE_IN_LINE)
    return damage * most / sqrt(damage * damage + most * most)


def usual_chance(weapon: Weapon, criticals: bool, facts: int = 0) -> float:
    """Of a hit that is not contested, with its mech's abilities and items, moving as often as not."""
    chance = 0.0
    for moved in (0, MOVED):
        terms = weapon.terms(facts | moved | _EVERY_ITEM)
        chance += landing(terms.die, terms.item is not None, 0, 0, criticals) / 2
    return chance


class WeaponThreat:
    def __init__(self, weights: Weights, ruleset: Ruleset, weapon: Weapon) -> None:
        damage = felt_damage(weights, ruleset, weapon)
        self.reach = weapon.standing_reach + weapon.charge
        self.farthest = min(weapon.farthest, self.reach)
        self.in_band = damage * usual_chance(weapon, ruleset.criticals)
        self.beyond = damage * usual_chance(weapon, ruleset.criticals, FAR)
        self.stretch = weights.stretch
        self.hidden = self.covered = 1.0
        if not weapon.melee:
            saved = 1 - _UNDODGED * felt_damage(weights, ruleset, weapon, ruleset.cover_dice) / damage
            self.covered = 1 / (1 + weights.sheltered * saved / (1 - saved))
            if any(effect.moves_target and weapon.power(effect) for effect in weapon.effects):
                self.covered += weights.dislodging * (1 - self.covered)
            self.hidden = weights.hidden


@mypyc_attr(acyclic=True)
class Threat:
    def __init__(self, weapons: list[WeaponThreat], parts_left: PartsLeft) -> None:
        ruleset = parts_left.loadout.ruleset
        self._weapons = weapons
        self.move: int = max(ruleset.crawl, parts_left.tops[parts_left.mobility] // ruleset.faces_per_move)
        self.firepower = 0.0
        self.reach = 0  # no damage comes from farther
        for weapon in weapons:
            self.firepower += weapon.in_band
            self.reach = max(self.reach, self.move + weapon.reach)

    def at(self, sightline: int, covered: bool) -> float:
        """`sightline` is the distance to its victim, negated if the view is blocked."""
        distance = abs(sightline)
        if distance > self.reach:
            return 0.0
        # Terrain seldom lets a mech go its full distance in a straight line.
        nearest = distance - self.move + 1
        total = 0.0
        for weapon in self._weapons:
            if nearest <= weapon.reach + 1:
                damage = weapon.beyond if min(nearest, weapon.reach) > weapon.farthest else weapon.in_band
                if nearest > weapon.reach:
                    damage *= weapon.stretch
                if covered:
                    damage *= weapon.covered
                total += damage * weapon.hidden if sightline < 0 else damage
        return total
