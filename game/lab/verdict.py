"""What an interval for A's score lets one say."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Literal

from msgspec import Struct

from .stats import Estimate, Z

_FEWEST_TO_GO_BY = 20

Finding = Literal["favours_a", "favours_b", "balanced", "undecided"]


class Verdict(Struct, frozen=True):
    finding: Finding
    margin: float
    more_games: int  # about how many more battles would decide it
    text: str


def finding(score: Estimate, margin: float) -> Finding:
    """An edge that is surely inside the margin is still balance."""
    if 0.5 - margin < score.low and score.high < 0.5 + margin:
        return "balanced"
    if score.low > 0.5:
        return "favours_a"
    return "favours_b" if score.high < 0.5 else "undecided"


def judge(
    score: Estimate, games: int, margin: float, names: Sequence[str] = ("A", "B"), errors: int = 0
) -> Verdict:
    found = finding(score, margin)
    more = 0
    if found == "balanced":
        text = f"Balanced within {margin * 100:g} points of even."
    elif found != "undecided":
        text = f"Favours {names[found == 'favours_b']}."
    elif hindrance := why_undecided(score, games, errors, margin):
        text = f"Undecided: {hindrance}."
    else:
        more = _more_games(score.value or 0, (score.high - score.low) / 2, games, margin)
        text = f"Undecided: about {more:,} more battles should settle it."
    return Verdict(found, margin, more, text)


def why_undecided(estimate: Estimate, games: int, errors: int, margin: float) -> str:
    """Any reason besides too few battles."""
    if estimate.value is None:
        return "no battle finished" if errors == games else "no battle was won"
    return "too many battles raised an error" if errors > games * margin else ""


def _more_games(value: float, spread: float, games: int, margin: float) -> int:
    """Until the interval clears 50% or fits the margin, if the score stays where it is."""
    if games < _FEWEST_TO_GO_BY:
        value, spread = 0.5, Z * 0.5 / sqrt(games)
    # A lead that is mostly noise is not expected to last.
    lead = max(abs(value - 0.5) - spread / 2, 0)
    return games_to_narrow(games, spread, max(lead, margin - lead))


def games_to_narrow(games: int, spread: float, wanted: float) -> int:
    """How many more, as a round number."""
    more = max(games * (spread / wanted) ** 2 - games, 1)
    step = 100 if more > 200 else 10
    return ceil(more / step) * step
