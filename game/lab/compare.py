"""What a change does: one match-up before and after it, on the same dice."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from .batch import Batch
from .cautions import MARGIN, edge_warnings, stall_warnings
from .found import Found
from .plan import Plan
from .stats import Estimate, lower_bound
from .tally import Tally, pooled
from .verdict import Verdict, judge
from .wording import number, points_range


class Version(Struct, frozen=True):
    points_a: int
    points_b: int
    rounds: Estimate
    verdict: Verdict
    example: int | None


class Comparison(Found, frozen=True):
    games: int
    errors: int
    digest: str
    changes: list[str]
    before: Estimate  # A's score, like the next
    after: Estimate
    change: Estimate
    finding: Literal["helps_a", "hurts_a", "small", "nothing", "undecided"]
    versions: dict[Literal["before", "after"], Version]

    @property
    def conclusion(self) -> str:
        if self.change.value is None:
            return "No battle finished."
        if self.finding == "nothing":
            return "It changes nothing here: every battle went exactly as before."
        size, between = number(abs(self.change.value) * 100), points_range(self.change)
        return {
            "helps_a": f"It raises A's score by {size} points ({between}).",
            "hurts_a": f"It lowers A's score by {size} points ({between}).",
            "small": f"It moves A's score by less than {MARGIN * 100:g} points, if at all ({between}).",
            "undecided": f"Undecided: these battles cannot tell which way it moves A's score ({between}).",
        }[self.finding]


def plan_comparison(before: Batch, after: Batch) -> Plan:
    """With whole pairs, since each is set against its twin."""
    games = before.games + before.games % 2
    versions = {"before": before, "after": after}
    batches = (replace(each, label=label, games=games, keeps_pairs=True) for label, each in versions.items())
    return Plan(command="balance compare", batches=tuple(batches))


def read_comparison(plan: Plan, tallies: Sequence[Tally], changes: Sequence[str]) -> Comparison:
    (before, after), total = tallies, pooled(tallies)
    change = paired_change(before, after)
    finding: Literal["helps_a", "hurts_a", "small", "nothing", "undecided"] = "undecided"
    if before.digest == after.digest and not total.errors:
        finding = "nothing"
    elif change.low > 0 or change.high < 0:
        finding = "helps_a" if change.low > 0 else "hurts_a"
    elif change.low > -MARGIN and change.high < MARGIN and not (before.stalled or after.stalled):
        finding = "small"

    def version(batch: Batch, tally: Tally) -> Version:
        cost, verdict = batch.ruleset.squad_cost, judge(tally.score(), tally, MARGIN, batch.titles)
        return Version(cost(batch.a), cost(batch.b), tally.rounds(), verdict, tally.typical())

    groups = {"the old version": before, "the new version": after}
    return Comparison(
        games=total.games,
        errors=total.errors,
        digest=total.digest,
        changes=list(changes),
        before=before.score(),
        after=after.score(),
        change=change,
        finding=finding,
        versions={"before": version(plan.batches[0], before), "after": version(plan.batches[1], after)},
        warnings=stall_warnings(groups, "in") + edge_warnings(groups, "in"),
    )


def paired_change(before: Tally, after: Tally) -> Estimate:
    """The sample is each pair's gain on its twin, so luck that the two share cancels out.

    Each end supposes the worst of a battle that raised.
    """
    old, new = before.score().value, after.score().value
    if old is None or new is None:
        return Estimate(None, -1.0, 1.0)
    # Gains from -4 to 4 half-points, on the scale of a score.
    rises: Counter[float] = Counter()
    falls: Counter[float] = Counter()
    for (won_before, lost_before), (won, lost) in zip(before.by_pair, after.by_pair, strict=True):
        rises[(won + lost_before) / 8] += 1
        falls[(lost + won_before) / 8] += 1
    return Estimate(new - old, 2 * lower_bound(rises) - 1, 1 - 2 * lower_bound(falls))
