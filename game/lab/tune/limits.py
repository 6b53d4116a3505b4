"""What new prices must do. Each limit asks the ruleset for its costs, and so assumes no formula."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, permutations
from typing import Literal

from dicemech.rules import LADDER

from ..search.better import is_as_good
from ..search.space import Fitted, Lineup, PieceKey, Space
from .prices import DICE, listed_cost

Cause = Literal["order", "strong", "rival"]


@dataclass(frozen=True, eq=False)
class Limit:
    """`amount` must be at least `least`."""

    cause: Cause
    amount: Callable[[Space], int]
    least: int
    group: object  # limits that share one are only as good as the worst of them
    about: str = ""
    lineup: Lineup = ()

    def shortfall(self, space: Space) -> int:
        return max(self.least - self.amount(space), 0)


def priced_out(lineup: Lineup, least: int, group: object) -> Limit:
    return Limit("strong", lambda space: space.total(lineup), least, group, lineup=lineup)


def kept_in_budget(space: Space, name: str, lineup: Lineup) -> Limit:
    """Or dearer prices all round would pass for balance, against rivals that nobody could build."""
    most = max(space.ruleset.budget, space.total(lineup))
    return Limit("rival", lambda space: -space.total(lineup), -most, name, name, lineup)


def kept_in_order(space: Space) -> Iterator[Limit]:
    """A better piece costs no less, and a larger die that costs more goes on doing so."""
    for smaller, larger in pairwise(PieceKey("dice", die) for die in DICE):
        gap = partial(_listed_gap, larger, smaller)
        yield Limit(
            "order", gap, int(gap(space) > 0), larger, f"A {larger.key} is better than a {smaller.key}"
        )
    pieces = [each for each in space.pieces if each.heading != "dice"]
    for one, other in permutations(pieces, 2):
        if not is_as_good(space.piece(one), space.piece(other)):
            continue
        gaps: list[Callable[[Space], int]] = []
        better = not is_as_good(space.piece(other), space.piece(one))
        if one.heading != "parts":
            gaps += [partial(_listed_gap, one, other)] * better
        else:
            if better:  # whichever dice a player gives them
                below = (LADDER[0],) * (space.ruleset.min_part_dice - 1)
                gaps += [
                    partial(_fitted_gap, one.key, other.key, (*below, top)) for top in (LADDER[0], LADDER[-1])
                ]
            if _has_better_dice(space.parts[one.key].chain.dice, space.parts[other.key].chain.dice):
                gaps.append(partial(_listed_gap, one, other))
        about = f"{space.name(one)} is better than {space.name(other)}"
        yield from (Limit("order", gap, 0, (one, other), about) for gap in gaps)


def _listed_gap(one: PieceKey, other: PieceKey, space: Space) -> int:
    return listed_cost(space, one) - listed_cost(space, other)


def _fitted_gap(one: str, other: str, dice: tuple[int, ...], space: Space) -> int:
    return space.part_cost(Fitted(one, dice)) - space.part_cost(Fitted(other, dice))


def _has_better_dice(one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    from_the_top = zip(reversed(one), reversed(other), strict=False)
    return one != other and len(one) >= len(other) and all(mine >= theirs for mine, theirs in from_the_top)
