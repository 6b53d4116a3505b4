"""One value over a range."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from dicemech.game.errors import InputError
from dicemech.rules import LADDER

from .cautions import MARGIN, edge_warnings, some, stall_warnings
from .found import Found
from .plan import Plan
from .stats import Estimate
from .tally import Tally, pooled
from .verdict import Finding, finding

MAX_VALUES = 100

_NUMBERS = re.compile(r"(\d{1,9})\s*\.\.\s*(\d{1,9})(?:\s*:\s*(\d{1,9}))?")
_DICE = re.compile(r"d(\d{1,2})\s*\.\.\s*d(\d{1,2})", re.IGNORECASE)

PointFinding = Literal["even", "could be even", "favours A", "favours B", "stalls", "unknown"]
_WORDS: dict[Finding, PointFinding] = {
    "balanced": "even",
    "undecided": "could be even",
    "favours_a": "favours A",
    "favours_b": "favours B",
}


class Point(Struct, frozen=True):
    value: str
    games: int
    score_a: Estimate
    rounds: Estimate
    round_limit: Estimate  # the share of battles that reach it
    example: int | None
    finding: PointFinding


class Sweep(Found, frozen=True):
    games: int
    errors: int
    digest: str
    key: str
    points: list[Point]
    nearest_even: str | None
    could_be_even: list[str]  # the values whose intervals hold 50%
    crossings: list[tuple[str, str]]  # A is surely ahead at one value of each, and surely behind at the other
    changes_nothing: bool

    @property
    def conclusion(self) -> str:
        if all(point.finding == "unknown" for point in self.points):
            return "No battle finished."
        if self.changes_nothing:
            return f"{self.key} changes nothing: every value gave the same results."
        if self.nearest_even is None:
            return "No value is even: the battles stall at every one."
        between = some([f"between {before} and {after}" for before, after in self.crossings])
        crosses = f" A's score crosses even {between}." * bool(self.crossings)
        open_to = {each.value: each.finding for each in self.points if each.finding.endswith("even")}
        if self.nearest_even not in open_to:
            leads = {each.finding for each in self.points}
            always = f" Every one {leads.pop()}." if len(leads) == 1 else ""
            return f"No value is even.{always}{crosses}"
        sure = open_to.pop(self.nearest_even) == "even"
        how = f"is within {MARGIN * 100:g} points of it" if sure else "could be even, but needs more battles"
        others = f" Also near: {some(list(open_to))}." * bool(open_to)
        return f"Nearest to even: {self.key}={self.nearest_even}, which {how}.{others}{crosses}"


def expand(words: Sequence[str]) -> list[str]:
    """Values as typed, with `2..5`, `200..300:50` and `d6..d10` spelt out."""
    values: list[str] = []
    for word in map(str.strip, words):
        span: Sequence[object] = [word]
        if numbers := _NUMBERS.fullmatch(word):
            first, last, step = (int(number or 1) for number in numbers.groups())
            span = range(first, last + 1, step) if step else []
        elif dice := _DICE.fullmatch(word):
            span = [f"d{die}" for die in LADDER if int(dice[1]) <= die <= int(dice[2])]
        if not span:
            raise InputError(f"the range {word} is empty: write it like 2..5, 200..300:50 or d6..d10")
        if len(values) + len(span) > MAX_VALUES:
            raise InputError(f"a sweep has at most {MAX_VALUES} values: use a step, as in 200..300:50")
        values += map(str, span)
    return list(dict.fromkeys(values))


def read_sweep(key: str, values: Sequence[str], tallies: Sequence[Tally]) -> Sweep:
    by_value = dict(zip(values, tallies, strict=True))
    points = [_point(value, tally) for value, tally in by_value.items()]
    rows = {(point.score_a, point.rounds, point.round_limit) for point in points}
    idle = len(points) > 1 and len(rows) == 1
    fought = [] if idle else [point for point in points if point.finding not in ("stalls", "unknown")]
    nearest = min(
        fought,
        key=lambda point: (not point.finding.endswith("even"), abs((point.score_a.value or 0) - 0.5)),
        default=None,
    )
    leads = []
    for point in fought:
        score = by_value[point.value].score(among=len(points))
        if not score.low <= 0.5 <= score.high:
            leads.append((point.value, score.low > 0.5))
    total, groups = pooled(tallies), {f"{key}={value}": tally for value, tally in by_value.items()}
    return Sweep(
        games=total.games,
        errors=total.errors,
        digest=total.digest,
        key=key,
        points=points,
        nearest_even=nearest.value if nearest else None,
        could_be_even=[point.value for point in fought if point.score_a.low <= 0.5 <= point.score_a.high],
        crossings=[(one, other) for (one, ahead), (other, still) in pairwise(leads) if ahead != still],
        changes_nothing=idle,
        warnings=stall_warnings(groups, "with") + edge_warnings(groups, "with"),
    )


def _point(value: str, tally: Tally) -> Point:
    score = tally.score()
    found = (
        "stalls" if tally.stalled else "unknown" if score.value is None else _WORDS[finding(score, MARGIN)]
    )
    return Point(
        value, tally.games, score, tally.rounds(), tally.share("round_limit"), tally.typical(), found
    )


def pitfalls(plan: Plan, key: str) -> list[str]:
    """Why a sweep's scores may say nothing."""
    batches = plan.batches
    if len(batches) > 1 and len({(batch.ruleset, batch.a, batch.b) for batch in batches}) == 1:
        return [f"{key} changes neither the rules nor these squads: choose a squad that uses it, with --a"]
    if all(batch.a == batch.b and batch.bot_a == batch.bot_b for batch in batches):
        return ["both sides are the same at every value, so only the length of battles can change"]
    return []
