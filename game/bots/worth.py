"""What a mech is worth as it stands, and how much of that a hit would take."""

import math
from typing import Final

from mypy_extensions import mypyc_attr

from dicemech.game.battle.loadout import Loadout, PartsLeft
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.wear import soak_line
from dicemech.rules import Chain

from .chances import NO_DICE, Damage, Total, damage_key, damage_of
from .part_worth import PartAppraiser, PartWorth
from .threat import Threat
from .weights import Weights

# A sound medium mech has about this worth, power, and damage to take before it is out.
SOUND_WORTH: Final = 22.0
_SOUND_POWER: Final = 18.0
_SOUND_SOAK: Final = 40.0
_USUAL_PACE: Final = 0.7
_APPRAISALS_KEPT: Final = 16_384


@mypyc_attr(acyclic=True)
class _Loss:
    """One more die that a hit takes."""

    def __init__(self, dice: Total, worth: float, overflow: bool) -> None:
        self.dice = dice  # this one and all before it
        self.worth = worth
        self.overflow = overflow


class Scales:
    """The weights that turn parts into worth. It grows with power and toughness, so both are shot at."""

    def __init__(self, weights: Weights, loadout: Loadout) -> None:
        ruleset = loadout.ruleset
        self.exposed = 1 + weights.exposed * ruleset.exposed_dice  # what it multiplies damage by
        self._presence = weights.disarmed_presence if ruleset.disarmed_sides_lose else weights.presence
        self._mobility, self._closing = weights.mobility, weights.closing
        self._breach, self._last_gasp = weights.breach, weights.last_gasp
        self._power, self._toughness = weights.power, weights.toughness
        self.places: dict[Slot, int] = {slot: place for place, slot in enumerate(loadout.parts)}
        self.parts = [PartAppraiser(weights, loadout, slot, False) for slot in loadout.parts]
        self.spent = {slot: PartAppraiser(weights, loadout, slot, True) for slot in loadout.limited}

    def worth(self, parts: list[PartWorth]) -> float:
        """The core is the first."""
        core = parts[0].soak
        if not core:
            return 0.0
        power, toughness, short_power, pace, weakest = self._presence, 1.0, 0.0, 0.0, parts[1].soak
        for place in range(1, len(parts)):
            part = parts[place]
            power += part.power
            short_power += part.short_power
            toughness += part.toughness
            if part.pace > pace:
                pace = part.pace
            if part.soak < weakest:
                weakest = part.soak
        power += self._mobility * pace + self._closing * short_power * min(0.0, pace - _USUAL_PACE)
        soak = (core + self._breach * weakest) * (toughness if pace else toughness / self.exposed)
        staying = (self._last_gasp + soak) / _SOUND_SOAK
        return SOUND_WORTH * math.pow(power / _SOUND_POWER, self._power) * math.pow(staying, self._toughness)


@mypyc_attr(acyclic=True)
class Appraisal:
    """One mech's dice."""

    def __init__(self, scales: Scales, parts_left: PartsLeft) -> None:
        self.parts_left = parts_left
        self.exposed = scales.exposed
        self._scales = scales
        self._appraisers = appraisers = scales.parts.copy()
        for slot in parts_left.spent:
            appraisers[scales.places[slot]] = scales.spent[slot]
        self._parts = [appraisers[place].of(chain) for place, chain in enumerate(parts_left.chains)]
        self.worth = scales.worth(self._parts)
        weapons = [appraisers[scales.places[weapon.slot]].threat(weapon) for weapon in parts_left.weapons]
        self.threat = Threat(weapons, parts_left)
        breached = not all(parts_left.tops.values())
        self._aims = [slot for slot, top in parts_left.tops.items() if top and (breached or slot != "core")]
        self._losses: dict[Slot, list[_Loss]] = {}
        self._hits: dict[int, float] = {}
        self.typical_hit = self.best_hit(3, 8)
        self.fragility = self.typical_hit / 13.5  # the worth lost for each point of well-aimed damage

    def with_chain(self, slot: Slot, chain: Chain) -> float:
        """The worth if one part had this chain."""
        parts, place = self._parts.copy(), self._scales.places[slot]
        parts[place] = self._appraisers[place].of(chain)
        return self._scales.worth(parts)

    def _losses_along(self, aim: Slot) -> list[_Loss]:
        losses = self._losses.get(aim)
        if losses is None:
            losses = self._losses[aim] = []
            parts, worth, dice = self._parts.copy(), self.worth, NO_DICE
            for slot, most in soak_line(self.parts_left.loadout.ruleset, self.parts_left.by_slot, aim):
                place = self._scales.places[slot]
                for _ in range(most):
                    dice = dice.plus(parts[place].first_lost)
                    parts[place] = self._appraisers[place].worn(parts[place])
                    left = self._scales.worth(parts)
                    losses.append(_Loss(dice, worth - left, slot != aim))
                    worth = left
        return losses

    def hit_on(self, slot: Slot, count: int, die: int, bonus: int = 0) -> float:
        """The worth that a hit on this part takes, on average."""
        return self._taken(slot, damage_of(count, die, bonus))

    def _taken(self, slot: Slot, damage: Damage, overflow: bool = True) -> float:
        taken = 0.0
        for loss in self._losses_along(slot):
            if overflow or not loss.overflow:
                taken += loss.worth * damage.takes(loss.dice)
        return taken

    def best_aim(self, count: int, die: int, bonus: int) -> Slot:
        best, most, damage = self._aims[0], -1.0, damage_of(count, die, bonus)
        for slot in self._aims:
            if (taken := self._taken(slot, damage)) >= most:
                best, most = slot, taken
        return best

    def best_hit(self, count: int, die: int, bonus: int = 0) -> float:
        """The most that an aimed hit takes."""
        key = damage_key(count, die, bonus)
        known = self._hits.get(key)
        if known is None:
            most, damage = 0.0, damage_of(count, die, bonus)
            for slot in self._aims:
                most = max(most, self._taken(slot, damage))
            known = self._hits[key] = most
        return known

    def blast(self, count: int, die: int) -> float:
        key = -damage_key(count, die, 0)
        known = self._hits.get(key)
        if known is None:
            taken, damage = 0.0, damage_of(count, die)
            for slot in self._aims:
                taken += self._taken(slot, damage, overflow=False)
            known = self._hits[key] = min(taken, self.worth)
        return known

    def quickest_to_core(self) -> Slot:
        """The core if it can be aimed at, or else the limb that soaks least."""
        if "core" in self._aims:
            return "core"
        return min(self._aims, key=lambda slot: self._parts[self._scales.places[slot]].soak)


class Appraiser:
    """It remembers, so battles that share weights share one."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._scales: dict[Loadout, Scales] = {}
        self._known: dict[PartsLeft, Appraisal] = {}

    def of(self, parts_left: PartsLeft) -> Appraisal:
        appraisal = self._known.get(parts_left)
        if appraisal is None:
            if len(self._known) == _APPRAISALS_KEPT:
                self._known.clear()
                self._scales.clear()
            loadout = parts_left.loadout
            if loadout not in self._scales:
                self._scales[loadout] = Scales(self._weights, loadout)
            appraisal = self._known[parts_left] = Appraisal(self._scales[loadout], parts_left)
        return appraisal
