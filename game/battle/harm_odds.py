"""The exact odds of what a series of harms leaves of one mech.

A *case* is one way that things may stand, within which the parts are independent. It is split only where
one part's fate bears on another's, so that harm to every part does not multiply the cases.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from dicemech.rules import LADDER, Chain, Damage, SoakOrder, after_losing, item_limit, odds

from .agenda import Task
from .mech import Mech
from .squad import Slot
from .systems.checks import chance_with
from .systems.consequences import HarmEveryPart, HarmPart, HazardCheck
from .wear import OTHER_ARM, most_lost, soak_line

_CERTAIN = Fraction(1)
_Spread = dict[Chain, Fraction]


class Case(NamedTuple):
    chance: Fraction
    parts: dict[Slot, _Spread]
    stats: tuple[int, ...]
    shaken: bool = False  # the pilot has yet to roll, which matters only if more harm follows

    def given(self, chance: Fraction, **chains: Chain) -> "Case":
        known = {
            slot: {chains[slot]: _CERTAIN} if slot in chains else old for slot, old in self.parts.items()
        }
        return self._replace(chance=self.chance * chance, parts=known)

    def split(self, *slots: Slot) -> Iterator["Case"]:
        """Into cases in which these parts' chains are known."""
        if not slots:
            yield self
        else:
            for chain, chance in self.parts[slots[0]].items():
                yield from self.given(chance, **{slots[0]: chain}).split(*slots[1:])

    def chain(self, slot: Slot) -> Chain:
        (chain,) = self.parts[slot]
        return chain


@lru_cache(maxsize=4096)
def _soak(
    line: tuple[tuple[Chain, int], ...], damage: Damage, order: SoakOrder
) -> list[tuple[tuple[Chain, ...], Fraction]]:
    """What may be left of these chains, which soak in turn, and each lose at most so many dice."""
    left, lost = [chain for chain, _ in line], Chain()
    lefts, at_least = [tuple(left)], [_CERTAIN]
    for place, (chain, most) in enumerate(line):
        for count in range(1, most + 1):
            left[place] = after_losing(chain, count, soak_order=order)
            lefts.append(tuple(left))
            # A die is lost exactly when it and all before it add up to no more than the damage.
            at_least.append(odds.emptied(Chain((*lost, *left[place].lost_from(chain))), damage))
        lost = Chain((*lost, *left[place].lost_from(chain)))
    chances = (more - fewer for more, fewer in pairwise([*at_least, Fraction(0)]))
    return [(chains, chance) for chains, chance in zip(lefts, chances, strict=True) if chance]


