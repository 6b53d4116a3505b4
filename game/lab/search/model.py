"""A guess at any squad's strength, fitted to the squads that have played.

It is a Bayesian linear regression. Besides a squad's features it has random waves of them (Rahimi and Recht,
2007), so that a squad is also taken to be like those that it resembles. It only decides which squads get
battles, and no score comes from it.
"""

from collections.abc import Sequence
from math import pi, sqrt
from random import Random

import numpy as np

from .features import Vector

# Standard deviations, on the scale of a score: of a pair's merit, and of a squad about the guess.
PAIR_NOISE, SQUAD_NOISE = 0.25, 0.06
_PRIOR = 0.045  # and of each weight
_WAVES = 400
_LIKENESS = 0.07  # the standard deviation of what the waves add
_REACH = 2.0  # how far apart two squads' features may be, and still tell of each other
_DIGITS = 6  # so that another machine's rounding makes the same choices


class Model:
    def __init__(self, features: int, random: Random) -> None:
        self._frequencies = _normal(random, features * _WAVES).reshape(features, _WAVES) / _REACH
        self._phases = np.array([random.uniform(0, 2 * pi) for _ in range(_WAVES)])
        self._weights: Vector = np.zeros(features + _WAVES)
        self._doubt: Vector = np.eye(features + _WAVES) * _PRIOR

    def fit(self, rows: Sequence[Vector], merits: Sequence[float], pairs: Sequence[int]) -> None:
        """Each row's merit is the mean of so many pairs."""
        inputs, weight = self._inputs(np.array(rows)), 1 / (PAIR_NOISE**2 / np.array(pairs) + SQUAD_NOISE**2)
        precision = (inputs.T * weight) @ inputs + np.eye(inputs.shape[1]) / _PRIOR**2
        self._doubt = np.linalg.inv(np.linalg.cholesky(precision)).T
        self._weights = self._doubt @ (self._doubt.T @ ((inputs.T * weight) @ (np.array(merits) - 0.5)))

    def guess(self, row: Vector, weights: Vector | None = None) -> float:
        return round(
            0.5 + float(self._inputs(row) @ (self._weights if weights is None else weights)), _DIGITS
        )

    def plausible_weights(self, random: Random) -> Vector:
        """Drawn by how likely they are, so that what is little known is sometimes tried."""
        return self._weights + self._doubt @ _normal(random, len(self._weights))

    def _inputs(self, rows: Vector) -> Vector:
        waves = np.cos(rows @ self._frequencies + self._phases) * sqrt(2 / _WAVES) * _LIKENESS / _PRIOR
        return np.concatenate([rows, waves], axis=-1)


def _normal(random: Random, count: int) -> Vector:
    return np.array([random.gauss(0, 1) for _ in range(count)])
