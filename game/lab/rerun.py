"""A stored plan, played afresh by today's game, match-up by match-up."""

from collections.abc import Sequence

from msgspec import Struct, structs

from .cautions import stall_warnings
from .found import Found
from .plan import FORMAT, Plan
from .stats import Estimate
from .tally import Tally, pooled


class Matchup(Struct, frozen=True):
    label: str
    games: int
    score_a: Estimate
    rounds: Estimate
    example: int | None


class Rerun(Found, frozen=True):
    games: int
    errors: int
    digest: str
    matchups: list[Matchup]


def plan_rerun(stored: Plan) -> Plan:
    """A study's own figures need more than its plan holds, so only a `sim` keeps its command."""
    return structs.replace(
        stored, format=FORMAT, command="sim" if stored.command == "sim" else "balance rerun"
    )


def read_rerun(plan: Plan, tallies: Sequence[Tally]) -> Rerun:
    matchups = [
        Matchup(batch.label, tally.games, tally.score(), tally.rounds(), tally.typical())
        for batch, tally in zip(plan.batches, tallies, strict=True)
    ]
    total = pooled(tallies)
    by_label = {batch.label: tally for batch, tally in zip(plan.batches, tallies, strict=True)}
    return Rerun(total.games, total.errors, total.digest, matchups, warnings=stall_warnings(by_label, "in"))