class HarmOdds:
    """Follows the systems in `harm`. Begin each result with `unharmed`, and end it with `count`."""

    def __init__(self, mech: Mech, pushed: Slot | None = None) -> None:
        """The part that is `pushed` pays its top die first, which does not count as lost."""
        self._mech = mech
        self._chains = mech.chains_by_slot()
        if pushed:
            self._chains[pushed] = self._chains[pushed].without_top()
        self._ruleset = mech.loadout.ruleset
        self._touched: dict[Slot, None] = {}
        self._left: dict[Slot, _Spread] = {slot: defaultdict(Fraction) for slot in mech.parts}

    def unharmed(self, chance: Fraction) -> list[Case]:
        parts = {slot: {chain: _CERTAIN} for slot, chain in self._chains.items()}
        return [Case(chance, parts, self._mech.cockpit.stats)]

    def count(self, cases: Iterable[Case]) -> None:
        for case in cases:
            for slot, spread in case.parts.items():
                for chain, chance in spread.items():
                    self._left[slot][chain] += case.chance * chance

    def lost(self) -> dict[Slot, tuple[Fraction, ...]]:
        """For each part that could be harmed, the chance of losing exactly 0, 1, ... dice."""
        lost = {}
        for slot in self._touched:
            if dice := len(self._chains[slot]):
                by_length = {len(chain): chance for chain, chance in self._left[slot].items()}
                lost[slot] = tuple(by_length.get(left, Fraction(0)) for left in range(dice, -1, -1))
        return lost

    def after(self, cases: list[Case], task: Task) -> list[Case]:
        if not isinstance(task, HarmPart | HarmEveryPart | HazardCheck) or task.mech != self._mech.id:
            return cases
        settled = [each for case in cases for known in case.split("core") for each in self._shake(known)]
        out = [case for case in settled if not (case.chain("core") and all(case.stats[:2]))]
        cases = [case for case in settled if case.chain("core") and all(case.stats[:2])]
        if isinstance(task, HarmPart):
            return out + self.with_overflow(cases, task.slot, Damage(task.count, task.die))
        if isinstance(task, HarmEveryPart):
            return out + [
                each for case in cases for each in self._every_part(case, Damage(task.count, task.die))
            ]
        return out + [each for case in cases for each in self._hazard(case, task.slot)]

    def with_overflow(self, cases: list[Case], slot: Slot, damage: Damage) -> list[Case]:
        self._touched |= {slot: None, "core": None}
        involved = dict.fromkeys(
            [slot, "core", *(OTHER_ARM if self._ruleset.wear and slot in OTHER_ARM else ())]
        )
        harmed = []
        for case in (each for whole in cases for each in whole.split(*involved)):
            chains = {each: case.chain(each) for each in involved}
            line = dict(soak_line(self._ruleset, chains, slot))
            self._touched |= dict.fromkeys(line)
            soakers = tuple((chains[each], most) for each, most in line.items())
            for left, chance in _soak(soakers, damage, self._ruleset.soak_order):
                after = dict(zip(line, left, strict=True))
                core = after.get("core", chains["core"])
                shaken = core is not chains["core"] and bool(core)
                harmed.append(case.given(chance, **after)._replace(shaken=shaken))
        return harmed

    def without_overflow(self, case: Case, slot: Slot, damage: Damage) -> Case:
        """For a limb."""
        self._touched[slot] = None
        spread: _Spread = defaultdict(Fraction)
        for chain, before in case.parts[slot].items():
            line = ((chain, most_lost(self._ruleset, chain)),)
            for (left,), chance in _soak(line, damage, self._ruleset.soak_order):
                spread[left] += before * chance
        return case._replace(parts=case.parts | {slot: spread})

    def _shake(self, case: Case) -> Iterator[Case]:
        if not (case.shaken and self._ruleset.pilots and self._ruleset.shaken):
            yield case
            return
        standing = [(place, die) for place, die in enumerate(case.stats) if die]
        steady = _CERTAIN
        for place, die in standing:
            chance = odds.squeeze(die).disaster / len(standing)
            steady -= chance
            dropped = (0, *LADDER)[LADDER.index(die)]
            yield Case(
                case.chance * chance, case.parts, (*case.stats[:place], dropped, *case.stats[place + 1 :])
            )
        yield Case(case.chance * steady, case.parts, case.stats)

    def _every_part(self, case: Case, damage: Damage) -> Iterator[Case]:
        for each, breached in self._by_breach(case):
            for limb in self._mech.loadout.limbs:
                each = self.without_overflow(each, limb, damage)
            yield from self.with_overflow([each], "core", damage) if breached else [each]

    def _by_breach(self, case: Case) -> Iterator[tuple[Case, bool]]:
        """A case for each limb that may be the first that is wrecked, and one in which none is."""
        for limb in self._mech.loadout.limbs:
            wrecked = case.parts[limb].get(Chain(), 0)
            if wrecked:
                yield case.given(Fraction(wrecked), **{limb: Chain()}), True
                if wrecked == 1:
                    return
                working = {
                    chain: chance / (1 - wrecked) for chain, chance in case.parts[limb].items() if chain
                }
                case = case._replace(chance=case.chance * (1 - wrecked), parts=case.parts | {limb: working})
        yield case, False

    def _hazard(self, case: Case, slot: Slot | None) -> Iterator[Case]:
        mech, ruleset = self._mech, self._ruleset
        slots = [slot] if slot else mech.loadout.mobility
        for each in case.split(*slots):
            chain = max(map(each.chain, slots), key=lambda chain: chain.top)
            items = mech.cockpit.items[: item_limit(each.chain("core"))]
            passes = chance_with(mech, chain, "hazard", items, dazed=not each.stats[2])
            yield each.given(passes)
            yield from self._every_part(
                each.given(1 - passes), Damage(ruleset.blast_dice, ruleset.hazard_die)
            )
