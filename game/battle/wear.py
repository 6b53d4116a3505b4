"""Where a hit's damage goes. The rules, the exact odds and the bots all follow the line that is made here."""

from collections.abc import Mapping

from dicemech.rules import Chain

from .loadout import Loadout
from .squad import Slot

ARMS: tuple[Slot, Slot] = "right_arm", "left_arm"

# The parts that soak a hit in turn, each with the most dice that it can lose to it.
SoakLine = list[tuple[Slot, int]]


def most_lost(loadout: Loadout, slot: Slot, chain: Chain) -> int:
    """To one hit, from a part that has this chain left."""
    if slot == "core" or not loadout.ruleset.wear:
        return len(chain)
    return min(len(chain), (len(loadout.parts[slot].chain) + 1) // 2)


def sturdier_arm(chains: Mapping[Slot, Chain], other_than: Slot | None = None) -> Slot:
    """The one with more dice, or the right."""
    return max((arm for arm in ARMS if arm != other_than), key=lambda arm: len(chains[arm]))


def soak_line(loadout: Loadout, chains: Mapping[Slot, Chain], slot: Slot, critical: bool = False) -> SoakLine:
    ruleset = loadout.ruleset
    if slot == "core":
        line = []
    elif not ruleset.wear or (critical and ruleset.criticals_ignore_wear):
        line = [(slot, len(chains[slot]))]
    else:
        line = [(limb, most_lost(loadout, limb, chains[limb])) for limb in (slot, sturdier_arm(chains, slot))]
    line.append(("core", len(chains["core"])))
    return [each for each in line if each[1]]
