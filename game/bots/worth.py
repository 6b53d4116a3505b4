"""What a mech is worth as it stands, and how much of that a hit would take."""

from functools import cache, cached_property, lru_cache
from itertools import pairwise
from math import fsum  # sum() rounds differently from one Python to the next, and would change a choice
from operator import mul
from typing import NamedTuple

from dicemech.game.battle.forecast import roll_chances
from dicemech.game.battle.loadout import PartsLeft
from dicemech.game.battle.squad import Part, Slot
from dicemech.game.battle.wear import soak_line
from dicemech.game.limits import MAX_DAMAGE_DICE
from dicemech.rules import Chain, Damage, SoakOrder, after_losing, odds

from .weights import Weights

# A sound medium mech has about this worth, power, and damage to take before it is out.
_SOUND_WORTH, _SOUND_POWER, _SOUND_SOAK = 22, 18, 40
_PARTS_BLASTED = 2.0  # a blast's die against each part, counted as aimed dice
_SHORT_REACH = 3  # a weapon that reaches no farther depends on its mech's pace
_USUAL_PACE = 0.7
_TYPICAL_HIT = Damage(3, 8)


def mean_face(die: int) -> float:
    return (die + 1) / 2


def expected_damage(weapon: Part, die: int, step: int = 0) -> float:
    """Of one attack that is neither pushed nor contested, `step` rungs down the ladder."""
    dice = weapon.damage if weapon.aimed else _PARTS_BLASTED
    return _hit_chance(max(4, die - 2 * step)) * dice * mean_face(die)


@cache
def _hit_chance(die: int) -> float:
    return float(roll_chances(die, False, 0, 0, False).hit)


class _Terms(NamedTuple):
    """What one part brings to its mech."""

    soak: float
    power: float = 0.0
    short_power: float = 0.0
    pace: float = 0.0  # 1 for an endless chain of d8s
    toughness: float = 0.0


def _effects_power(part: Part, shares: list[tuple[int, float]], weights: Weights) -> float:
    powers = (
        effect.power(part.chain.top, die) * share
        for effect in part.effects
        if effect.measure
        for die, share in shares
    )
    return weights.effect_power * fsum(powers)


@lru_cache(maxsize=8192)
def _part_terms(part: Part, chain: Chain, spent: bool, weights: Weights) -> _Terms:
    shares = [(die, (1 - weights.depth) * weights.depth**place) for place, die in enumerate(chain.dice[::-1])]
    size = fsum(die * share for die, share in shares)
    soak = fsum(map(mean_face, chain))
    match part.kind:
        case "weapon" if not spent:
            # A short weapon spends some activations out of reach.
            in_reach = min(1.0, 0.7 + 0.05 * part.reach)
            power = in_reach * fsum(expected_damage(part, die) * share for die, share in shares)
            power += _effects_power(part, shares, weights)
            return _Terms(soak, power, power if part.reach <= _SHORT_REACH else 0.0)
        case "shield":
            return _Terms(soak, _effects_power(part, shares, weights), toughness=weights.shield * size)
        case "mobility":
            return _Terms(soak, pace=size / 8)
        case "sensor":
            return _Terms(soak, weights.sensor * size / 8)
    return _Terms(soak)


@lru_cache(maxsize=4096)
def _wearing_down(
    part: Part, chain: Chain, spent: bool, soak_order: SoakOrder, weights: Weights
) -> list[_Terms]:
    """A part's terms after it has lost 1, 2, ... dice."""
    left = [after_losing(chain, lost, soak_order=soak_order) for lost in range(1, len(chain) + 1)]
    return [_part_terms(part, each, spent, weights) for each in left]


@lru_cache(maxsize=8192)
def _first_lost(line: tuple[tuple[Chain, int], ...], soak_order: SoakOrder) -> list[Chain]:
    """The first 1, 2, ... dice that harm takes from chains that soak in turn, each up to its limit."""
    dice = [
        die
        for chain, most in line
        for die in (chain.dice[::-1] if soak_order == "highest" else chain.dice)[:most]
    ]
    return [Chain(dice[: count + 1]) for count in range(len(dice))]


class _Emptied(dict[Chain, float]):
    """The chance that one roll of damage takes all of these dice."""

    def __init__(self, count: int, die: int, bonus: int) -> None:
        self._damage = Damage(min(count, MAX_DAMAGE_DICE), die, bonus)

    def __missing__(self, dice: Chain) -> float:
        self[dice] = chance = float(odds.emptied(dice, self._damage))
        return chance


_emptied = lru_cache(maxsize=512)(_Emptied)


