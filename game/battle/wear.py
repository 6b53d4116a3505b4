"""Where a hit's damage goes. The rules, the exact odds and the bots all follow the line that is made here."""

from dicemech.rules import Chain

from .ruleset import Ruleset
from .squad import Slot

OTHER_ARM: dict[Slot, Slot] = {"right_arm": "left_arm", "left_arm": "right_arm"}

# The parts that soak a hit in turn, each with the most dice that it can lose to it.
SoakLine = list[tuple[Slot, int]]


def most_lost(ruleset: Ruleset, chain: Chain) -> int:
    """To one hit, from a part that has this chain left."""
    return min(len(chain.dice), ruleset.wear_dice) if ruleset.wear else len(chain.dice)


def soak_line(ruleset: Ruleset, chains: dict[Slot, Chain], slot: Slot) -> SoakLine:
    """A wrecked limb passes damage on to the core. Of those that survive, only an arm passes any on."""
    soakers: list[Slot] = [slot]
    if slot != "core" and most_lost(ruleset, chains[slot]) == len(chains[slot].dice):
        soakers = [slot, "core"]
    elif slot in OTHER_ARM:
        soakers = [slot, OTHER_ARM[slot], "core"]
    return [(each, most_lost(ruleset, chains[each])) for each in soakers if chains[each].top]
