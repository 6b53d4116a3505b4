"""How figures are written, in the terminal and in reports alike."""

from math import ceil, floor

from .stats import Estimate

NOTHING = "n/a"


def percent(share: float | None, digits: int = 1) -> str:
    return NOTHING if share is None else f"{share:.{digits}%}"


def number(value: float | None, digits: int = 1) -> str:
    return NOTHING if value is None else f"{value:z,.{digits}f}"


def percent_range(estimate: Estimate | None) -> str:
    if estimate is None or estimate.value is None:
        return ""
    return f"{estimate.low * 100:.1f} to {estimate.high:.1%}"


def number_range(estimate: Estimate | None, digits: int = 1) -> str:
    if estimate is None or estimate.value is None:
        return ""
    return f"{number(estimate.low, digits)} to {number(estimate.high, digits)}"


def points_range(change: Estimate) -> str:
    """Of a change in a score, in points."""
    return "" if change.value is None else f"{change.low * 100:+z.1f} to {change.high * 100:+z.1f}"


def score(estimate: Estimate | None) -> str:
    if estimate is None or estimate.value is None:
        return NOTHING
    return f"{percent(estimate.value)} ({percent_range(estimate)})"


def brief(estimate: Estimate | None) -> str:
    """For a table with many columns. An interval is seldom the same on both sides of its value."""
    if estimate is None or estimate.value is None:
        return "-"
    return f"{percent(estimate.value, 0)} ({floor(estimate.low * 100)}-{ceil(estimate.high * 100)})"


def amount(estimate: Estimate | None, digits: int = 1) -> str:
    if estimate is None or estimate.value is None:
        return NOTHING
    return f"{number(estimate.value, digits)} ({number_range(estimate, digits)})"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
