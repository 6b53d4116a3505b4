"""What an interval for A's score lets one say."""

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
    score: Estimate, games: int, margin: float, names: tuple[str, str] = ("A", "B"), errors: int = 0
) -> Verdict:
    found = finding(score, margin)
    more = 0
    if found == "balanced":
        text = f"Balanced within {margin * 100:g} points of even."
    elif found != "undecided":
        text = f"Favours {names[found == 'favours_b']}."
    elif score.value is None:
        text = "Undecided: no battle finished."
    elif errors > games * margin:
        text = "Undecided: too many battles raised an error."
    else:
        more = _more_games(score.value, (score.high - score.low) / 2, games, margin)
        text = f"Undecided: about {more:,} more battles should settle it."
    return Verdict(found, margin, more, text)


def _more_games(value: float, spread: float, games: int, margin: float) -> int:
    """Until the interval clears 50% or fits the margin, if the score stays where it is."""
    if games < _FEWEST_TO_GO_BY:
        value, spread = 0.5, Z * 0.5 / sqrt(games)
    # A lead that is mostly noise is not expected to last.
    lead = max(abs(value - 0.5) - spread / 2, 0)
    more = max(games * (spread / max(lead, margin - lead)) ** 2 - games, 1)
    step = 100 if more > 200 else 10
    return ceil(more / step) * step
