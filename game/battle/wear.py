"""Where a hit's damage goes. The rules, the exact odds and the bots all follow the line that is made here."""

from collections.abc import Mapping

from dicemech.rules import Chain

from .ruleset import Ruleset
from .squad import Slot

ARMS: tuple[Slot, Slot] = "right_arm", "left_arm"

# The parts that soak a hit in turn, each with the most dice that it can lose to it.
SoakLine = list[tuple[Slot, int]]


def most_lost(ruleset: Ruleset, chain: Chain) -> int:
    """To one hit, from a part that has this chain left."""
    return min(len(chain), ruleset.wear_dice) if ruleset.wear else len(chain)


def sturdier_arm(chains: Mapping[Slot, Chain], other_than: Slot | None = None) -> Slot:
    """The one with more dice, or the right."""
    return max((arm for arm in ARMS if arm != other_than), key=lambda arm: len(chains[arm]))


def soak_line(ruleset: Ruleset, chains: Mapping[Slot, Chain], slot: Slot) -> SoakLine:
    """What a limb passes on goes to the core if it is wrecked, and by way of the other arm if it is not."""
    soakers: list[Slot] = ["core"]
    if slot != "core":
        survives = most_lost(ruleset, chains[slot]) < len(chains[slot])
        soakers = [slot, sturdier_arm(chains, slot), "core"] if survives else [slot, "core"]
    return [(each, most_lost(ruleset, chains[each])) for each in soakers if chains[each]]
