"""What an interval for A's score lets one say."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from .more_games import to_settle_score
from .stats import Estimate
from .tally import Tally
from .wording import percent

Finding = Literal["favours_a", "favours_b", "balanced", "undecided", "uneven"]


class Verdict(Struct, frozen=True):
    finding: Finding  # only a map's can be uneven, where its rows differ from their average
    margin: float
    more_games: int  # so many more battles would decide it, at least 4 times in 5
    text: str


def finding(score: Estimate, margin: float) -> Finding:
    """An edge that is surely inside the margin is still balance."""
    if 0.5 - margin < score.low and score.high < 0.5 + margin:
        return "balanced"
    if score.low > 0.5:
        return "favours_a"
    return "favours_b" if score.high < 0.5 else "undecided"


def judge(score: Estimate, tally: Tally, margin: float, names: Sequence[str] = ("A", "B")) -> Verdict:
    """`score` is one of the tally's. Battles that stall are never balanced."""
    found = finding(score, margin)
    if found in ("favours_a", "favours_b"):
        return Verdict(found, margin, 0, f"Favours {names[found == 'favours_b']}.")
    if found == "balanced" and not tally.stalled:
        return Verdict(found, margin, 0, f"Balanced within {margin * 100:g} points of even.")
    if hindrance := why_undecided(score, tally, margin):
        return Verdict("undecided", margin, 0, f"Undecided: {hindrance}.")
    more = to_settle_score(score, tally.games, tally.errors, margin)
    return Verdict(found, margin, more, f"Undecided: about {more:,} more battles should settle it.")


def why_undecided(estimate: Estimate, tally: Tally, margin: float) -> str:
    """Any reason besides too few battles."""
    if tally.stalled:
        return (
            f"{percent(tally.stall_share, 0)} of the battles stalled, so the result says nothing of balance"
        )
    if estimate.value is None:
        return "no battle finished" if tally.errors == tally.games else "no battle was won"
    return "too many battles raised an error" if tally.errors > tally.games * margin else ""
