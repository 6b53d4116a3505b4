"""A weapon with the top die that it has now."""

from .roll_terms import Perk, RollTerms
from .squad import Part, Slot
from .traits import AnyEffect


class Weapon:
    """It copies its part's fields, which compiled code reads much more quickly from here."""

    def __init__(
        self, slot: Slot, built: Part, part: Part, top: int, abilities: list[Perk], items: list[Perk]
    ) -> None:
        """`part` is the one that was `built`, with the effects that are in play and any charge's reach."""
        self.slot: Slot = slot
        self.part = part
        self.top = top
        self.nearest, self.farthest = part.band
        self.reach = part.reach
        self.standing_reach = built.reach  # with no charge
        self.damage = part.damage
        self.melee = part.melee
        self.indirect = part.indirect
        self.aimed = part.aimed
        self.effects = part.effects
        self._built_top = built.chain.top
        self._abilities = abilities
        self._items = items
        self._powers: dict[AnyEffect, int] = {}
        self._terms: dict[int, RollTerms] = {}
        self.charge = self.held_dice = 0  # each is its effect's power
        self.breaks_walls = False
        for effect in part.effects:
            power = effect.power(self._built_top, top)
            if effect.adds_reach:
                self.charge = power
            if effect.holds:
                self.held_dice = power
            if effect.breaks_walls:
                self.breaks_walls = power > 0

    def power(self, effect: AnyEffect) -> int:
        power = self._powers.get(effect)
        if power is None:
            power = self._powers[effect] = effect.power(self._built_top, self.top)
        return power

    def terms(self, facts: int) -> RollTerms:
        terms = self._terms.get(facts)
        if terms is None:
            terms = self._terms[facts] = RollTerms(self.part, self.top, self._abilities, self._items, facts)
        return terms
