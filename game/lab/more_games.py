"""How many more battles an undecided run needs, to be decided at least 4 times in 5."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from math import ceil, log, sqrt
from random import Random
from statistics import NormalDist

from .stats import Estimate, Z, critical

_CHANCE = 0.8
_SPARE = 0.05  # since the scatter of the pairs is itself measured
_GROWTH = 1.02
_MOST_TIMES = 10_000  # the run's own length
_ANYTIME_WIDER = 1.6  # than a fixed run's intervals, roughly
_TRUTHS = 20
_FUTURES = 200
_below = NormalDist().cdf


def to_settle_score(score: Estimate, games: int, errors: int, margin: float) -> int:
    """It holds wherever in the interval the true score lies."""
    lead, doubt = (score.value or 0) - 0.5, errors / games / 2
    spread = (score.high - score.low) / 2 - doubt
    # One battle's standard deviation, with some to spare after a run too short to have shown it all.
    scatter = spread * sqrt(games + 3 * Z**2) / Z
    truths = [score.low - 0.5 + (score.high - score.low) * step / _TRUTHS for step in range(_TRUTHS + 1)]

    def settles(total: float) -> bool:
        reach = Z * scatter / sqrt(total) + doubt
        # It is still open if it ends too near to even to favour a side, and too far to fit the margin.
        near, far = max(margin - reach, 0), reach
        noise = scatter * sqrt(total - games) / total

        def still_open(truth: float) -> float:
            centre = (lead * games + truth * (total - games)) / total
            return sum(
                _below((high - centre) / noise) - _below((low - centre) / noise)
                for low, high in ((near, far), (-far, -near))
            )

        return near >= far or max(map(still_open, truths)) <= 1 - _CHANCE - _SPARE

    return _fewest(games, settles)


def to_settle_shares(
    wins: Sequence[int], games: int, errors: int, margin: float, among: int, anytime: bool
) -> int:
    """No number is enough for a share that lies on the margin, so it is over the shares that may be true."""
    won, even, wide, doubt = sum(wins), 1 / len(wins), critical(among), errors / games / 2
    random, futures = Random(0), []
    for _ in range(_FUTURES):
        weights = [random.gammavariate(count + 1, 1) for count in wins]
        truths = [weight / sum(weights) for weight in weights]
        luck = [random.gauss(0, sqrt(truth)) for truth in truths]
        futures.append([(truth, each - truth * sum(luck)) for truth, each in zip(truths, luck, strict=True)])

    def settles(total: float) -> bool:
        size = won * total / games
        more, decided = size - won, 0
        for future in futures:
            inside, outside = True, False
            for count, (truth, luck) in zip(wins, future, strict=True):
                share = min(max((count + truth * more + luck * sqrt(more)) / size, 0), 1)
                gap, error = abs(share - even), sqrt((share * (1 - share) + 1 / size) / size)
                error *= _ANYTIME_WIDER if anytime else 1
                inside &= gap + Z * error + doubt < margin
                outside |= gap - wide * error - doubt > margin
            decided += inside or outside
        return decided >= _CHANCE * _FUTURES

    return _fewest(games, settles)


def _fewest(games: int, settles: Callable[[float], bool]) -> int:
    """To two figures."""
    steps = range(1, ceil(log(_MOST_TIMES, _GROWTH)))
    more = (
        games * _GROWTH ** (1 + bisect_left(steps, True, key=lambda step: settles(games * _GROWTH**step)))
        - games
    )
    unit: int = 10 ** max(len(str(ceil(more))) - 2, 1)
    return ceil(more / unit) * unit