class Appraisal:
    """One mech's dice. Worth grows with both power and toughness, so both are worth shooting at."""

    def __init__(self, weights: Weights, parts_left: PartsLeft) -> None:
        loadout, chains = parts_left.loadout, parts_left.chains
        self._loadout, self._spent = loadout, parts_left.spent
        self._parts = loadout.parts | {
            slot: loadout.weapons[slot] for slot in loadout.limbs if slot in loadout.weapons
        }
        self._chains = dict(zip(loadout.parts, chains, strict=True))
        self._soak_order = loadout.ruleset.soak_order
        self._weights = weights
        self._presence = (
            weights.disarmed_presence if loadout.ruleset.disarmed_sides_lose else weights.presence
        )
        self._terms = {
            slot: _part_terms(self._parts[slot], chain, slot in parts_left.spent, weights)
            for slot, chain in self._chains.items()
        }
        self.exposed = 1 + weights.exposed * loadout.ruleset.exposed_dice  # what it multiplies damage by
        self._losses: dict[tuple[Slot, bool], tuple[list[Chain], list[float]]] = {}
        self._swapped: dict[tuple[Slot, Chain], float] = {}
        self._hits: dict[tuple[int, int, int], tuple[float, Slot]] = {}
        self._blasts: dict[tuple[int, int], float] = {}
        self.worth = self._worths("core", [self._terms["core"]], self._terms)[0]
        breached = not all(parts_left.tops.values())
        self._aims = [slot for slot, top in parts_left.tops.items() if top and (breached or slot != "core")]

    def with_chain(self, slot: Slot, chain: Chain) -> float:
        """The worth if one part had this chain."""
        worth = self._swapped.get((slot, chain))
        if worth is None:
            terms = _part_terms(self._parts[slot], chain, slot in self._spent, self._weights)
            worth = self._swapped[slot, chain] = self._worths(slot, [terms], self._terms)[0]
        return worth

    def _worths(self, slot: Slot, options: list[_Terms], others: dict[Slot, _Terms]) -> list[float]:
        """The worth with each of these in place of one part."""
        weights = self._weights
        power, toughness = self._presence, 1.0
        short_power = pace = core = 0.0
        breach = float("inf")
        for other, terms in others.items():
            if other != slot:
                power += terms.power
                short_power += terms.short_power
                toughness += terms.toughness
                if terms.pace > pace:
                    pace = terms.pace
                if other == "core":
                    core = terms.soak
                elif terms.soak < breach:
                    breach = terms.soak

        worths = []
        for soak, own_power, own_short_power, own_pace, own_toughness in options:
            if slot != "core":
                to_put_out = core + weights.breach * (soak if soak < breach else breach)
            elif soak:
                to_put_out = soak + weights.breach * breach
            else:
                worths.append(0.0)
                continue
            best_pace = own_pace if own_pace > pace else pace
            to_put_out *= (toughness + own_toughness) * (1 if best_pace else 1 / self.exposed)
            closing = weights.closing * (short_power + own_short_power) * (best_pace - _USUAL_PACE)
            might = (power + own_power + weights.mobility * best_pace + closing) / _SOUND_POWER
            staying = (weights.last_gasp + to_put_out) / _SOUND_SOAK
            worths.append(_SOUND_WORTH * might**weights.power * staying**weights.toughness)
        return worths

    def _worn(self, slot: Slot) -> list[_Terms]:
        return _wearing_down(
            self._parts[slot], self._chains[slot], slot in self._spent, self._soak_order, self._weights
        )

    def _losses_along(self, aim: Slot, overflow: bool) -> tuple[list[Chain], list[float]]:
        """The dice that are gone, and the worth that goes, with each die that a hit takes in turn."""
        line = soak_line(self._loadout.ruleset, self._chains, aim)[: None if overflow else 1]
        worths, terms = [self.worth], self._terms
        for slot, most in line:
            worn = self._worn(slot)[:most]
            worths += self._worths(slot, worn, terms)
            terms = terms | {slot: worn[-1]}
        dice = _first_lost(tuple([(self._chains[slot], most) for slot, most in line]), self._soak_order)
        return dice, [before - after for before, after in pairwise(worths)]

    def hit_on(self, slot: Slot, count: int, die: int, bonus: int = 0, overflow: bool = True) -> float:
        """The worth that a hit on this part takes, on average."""
        key = slot, overflow
        if key not in self._losses:
            self._losses[key] = self._losses_along(*key)
        dice, losses = self._losses[key]
        return fsum(map(mul, map(_emptied(count, die, bonus).__getitem__, dice), losses))

    def best_hit(self, count: int, die: int, bonus: int = 0) -> tuple[float, Slot]:
        """The most that an aimed hit takes, and where."""
        best = self._hits.get((count, die, bonus))
        if best is None:
            best = max([(self.hit_on(slot, count, die, bonus), slot) for slot in self._aims])
            self._hits[count, die, bonus] = best
        return best

    def blast(self, count: int, die: int) -> float:
        taken = self._blasts.get((count, die))
        if taken is None:
            each = fsum([self.hit_on(slot, count, die, overflow=False) for slot in self._aims])
            taken = self._blasts[count, die] = min(each, self.worth)
        return taken

    def quickest_to_core(self) -> Slot:
        """The core if it can be aimed at, or else the limb that soaks least."""
        return "core" if "core" in self._aims else min(self._aims, key=lambda slot: self._terms[slot].soak)

    @cached_property
    def typical_hit(self) -> float:
        return self.best_hit(_TYPICAL_HIT.count, _TYPICAL_HIT.die)[0]

    @cached_property
    def fragility(self) -> float:
        """The worth lost for each point of well-aimed damage."""
        return self.typical_hit / (_TYPICAL_HIT.count * mean_face(_TYPICAL_HIT.die))
