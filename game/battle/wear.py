"""Where a hit's damage goes. The rules, the exact odds and the bots all follow the line that is made here."""

from dicemech.rules import Chain

from .ruleset import Ruleset
from .squad import Slot

ARMS: tuple[Slot, Slot] = "right_arm", "left_arm"

# The parts that soak a hit in turn, each with the most dice that it can lose to it.
SoakLine = list[tuple[Slot, int]]


def most_lost(ruleset: Ruleset, chain: Chain) -> int:
    """To one hit, from a part that has this chain left."""
    return min(len(chain.dice), ruleset.wear_dice) if ruleset.wear else len(chain.dice)


def sturdier_arm(chains: dict[Slot, Chain], other_than: Slot | None = None) -> Slot:
    """The one with more dice, or the right."""
    if other_than == "left_arm" or other_than == "right_arm":
        return "left_arm" if other_than == "right_arm" else "right_arm"
    return "left_arm" if len(chains["left_arm"].dice) > len(chains["right_arm"].dice) else "right_arm"


def soak_line(ruleset: Ruleset, chains: dict[Slot, Chain], slot: Slot) -> SoakLine:
    """What a limb passes on goes to the core if it is wrecked, and by way of the other arm if it is not."""
    soakers: list[Slot] = ["core"]
    if slot != "core":
        survives = most_lost(ruleset, chains[slot]) < len(chains[slot].dice)
        soakers = [slot, sturdier_arm(chains, slot), "core"] if survives else [slot, "core"]
    return [(each, most_lost(ruleset, chains[each])) for each in soakers if chains[each].top]
