"""A squad as numbers, for the model to learn from. None depends on a price."""

from functools import lru_cache
from math import log
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from dicemech.game.battle.squad import STATS, PartKind
from dicemech.rules import TARGET

from .space import Build, Fitted, Lineup, Space

Vector = NDArray[np.float64]

_KINDS: tuple[PartKind, ...] = get_args(PartKind)
_OF_A_KIND = ("count", "second", "faces", "dice", "top", "third", "d4s", "next")
_FIREPOWERS = ("all", "far", "melee", "fast melee", "with abilities", "with items")
_TOTALS = (("firepower", "all"), ("core", "faces"), "faces")


class Features:
    """Each is scaled so that a large difference is about 1."""

    def __init__(self, space: Space) -> None:
        self._space = space
        names: list[object] = ["one", "mechs", "faces", *STATS]
        names += [("size", size) for size in range(1, space.ruleset.max_mechs + 1)]
        names += [("firepower", each) for each in _FIREPOWERS]
        names += [("log", each) for each in _TOTALS]
        names += [(kind, each) for kind in _KINDS for each in _OF_A_KIND]
        names += [(heading, key) for heading, each in space.catalogue.sections.items() for key in each.pieces]
        names += [("top", key) for key, part in space.parts.items() if part.kind == "weapon"]
        self._column = {name: column for column, name in enumerate(names)}
        self._mech = lru_cache(5000)(self._of_mech)
        self.count = len(names)

    def of(self, lineup: Lineup) -> Vector:
        row: Vector = np.sum([self._mech(build) for build in lineup], axis=0) / 4
        row[self._column["one"]] = 5  # large, so that the prior hardly holds it
        row[self._column["size", min(len(lineup), self._space.ruleset.max_mechs)]] = 1
        for name in _TOTALS:  # a squad needs both to hit and to last, so each has diminishing returns
            row[self._column["log", name]] = log(row[self._column[name]] + 0.1)
        return row

    def _of_mech(self, build: Build) -> Vector:
        space, row = self._space, np.zeros(self.count)

        def add(name: object, amount: float = 1) -> None:
            row[self._column[name]] += amount

        add("mechs")
        kinds = [space.parts[each.key].kind for each in build.parts]
        speed = max(
            each.dice[-1] for each, kind in zip(build.parts, kinds, strict=True) if kind == "mobility"
        )
        for slot, (fitted, kind) in enumerate(zip(build.parts, kinds, strict=True)):
            key, dice = fitted
            add(("parts", key))
            add("faces", sum(dice) / 80)
            add((kind, "count"))
            add((kind, "second"), kinds[:slot].count(kind) == 1)
            add((kind, "faces"), sum(dice) / 20)
            add((kind, "dice"), len(dice) / 3)
            add((kind, "top"), (dice[-1] - 8) / 3)
            add((kind, "third"), (dice[-3] if len(dice) > 2 else 0) / 6)
            add((kind, "d4s"), dice.count(4) / 3)
            add((kind, "next"), (dice[-2] if len(dice) > 1 else 0) / 6)
            if kind == "weapon":
                add(("top", key), (dice[-1] - 8) / 6)
                for name, amount in zip(_FIREPOWERS, self._firepowers(build, fitted, speed), strict=True):
                    add(("firepower", name), amount)
        for heading in ("items", "abilities"):
            for key in getattr(build, heading):
                add((heading, key), 0.6 * (key in space.usable(build, heading)))
        for stat, die in zip(STATS, build.stats, strict=True):
            add(stat, (die - 6) / 8)
        return row

    def _firepowers(self, build: Build, weapon: Fitted, speed: int) -> list[float]:
        """In the order of their names."""
        space, part, top = self._space, self._space.parts[weapon.key], weapon.dice[-1]
        damage = part.damage if part.aimed else 3 * space.ruleset.blast_dice
        firepower = min(damage, 8) * (top + 1) / 2 * (top + 1 - TARGET) / top / 8
        alone = build._replace(parts=(build.parts[0], weapon, weapon, build.parts[3]))
        aids = (
            len({*getattr(build, each)} & {*space.usable(alone, each)}) / 3 for each in ("abilities", "items")
        )
        shares = (1, min(part.band[1], 8) / 6, part.melee, part.melee * (speed - 8) / 3, *aids)
        return [firepower * share for share in shares]
