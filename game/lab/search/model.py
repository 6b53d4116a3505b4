"""A guess at any squad's strength from its pieces, fitted to the squads that have played.

It is a Bayesian linear regression. It only decides which squads get battles, and no score comes from it.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from dicemech.game.battle.squad import PartKind
from dicemech.rules import TARGET

from .space import Build, Lineup, Space

Vector = NDArray[np.float64]

# Standard deviations, on the scale of a score: of a pair's merit, and of a squad about the guess.
PAIR_NOISE, SQUAD_NOISE = 0.25, 0.08
_PRIOR = 0.1  # and of each weight
_DIGITS = 6  # so that another machine's rounding makes the same choices
_KINDS: tuple[PartKind, ...] = get_args(PartKind)


class Model:
    def __init__(self, space: Space) -> None:
        self._space = space
        names: list[object] = ["one", "mechs", "firepower", "far firepower", "str", "dex", "wil"]
        names += [("size", size) for size in range(1, space.ruleset.max_mechs + 1)]
        names += [
            (kind, what)
            for kind in _KINDS
            for what in ("count", "faces", "dice", "top", "third", "second of kind")
        ]
        names += [
            (heading, key) for heading, section in space.catalogue.sections.items() for key in section.pieces
        ]
        names += [("top", key) for key, part in space.parts.items() if part.kind == "weapon"]
        self._column = {name: column for column, name in enumerate(names)}
        self._mech = lru_cache(5000)(self._mech_features)
        self._weights: Vector = np.zeros(len(names))
        self._doubt: Vector = np.eye(len(names)) * _PRIOR

    def features(self, lineup: Lineup) -> Vector:
        row: Vector = np.sum([self._mech(build) for build in lineup], axis=0) / 4
        row[self._column["one"]] = 5  # large, so that the prior hardly holds it
        row[self._column["size", min(len(lineup), self._space.ruleset.max_mechs)]] = 1
        return row

    def fit(self, rows: Sequence[Vector], merits: Sequence[float], pairs: Sequence[int]) -> None:
        """Each row's merit is the mean of so many pairs."""
        features, weight = np.array(rows), 1 / (PAIR_NOISE**2 / np.array(pairs) + SQUAD_NOISE**2)
        precision = (features.T * weight) @ features + np.eye(features.shape[1]) / _PRIOR**2
        self._weights = np.linalg.solve(precision, (features.T * weight) @ np.array(merits))
        self._doubt = np.linalg.inv(np.linalg.cholesky(precision)).T

    def guess(self, row: Vector, weights: Vector | None = None) -> float:
        return round(float(row @ (self._weights if weights is None else weights)), _DIGITS)

    def plausible_weights(self, random: Random) -> Vector:
        """Drawn by how likely they are, so that what is little known is sometimes tried."""
        weights: Vector = self._weights + self._doubt @ np.array([random.gauss(0, 1) for _ in self._weights])
        return weights

    def _mech_features(self, build: Build) -> Vector:
        space, row = self._space, np.zeros(len(self._column))

        def add(name: object, amount: float = 1) -> None:
            row[self._column[name]] += amount

        add("mechs")
        kinds: list[PartKind] = []
        for key, dice in build.parts:
            part, top = space.parts[key], dice[-1]
            add(("parts", key))
            add((part.kind, "count"))
            add((part.kind, "second of kind"), kinds.count(part.kind) == 1)
            add((part.kind, "faces"), sum(dice) / 20)
            add((part.kind, "dice"), len(dice) / 3)
            add((part.kind, "top"), (top - 8) / 3)
            add((part.kind, "third"), (dice[-3] if len(dice) > 2 else 0) / 6)
            kinds.append(part.kind)
            if part.kind == "weapon":
                damage = part.damage if part.aimed else 3 * space.ruleset.blast_dice
                firepower = (min(damage, 8) * (top + 1) / 2 * (top + 1 - TARGET) / top) / 8
                add(("top", key), (top - 8) / 6)
                add("firepower", firepower)
                add("far firepower", firepower * min(part.band[1], 8) / 6)
        for heading, keys in (("items", build.items), ("abilities", build.abilities)):
            for key in keys:
                add((heading, key), 0.6 * (key in space.usable(build, heading)))
        for stat, die in zip(("str", "dex", "wil"), build.stats, strict=True):
            add(stat, (die - 6) / 8)
        return row
