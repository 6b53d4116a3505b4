"""A measured figure beside its target."""

from typing import Literal

from msgspec import Struct, structs

from . import wording
from .stats import Estimate
from .tally import Tally


class Target(Struct, frozen=True):
    low: float | None = None
    high: float | None = None
    unit: Literal["share", "rounds", "count"] = "share"

    def holds(self, value: float) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)

    def is_settled(self, estimate: Estimate) -> bool:
        """Whether the whole interval is on one side of each limit."""
        limits = (self.low, self.high)
        return not any(limit is not None and estimate.low < limit < estimate.high for limit in limits)

    def __str__(self) -> str:
        scale, sign = (100, "%") if self.unit == "share" else (1, "")
        low, high = (f"{(limit or 0) * scale:.3g}" for limit in (self.low, self.high))
        if self.high is None:
            return f"at least {low}{sign}"
        return f"at most {high}{sign}" if self.low is None else f"{low} to {high}{sign}"


class Figure(Struct, frozen=True):
    row: str
    figure: str
    scope: str  # "default", "average", the name of a map or scenario, "all maps" or "all scenarios"
    estimate: Estimate
    target: Target
    passed: bool
    settled: bool  # false if the interval crosses the target, so that another seed might differ
    games: int
    example: int | None
    stalled: bool = False  # an even score of battles that stall passes nothing

    @property
    def measured(self) -> str:
        return (wording.score if self.target.unit == "share" else wording.amount)(self.estimate)

    @property
    def mark(self) -> str:
        if self.stalled:
            return "STALL"
        return ("pass" if self.passed else "FAIL") + ("" if self.settled else "?")


def figure_of(
    row: str, name: str, scope: str, estimate: Estimate, target: Target, games: int, example: int | None
) -> Figure:
    if estimate.value is None:
        return Figure(row, name, scope, estimate, target, False, False, games, example)
    passed = target.holds(estimate.value)
    return Figure(row, name, scope, estimate, target, passed, target.is_settled(estimate), games, example)


def fairness_of(
    row: str, name: str, scope: str, estimate: Estimate, target: Target, tally: Tally, example: int | None
) -> Figure:
    """For a target that battles with no fight would meet."""
    figure = figure_of(row, name, scope, estimate, target, tally.games, example)
    return structs.replace(figure, passed=False, settled=True, stalled=True) if tally.stalled else figure
