"""One value over a range."""

import re
from collections.abc import Sequence

from msgspec import Struct

from dicemech.game.errors import InputError
from dicemech.rules import LADDER

from .plan import Plan
from .stats import Estimate
from .tally import Tally, pooled

MAX_VALUES = 100

_NUMBERS = re.compile(r"(\d{1,9})\s*\.\.\s*(\d{1,9})(?:\s*:\s*(\d{1,9}))?")
_DICE = re.compile(r"d(\d{1,2})\s*\.\.\s*d(\d{1,2})", re.IGNORECASE)


class Point(Struct, frozen=True):
    value: str
    games: int
    score_a: Estimate
    rounds: Estimate
    round_limit: Estimate  # the share of battles that reach it
    example: int | None


class Sweep(Struct, frozen=True):
    games: int
    errors: int
    digest: str
    key: str
    points: list[Point]
    nearest_even: str | None
    could_be_even: list[str]  # the values whose intervals hold 50%

    @property
    def conclusion(self) -> str:
        if self.nearest_even is None:
            return "No battle finished."
        others = [value for value in self.could_be_even if value != self.nearest_even]
        nearest = f"Nearest to even: {self.key}={self.nearest_even}"
        if not self.could_be_even:
            return f"{nearest}, though even that favours a side."
        return f"{nearest}, but {' or '.join(others)} could be even too." if others else f"{nearest}."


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
    points = [
        Point(value, tally.games, tally.score(), tally.rounds(), tally.share("round_limit"), tally.typical())
        for value, tally in zip(values, tallies, strict=True)
    ]
    gaps = {point.value: abs(score - 0.5) for point in points if (score := point.score_a.value) is not None}
    even = [point.value for point in points if point.score_a.low <= 0.5 <= point.score_a.high]
    total = pooled(tallies)
    nearest = min(gaps, key=gaps.__getitem__, default=None)
    return Sweep(total.games, total.errors, total.digest, key, points, nearest, even)


def pitfalls(plan: Plan, key: str) -> list[str]:
    """Why a sweep's scores may say nothing."""
    batches = plan.batches
    if len(batches) > 1 and len({(batch.ruleset, batch.a, batch.b) for batch in batches}) == 1:
        return [f"{key} changes neither the rules nor these squads: choose a squad that uses it, with --a"]
    if all(batch.a == batch.b and batch.bot_a == batch.bot_b for batch in batches):
        return ["both sides are the same at every value, so only the length of battles can change"]
    return []
