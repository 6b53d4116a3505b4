"""Every squad against every other, across maps."""

from collections.abc import Sequence
from itertools import combinations
from math import log, sqrt

from msgspec import Struct

from dicemech.game.errors import InputError

from .batch import share_out
from .field import Study
from .stats import Estimate, Z, log_odds
from .tally import Tally, pooled

_ELO = 400 / log(10)  # rating points for one unit of log odds


class Pairing(Struct, frozen=True):
    a: str
    b: str
    games: int
    score_a: Estimate
    examples: dict[str, int]  # a game that each of "a" and "b" won, if it won any


class Standing(Struct, frozen=True):
    squad: str
    cost: int
    games: int
    rating: Estimate
    score: Estimate  # against the field
    by_map: dict[str, Estimate]
    example: int | None
    map_examples: dict[str, int | None]


class League(Struct, frozen=True):
    games: int
    errors: int
    digest: str
    maps: list[str]
    standings: list[Standing]  # best first
    pairings: list[Pairing]

    @property
    def conclusion(self) -> str:
        above = ", ".join(each.squad for each in self.standings if each.rating.low > 0)
        below = ", ".join(each.squad for each in self.standings if each.rating.high < 0)
        found = [
            f"{word} than the field: {names}."
            for word, names in (("Stronger", above), ("Weaker", below))
            if names
        ]
        return " ".join(found) or "No squad is surely stronger or weaker than the field."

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


def read_league(study: Study, tallies: Sequence[Tally]) -> League:
    field, names = study.field, study.field.squad_names

    def against_each(name: str, *place: str) -> list[Tally]:
        """With this squad as A."""
        return [
            study.pool(tallies, ("pairing", a, b, *place)).seen_from("a" if a == name else "b")
            for a, b in combinations(names, 2)
            if name in (a, b)
        ]

    standings = []
    for name, squad in zip(names, field.squads, strict=True):
        results = against_each(name)
        overall = pooled(results)
        by_map = {place: pooled(against_each(name, place)) for place in field.map_names}
        standing = Standing(
            squad=name,
            cost=field.ruleset.squad_cost(squad),
            games=overall.games,
            rating=rating(results),
            score=overall.score(),
            by_map={place: tally.score() for place, tally in by_map.items()},
            example=overall.typical(),
            map_examples={place: tally.typical() for place, tally in by_map.items()},
        )
        standings.append(standing)
    standings.sort(key=lambda standing: -(standing.rating.value or 0))

    played = {(a, b): study.pool(tallies, ("pairing", a, b)) for a, b in combinations(names, 2)}
    pairings = [Pairing(a, b, tally.games, tally.score(), tally.wins()) for (a, b), tally in played.items()]
    total = pooled(played.values())
    return League(total.games, total.errors, total.digest, field.map_names, standings, pairings)


def rating(results: Sequence[Tally]) -> Estimate:
    """Elo, averaging 0. In a round robin the least-squares fit is the mean of a squad's log odds."""
    odds = [log_odds(tally.score(), tally.games) for tally in results]
    scale = _ELO / (len(results) + 1)
    value = scale * sum(each.value or 0 for each in odds)
    spread = Z * scale * sqrt(sum(each.error**2 for each in odds))
    return Estimate(value, value - spread, value + spread)
