"""What one part brings to its mech, with the dice that it has left."""

from typing import Final

from dicemech.game.battle.loadout import Loadout
from dicemech.game.battle.squad import Slot
from dicemech.game.battle.weapon import Weapon
from dicemech.rules import Chain, after_losing, odds

from .chances import mean_face
from .threat import WeaponThreat
from .weights import Weights

_SHORT_REACH: Final = 3  # a weapon that reaches no farther depends on its mech's pace
_FULL_REACH: Final = 8  # and one that reaches this far always has a target


class PartWorth:
    def __init__(self, chain: Chain, first_lost: int) -> None:
        self.chain = chain
        self.first_lost = first_lost  # the die that harm takes next
        self.worn: PartWorth | None = None  # the part without it, once that is known
        self.soak = 0.0
        self.power = 0.0
        self.short_power = 0.0
        self.pace = 0.0  # 1 for an endless chain of d8s
        self.toughness = 0.0


class PartAppraiser:
    """For one slot of one loadout."""

    def __init__(self, weights: Weights, loadout: Loadout, slot: Slot, spent: bool) -> None:
        self._weights = weights
        self._loadout = loadout
        self._slot: Slot = slot
        self._part = part = loadout.parts[slot]
        self._lowest_first = loadout.ruleset.soak_order == "lowest"
        self._attacks = slot != "core" and slot in loadout.weapons and not spent
        uses = float(odds.expected_uses(part.usage)) if part.usage else 0.0
        self._supply = uses / (uses + weights.ammunition) if uses else 1.0
        self._known: dict[Chain, PartWorth] = {}
        self._threats: dict[int, WeaponThreat] = {}
        self._powers: dict[int, float] = {}

    def of(self, chain: Chain) -> PartWorth:
        worth = self._known.get(chain)
        if worth is None:
            worth = self._known[chain] = self._appraise(chain)
        return worth

    def worn(self, worth: PartWorth) -> PartWorth:
        """After it has lost one more die."""
        if worth.worn is None:
            worth.worn = self.of(after_losing(worth.chain, 1, soak_order=self._loadout.ruleset.soak_order))
        return worth.worn

    def threat(self, weapon: Weapon) -> WeaponThreat:
        threat = self._threats.get(weapon.top)
        if threat is None:
            threat = self._threats[weapon.top] = WeaponThreat(self._weights, self._loadout.ruleset, weapon)
        return threat

    def _appraise(self, chain: Chain) -> PartWorth:
        weights, dice, kind = self._weights, chain.dice, self._part.kind
        worth = PartWorth(chain, dice[0] if dice and self._lowest_first else chain.top)
        size, share = 0.0, 1 - weights.depth
        for place in range(len(dice) - 1, -1, -1):
            die = dice[place]
            worth.soak += mean_face(die) + weights.die_soak
            size += die * share
            if self._attacks:
                worth.power += self._power(die) * share
            share *= weights.depth
        if kind == "shield":
            worth.toughness = weights.shield * size
        elif kind == "mobility":
            worth.pace = size / 8
        elif kind == "sensor":
            worth.power = weights.sensor * size / 8
        if self._attacks and self._loadout.weapons[self._slot].reach <= _SHORT_REACH:
            worth.short_power = worth.power
        return worth

    def _power(self, top: int) -> float:
        power = self._powers.get(top)
        if power is None:
            weights, weapon = self._weights, self._loadout.weapon(self._slot, top)
            threat = self.threat(weapon)
            reach = min(1.0, threat.reach / _FULL_REACH)
            power = threat.in_band * (weights.in_reach + (1 - weights.in_reach) * reach)
            for effect in weapon.effects:
                if effect.measure:
                    power += weights.effect_power * weapon.power(effect)
            power = self._powers[top] = power * self._supply
        return power
