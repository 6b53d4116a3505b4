"""What the facts of an attack make of its roll: the die, the reasons for it, and the item that fits."""

from typing import Final

from dicemech.rules import stepped

from .plan import Cause
from .squad import Ability, Item, Part, Slot, Tag
from .traits import AnyEffect

# The facts are bits of one number, since bots ask about every cell. The first five depend on the cell.
CLOSE: Final = 1
FAR: Final = 2
IN_ZONE: Final = 4
ON_HIGH: Final = 8
MOVED: Final = 16
TARGET_COVERED: Final = 32
TARGET_HIGH: Final = 64
TARGET_BREACHED: Final = 128
BREACHED: Final = 256
JAMMED: Final = 512
DAZED: Final = 1024
FIRST_ITEM: Final = 2048  # and a bit for each item after it that is still carried

_TAG_FACTS: Final[dict[Tag, int]] = {
    "close": CLOSE,
    "far": FAR,
    "moved": MOVED,
    "in_zone": IN_ZONE,
    "high_ground": ON_HIGH,
    "breached": BREACHED,
    "target_covered": TARGET_COVERED,
    "target_breached": TARGET_BREACHED,
}
_IMPAIRMENTS: Final = [(CLOSE, Cause("too_close")), (FAR, Cause("too_far")), (JAMMED, Cause("jammed"))]
_HIGH_GROUND: Final = Cause("high_ground")


class Perk:
    """An ability or an item, as it bears on one weapon."""

    def __init__(self, perk: Ability | Item, effects: tuple[AnyEffect, ...], part: Part, slot: Slot) -> None:
        self.name = perk.name
        self.effects = effects
        self._needs = 0
        self._never = MOVED if "still" in perk.fits else 0
        self._possible = True
        always = {"attack", "still", "melee" if part.melee else "shot"}
        for tag in perk.fits:
            if tag in _TAG_FACTS:
                self._needs |= _TAG_FACTS[tag]
            elif not (tag in always or (tag == "ram" and slot == "core") or (tag == "blast" and part.blast)):
                self._possible = False

    def fits(self, facts: int) -> bool:
        return self._possible and facts & self._needs == self._needs and not facts & self._never


class RollTerms:
    def __init__(self, part: Part, top: int, abilities: list[Perk], items: list[Perk], facts: int) -> None:
        fitting = [each for each in abilities if each.fits(facts) and not facts & DAZED]
        advantages = [Cause("ability", each.name) for each in fitting]
        if facts & ON_HIGH and not facts & TARGET_HIGH and not part.melee:
            advantages.append(_HIGH_GROUND)
        self.advantages = tuple(advantages)
        self.impairments = tuple([cause for fact, cause in _IMPAIRMENTS if facts & fact])
        self.die = stepped(top, advantage=bool(self.advantages), impaired=bool(self.impairments))  # as rolled
        self.effects = _added(part.effects, [effect for each in fitting for effect in each.effects])
        self.item: str | None = None  # the name of the first that is carried and fits
        self.item_effects: tuple[AnyEffect, ...] = ()
        for place, item in enumerate(items):
            if facts & (FIRST_ITEM << place) and item.fits(facts):
                self.item = item.name
                self.item_effects = _added(part.effects + self.effects, list(item.effects))
                break


def _added(present: tuple[AnyEffect, ...], offered: list[AnyEffect]) -> tuple[AnyEffect, ...]:
    """An attack has each effect once, and only one that moves its target."""
    added: tuple[AnyEffect, ...] = ()
    for new in offered:
        if not any(
            type(old) is type(new) or (old.moves_target and new.moves_target) for old in present + added
        ):
            added += (new,)
    return added
