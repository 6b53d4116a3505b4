"""A battle's budget, length and handicaps. Each becomes part of its `Setup`, and so of its saves."""

import dataclasses
import math
from functools import lru_cache
from itertools import combinations
from typing import Literal, get_args

from msgspec.structs import replace

from dicemech.game.battle.ruleset import Ruleset
from dicemech.game.battle.setup import Side, StartingDamage
from dicemech.game.battle.squad import Design, Squad
from dicemech.game.content.search_path import Entry
from dicemech.game.limits import MAX_COST, MAX_MECHS_A_SIDE
from dicemech.game.narration import listed
from dicemech.rules import Chain

Budget = Literal["small", "standard", "large"]
Length = Literal["short", "standard", "long"]
Handicap = Literal[0, 10, 20, 30]  # the percentage of its dice that a side starts without

# As multiples of the ruleset's own numbers.
BUDGETS: dict[Budget, float] = {"small": 0.7, "standard": 1, "large": 1.35}
LENGTHS: dict[Length, float] = {"short": 0.6, "standard": 1, "long": 1.6}
HANDICAPS: tuple[Handicap, ...] = get_args(Handicap)
LONGEST = 200  # a ruleset's limit on rounds and on points
WELL_SPENT = 0.9  # of a budget
MOST_LEFT_OUT = 3


def on_terms(ruleset: Ruleset, budget: Budget, length: Length) -> Ruleset:
    share = BUDGETS[budget]
    if share != 1:
        ruleset = replace(
            ruleset,
            budget=min(MAX_COST, round(ruleset.budget * share / 10) * 10),
            max_mechs=min(MAX_MECHS_A_SIDE, max(ruleset.max_mechs, math.floor(ruleset.max_mechs * share))),
        )
    rounds, points = (
        min(LONGEST, round(usual * LENGTHS[length])) for usual in (ruleset.round_limit, ruleset.points_to_win)
    )
    return replace(ruleset, round_limit=rounds, points_to_win=points)


@lru_cache(maxsize=128)
def fitted_to_budget(squad: Squad, ruleset: Ruleset, reserves: tuple[Design, ...]) -> Squad | None:
    """The squad that spends the budget well with most of its own mechs, and at most one of the reserves."""
    costs = {design: ruleset.mech_cost(design) for design in (*squad.mechs, *reserves)}

    def cost_of(designs: tuple[Design, ...]) -> int:
        return sum(costs[design] for design in designs) + ruleset.surcharge(designs)

    names = {design.name for design in squad.mechs}
    extras = [(), *((design,) for design in reserves if design.name not in names)]
    size = len(squad.mechs)
    affordable = ruleset.squad_cost(squad) <= ruleset.budget
    ranks = {
        own + extra: (cost >= ruleset.budget * WELL_SPENT, kept, cost)
        for kept in range(size if affordable else max(1, size - MOST_LEFT_OUT), size + 1)
        for own in combinations(squad.mechs, kept)
        for extra in extras
        if ruleset.min_mechs <= kept + len(extra) <= ruleset.max_mechs
        and (cost := cost_of(own + extra)) <= ruleset.budget
    }
    return replace(squad, mechs=max(ranks, key=ranks.__getitem__)) if ranks else None


def fitted_entry(entry: Entry[Squad], ruleset: Ruleset, reserves: tuple[Design, ...]) -> Entry[Squad]:
    """A listed squad as it would be fielded, with a note of what has changed."""
    if entry.value is None:
        return entry
    squad = entry.value
    fitted = fitted_to_budget(squad, ruleset, reserves)
    if fitted is None:
        return dataclasses.replace(
            entry, value=None, problem=f"{squad.name} cannot fit {ruleset.budget} points."
        )
    changes = [
        f"{words} {listed(names)}"
        for words, ours, theirs in (("without", squad, fitted), ("joined by", fitted, squad))
        if (names := [design.name for design in ours.mechs if design not in theirs.mechs])
    ]
    note = f"For this budget: {', and '.join(changes)}." if changes else squad.flavour
    return dataclasses.replace(entry, value=replace(fitted, flavour=note))


@lru_cache(maxsize=128)
def handicap_damage(squad: Squad, handicap: Handicap) -> tuple[StartingDamage, ...]:
    """The longest chains lose their smallest dice in turn, so every part keeps its top die."""
    whole = {
        (place, slot): part.chain
        for place, design in enumerate(squad.mechs)
        for slot, part in design.parts.items()
    }
    left = dict(whole)
    for _ in range(round(sum(map(len, whole.values())) * handicap / 100)):
        longest = max(left, key=lambda part: len(left[part]))
        left[longest] = Chain(sorted(left[longest])[1:]) or left[longest]
    return tuple(StartingDamage(*part, chain) for part, chain in left.items() if chain != whole[part])


def handicap_of(side: Side) -> Handicap | None:
    """None if its starting damage is no handicap."""
    return next((each for each in HANDICAPS if handicap_damage(side.squad, each) == side.damage), None)
