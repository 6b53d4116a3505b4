"""Every squad against every other, or every bot, across maps."""

from collections.abc import Sequence
from itertools import combinations
from math import log, sqrt
from typing import Literal

from msgspec import Struct

from dicemech.game.errors import InputError

from .batch import share_out
from .cautions import MARGIN, some, study_warnings
from .field import Study
from .found import Found
from .stats import Estimate, Z, log_odds
from .tally import Tally, pooled
from .wording import percent

_ELO = 400 / log(10)  # rating points for one unit of log odds


class Pairing(Struct, frozen=True):
    a: str
    b: str
    games: int
    score_a: Estimate
    examples: dict[str, int]  # a game that each of "a" and "b" won, if it won any
    lopsided: bool  # surely beyond the margin, allowing for the number of pairings


class Standing(Struct, frozen=True):
    squad: str  # or the bot, in a league of bots
    cost: int | None  # none for a bot
    games: int
    rating: Estimate
    score: Estimate  # against the field
    by_map: dict[str, Estimate]
    example: int | None
    map_examples: dict[str, int | None]
    finding: Literal["stronger", "weaker"] | None  # than the field, allowing for the number of ratings


class League(Found, frozen=True):
    games: int
    errors: int
    digest: str
    maps: list[str]
    standings: list[Standing]  # best first
    pairings: list[Pairing]
    of: Literal["squad", "bot"]

    @property
    def conclusion(self) -> str:
        found = [
            f"{word.capitalize()} than the field: {names}."
            for word in ("stronger", "weaker")
            if (names := ", ".join(each.squad for each in self.standings if each.finding == word))
        ]
        if found:
            return " ".join(found)
        # Squads that beat each other in a ring all rate as average.
        leads = [
            f"{each.a} scores {percent(each.score_a.value, 0)} against {each.b}"
            for each in self.pairings
            if each.lopsided
        ]
        but = f", but {some(leads)}" * bool(leads)
        return f"No {self.of} is surely stronger or weaker than the field{but}."

    def score(self, squad: str, against: str) -> Estimate | None:
        for pairing in self.pairings:
            if {pairing.a, pairing.b} == {squad, against}:
                return pairing.score_a if pairing.a == squad else pairing.score_a.reversed()
        return None

    def win(self, squad: str, against: str) -> int | None:
        """A game in which one beat the other."""
        for pairing in self.pairings:
            if {pairing.a, pairing.b} == {squad, against}:
                return pairing.examples.get("a" if pairing.a == squad else "b")
        return None


def add_league(study: Study) -> None:
    """Each pairing's battles are shared among the maps."""
    field = study.field
    if len(field.squads) < 2:
        raise InputError("comparing squads needs at least two different ones: give --squad again")
    games = share_out(field.games, len(field.arenas))
    # One map at a time, so that its sight and routes stay cached.
    for place, arena in zip(field.map_names, field.arenas, strict=True):
        for (name_a, a), (name_b, b) in combinations(zip(field.squad_names, field.squads, strict=True), 2):
            groups = [("pairing", name_a, name_b), ("pairing", name_a, name_b, place)]
            study.add(f"{name_a} v {name_b} on {place}", groups, arena, a, b, games)


def add_bot_league(study: Study, bots: Sequence[str]) -> None:
    """Both bots of a pairing have the same squad. Its battles are shared among the squads and maps."""
    field = study.field
    games = share_out(field.games, len(field.arenas) * len(field.squads))
    for place, arena in zip(field.map_names, field.arenas, strict=True):
        for name, squad in zip(field.squad_names, field.squads, strict=True):
            for a, b in combinations(bots, 2):
                label, groups = (
                    f"{a} v {b} with {name} on {place}",
                    [("pairing", a, b), ("pairing", a, b, place)],
                )
                study.add(label, groups, arena, squad, squad, games, bot_a=a, bot_b=b)


def read_league(study: Study, tallies: Sequence[Tally], bots: Sequence[str] = ()) -> League:
    """`bots` are those of a league of bots."""
    field = study.field
    names = list(bots) or field.squad_names
    costs = {} if bots else dict(zip(names, map(field.ruleset.squad_cost, field.squads), strict=True))
    played = {(a, b): study.pool(tallies, ("pairing", a, b)) for a, b in combinations(names, 2)}

    def against_each(name: str, *place: str) -> list[Tally]:
        """With this one as A."""
        return [
            study.pool(tallies, ("pairing", a, b, *place)).seen_from("a" if a == name else "b")
            for a, b in played
            if name in (a, b)
        ]

    standings = []
    for name in names:
        results = against_each(name)
        overall, rated = pooled(results), rating(results)
        # Two ratings are one comparison, seen from each end.
        sure = rated.widened(min(len(names), len(played)))
        by_map = {place: pooled(against_each(name, place)) for place in field.map_names}
        standing = Standing(
            squad=name,
            cost=costs.get(name),
            games=overall.games,
            rating=rated,
            score=overall.score(),
            by_map={place: tally.score() for place, tally in by_map.items()},
            example=overall.typical(),
            map_examples={place: tally.typical() for place, tally in by_map.items()},
            finding="stronger" if sure.low > 0 else "weaker" if sure.high < 0 else None,
        )
        standings.append(standing)
    standings.sort(key=lambda standing: -(standing.rating.value or 0))

    pairings = []
    for (a, b), tally in played.items():
        sure = tally.score(among=len(names) + len(played))
        lopsided = sure.low > 0.5 + MARGIN or sure.high < 0.5 - MARGIN
        pairings.append(Pairing(a, b, tally.games, tally.score(), tally.wins(), lopsided))
    total = pooled(played.values())
    return League(
        games=total.games,
        errors=total.errors,
        digest=total.digest,
        maps=field.map_names,
        standings=standings,
        pairings=pairings,
        of="bot" if bots else "squad",
        warnings=study_warnings(study.plan().batches, tallies),
    )


def rating(results: Sequence[Tally]) -> Estimate:
    """Elo, averaging 0. In a round robin the least-squares fit is the mean of a squad's log odds."""
    odds = [log_odds(tally.score(), tally.games) for tally in results]
    scale = _ELO / (len(results) + 1)
    value = scale * sum(each.value or 0 for each in odds)
    spread = Z * scale * sqrt(sum(each.error**2 for each in odds))
    return Estimate(value, value - spread, value + spread)
