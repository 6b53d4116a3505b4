"""The smallest change of prices that meets some limits, as an integer program."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dicemech.game.limits import MAX_COST
from dicemech.game.worker.process import WorkerProcess

from ..search.space import Space
from .integer_program import Numbers, cheapest
from .limits import Cause, Limit
from .prices import DICE, Price, listed_cost, prices_of, repriced

# What each point by which a limit is missed counts for, against moving one listed price by a point.
_MISS: dict[Cause, float] = {"order": 1e5, "rival": 1e3, "strong": 3}
_EACH_CHANGE = 3  # and what it counts for to touch a price at all
_LOWERING = 2  # times as much, since a lower price may open a hole that no search has seen
_INDIRECT = 2.5  # times as much, for a price that is not a piece's plain cost
_STEP = 12  # large, so that a formula's rounding hardly sways its slope
_CORRECTIONS = 3


@dataclass(frozen=True)
class Solution:
    prices: dict[Price, int]  # only those that change
    needed_by: dict[Price, list[Limit]]


class Solver:
    def __init__(
        self, space: Space, free: Sequence[Price], exempt: Collection[Price], process: WorkerProcess
    ) -> None:
        """Only the `free` prices change. The `exempt` ones may take a rival over the budget."""
        self._space, self._free, self._process = space, free, process
        self._now = np.array(list(map(prices_of(space).__getitem__, free)))
        self._nudged = [
            repriced(space, {price: int(now) + _STEP}) for price, now in zip(free, self._now, strict=True)
        ]
        self._exempt = np.array([price in exempt for price in free])
        self._slopes: dict[object, Numbers] = {}
        self._sizes = np.array(list(map(self._size, free, self._nudged)))

    def slopes(self, limit: Limit) -> Numbers:
        """What a point on each free price does to its amount."""
        key = (limit.cause, limit.lineup) if limit.lineup else limit
        if key not in self._slopes:
            amounts = np.array([limit.amount(each) for each in self._nudged])
            slopes = (amounts - limit.amount(self._space)) / _STEP
            self._slopes[key] = np.where(self._exempt, 0, slopes) if limit.cause == "rival" else slopes
        return self._slopes[key]

    def solve(
        self, limits: Sequence[Limit], reluctance: Mapping[Price, float], *, rough: bool = False
    ) -> Solution:
        """A rise counts `reluctance` times over. A price that has none cannot answer a strong squad."""
        limits = [each for each in limits if self.slopes(each).any()]
        if not limits:
            return Solution({}, {})
        slopes = np.array([self.slopes(each) for each in limits])
        strong = np.array([each.cause == "strong" for each in limits])
        rises = np.where(np.outer(strong, [price not in reluctance for price in self._free]), 0, slopes)
        weights = self._sizes * [reluctance.get(price, 1) for price in self._free]
        gaps = np.array([each.least - each.amount(self._space) for each in limits], dtype=float)
        for _ in range(_CORRECTIONS):
            moves = self._moves(limits, rises, slopes, gaps, weights, rough)
            # A formula that is not a plain sum may leave a limit unmet that the slopes say is met.
            missed = self._shortfalls(limits, moves) * (slopes @ moves >= gaps - 1e-6) * ~strong
            if rough or not missed.any():
                break
            gaps += missed
        needed_by = {}
        for place in np.flatnonzero(moves).tolist():
            undone = np.where(np.arange(len(moves)) == place, 0, moves)
            worse = np.maximum(gaps - slopes @ undone, 0) > np.maximum(gaps - slopes @ moves, 0) + 1e-6
            if worse.any():
                needed_by[self._free[place]] = [limits[row] for row in np.flatnonzero(worse).tolist()]
            else:
                moves = undone
        return Solution(self._changed(moves), needed_by)

    def _changed(self, moves: NDArray[np.int_]) -> dict[Price, int]:
        return {
            self._free[place]: int(self._now[place] + moves[place])
            for place in np.flatnonzero(moves).tolist()
        }

    def _shortfalls(self, limits: Sequence[Limit], moves: NDArray[np.int_]) -> NDArray[np.int_]:
        moved, for_rivals = (
            repriced(self._space, self._changed(each)) for each in (moves, moves * ~self._exempt)
        )
        return np.array([each.shortfall(for_rivals if each.cause == "rival" else moved) for each in limits])

    def _size(self, price: Price, nudged: Space) -> float:
        """How far a point on it moves the hangar's price list."""
        moved = (
            sum(listed_cost(nudged, each) - listed_cost(self._space, each) for each in self._space.pieces)
            / _STEP
        )
        if price.heading == "prices":
            return max(moved / 2, 2 * _INDIRECT) * (1 if price.key in DICE else _INDIRECT)
        return 1 if price.field == "cost" else max(moved, 2) * _INDIRECT

    def _moves(
        self,
        limits: Sequence[Limit],
        rises: Numbers,
        falls: Numbers,
        gaps: Numbers,
        weights: Numbers,
        rough: bool,
    ) -> NDArray[np.int_]:
        """The unknowns are each price's rise, its fall and whether it changes, then each group's miss."""
        groups = list(dict.fromkeys((each.cause, each.group) for each in limits))
        member = np.array([[(each.cause, each.group) == group for group in groups] for each in limits])
        count, one = len(self._free), np.eye(len(self._free))
        most_rise = np.clip(min(self._space.ruleset.budget + 1, MAX_COST) - self._now, 0, None)
        most_fall = np.clip(
            self._now - [price.key in DICE and not price.field for price in self._free], 0, None
        )
        none, no_misses = np.zeros((count, count)), np.zeros((count, len(groups)))
        misses = [_MISS[cause] for cause, _ in groups]
        costs = np.r_[weights, self._sizes * _LOWERING, [_EACH_CHANGE] * count, misses]
        most = np.r_[most_rise, most_fall, [1] * count, [np.inf] * len(groups)]
        rows = np.block(
            [
                [rises, -falls, np.zeros_like(rises), member],
                [-one, none, one * most_rise, no_misses],
                [none, -one, one * most_fall, no_misses],
            ]
        )
        found = self._process.run(cheapest, costs, most, rows, np.r_[gaps, [0] * 2 * count], rough)
        return (found[:count] - found[count : 2 * count]).astype(int)
