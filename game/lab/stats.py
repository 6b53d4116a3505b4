"""Intervals that stay honest at 0%, at 100% and for tiny samples. docs/lab-methods.md explains each."""

from collections.abc import Callable, Mapping
from math import exp, log, sqrt
from statistics import NormalDist

from msgspec import Struct

ALPHA = 0.05
Z = 1.959963984540054  # the normal quantile for a two-sided ALPHA

# How many independent samples had each score from 0 to 1.
Sample = Mapping[float, int]

# The shares of their wealth that the sequential test's gamblers stake.
_STAKES = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.6, 0.9)


def critical(among: int = 1) -> float:
    """The Z at which so many intervals all hold together, by Bonferroni's bound."""
    return Z if among == 1 else NormalDist().inv_cdf(1 - ALPHA / among / 2)


class Estimate(Struct, frozen=True):
    """A measured value, or None if nothing was measured, with its 95% interval."""

    value: float | None
    low: float
    high: float

    @property
    def error(self) -> float:
        """The standard error that the interval implies."""
        return (self.high - self.low) / (2 * Z)

    def widened(self, among: int) -> "Estimate":
        """So that it holds together with the others, if it is one of so many."""
        if self.value is None:
            return self
        value, times = self.value, critical(among) / Z
        return Estimate(value, value - times * (value - self.low), value + times * (self.high - value))

    def reversed(self) -> "Estimate":
        """The other side's score."""
        return Estimate(None if self.value is None else 1 - self.value, 1 - self.high, 1 - self.low)


UNKNOWN = Estimate(None, 0.0, 1.0)


def _last_true(holds: Callable[[float], bool], low: float, high: float) -> float:
    for _ in range(32):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low


def mean(sample: Sample) -> float:
    return sum(score * count for score, count in sorted(sample.items())) / sum(sample.values())


def lower_bound(sample: Sample, among: int = 1) -> float:
    """Inverts the score test for a mean. With only wins and losses, this is Wilson's bound."""
    size, average, seen, z = sum(sample.values()), mean(sample), sorted(sample.items()), critical(among)

    def refuted(guess: float) -> bool:
        # The likeliest distribution with this mean is the sample's, tilted. The tilt's limit puts
        # weight on a score of 0 even if none was seen, which is what keeps zero variance honest.
        def too_little(tilt: float) -> bool:
            return sum(count * (score - guess) / (1 + tilt * (score - guess)) for score, count in seen) > 0

        return size * (average - guess) * _last_true(too_little, 0, 1 / guess) > z**2

    return _last_true(refuted, 0, average) if average else 0.0


def anytime_lower_bound(sample: Sample, among: int = 1) -> float:
    """A betting confidence sequence: it holds however often it is looked at, and whenever the run stops."""
    seen = sorted(sample.items())

    def refuted(guess: float) -> bool:
        # Were the guess true the bets would be fair, and Ville's inequality limits the gamblers' luck.
        growth = (
            sum(count * log(1 + stake * (score / guess - 1)) for score, count in seen) for stake in _STAKES
        )
        return sum(exp(min(each, 50)) for each in growth) / len(_STAKES) >= 2 * among / ALPHA

    average = mean(sample)
    return _last_true(refuted, 0, average) if average else 0.0


def _wilson(value: float, size: float, z: float = Z) -> Estimate:
    centre = (value * size + z**2 / 2) / (size + z**2)
    spread = z * sqrt(value * (1 - value) * size + z**2 / 4) / (size + z**2)
    return Estimate(value, max(0.0, min(centre - spread, value)), min(1.0, max(centre + spread, value)))


def proportion(
    count: int, trials: int, unknown: int = 0, *, among: int = 1, anytime: bool = False
) -> Estimate:
    """Of independent trials. Each end supposes the worst of `unknown` more.

    `among` such intervals all hold together, by Bonferroni's bound.
    """
    if not trials:
        return UNKNOWN
    size = trials + unknown

    def low(wins: int) -> float:
        if anytime:
            return anytime_lower_bound({1.0: wins, 0.0: size - wins}, among)
        return _wilson(wins / size, size, critical(among)).low

    return Estimate(count / trials, low(count), 1 - low(trials - count))


def log_odds(score: Estimate, samples: int) -> Estimate:
    """A score on the scale where strengths add up. Half a sample each way keeps a clean sweep finite."""

    def convert(share: float) -> float:
        return log((share * samples + 0.5) / ((1 - share) * samples + 0.5))

    low, high = convert(score.low), convert(score.high)
    if score.value is None:
        return Estimate(None, low, high)
    # Callers add these up by their errors, and near a sweep nearly all the doubt is on one side.
    value = convert(score.value)
    spread = max(value - low, high - value)
    return Estimate(value, value - spread, value + spread)


def quotient(top: Estimate, bottom: Estimate) -> Estimate | None:
    """Fieller's interval for independent estimates, or None while the divisor might be zero."""
    if top.value is None or bottom.value is None or bottom.value <= Z * bottom.error:
        return None
    lead = bottom.value**2 - (Z * bottom.error) ** 2
    centre = top.value * bottom.value / lead
    spread = Z * sqrt((top.value * bottom.error) ** 2 + lead * top.error**2) / lead
    return Estimate(top.value / bottom.value, centre - spread, centre + spread)


class Ratio(Struct, array_like=True):
    """One total over another, such as hits over attacks, where only whole pairs are independent."""

    samples: int = 0
    top: int = 0
    bottom: int = 0
    top_squares: int = 0
    products: int = 0
    bottom_squares: int = 0

    def add(self, top: int, bottom: int) -> None:
        if bottom:
            self.merge(Ratio(1, top, bottom, top * top, top * bottom, bottom * bottom))

    def merge(self, other: "Ratio") -> None:
        self.samples += other.samples
        self.top += other.top
        self.bottom += other.bottom
        self.top_squares += other.top_squares
        self.products += other.products
        self.bottom_squares += other.bottom_squares

    def _variance(self) -> float:
        value = self.top / self.bottom
        scatter = self.top_squares - 2 * value * self.products + value**2 * self.bottom_squares
        return max(scatter, 0) / self.bottom**2 * self.samples / max(self.samples - 1, 1)

    def share(self) -> Estimate:
        """Wilson's interval, for as many independent trials as the pairs' scatter is worth."""
        if not self.samples:
            return UNKNOWN
        value, variance = self.top / self.bottom, self._variance()
        size = min(value * (1 - value) / variance, self.bottom) if variance > 1e-15 else self.samples
        return _wilson(value, size)

    def average(self) -> Estimate:
        """A normal interval, widened for the unusual pairs that a small sample may have missed."""
        if not self.samples:
            return UNKNOWN
        value = self.top / self.bottom
        spread = sqrt(Z**2 * self._variance() + (value / self.samples) ** 2)
        return Estimate(value, value - spread, value + spread)
