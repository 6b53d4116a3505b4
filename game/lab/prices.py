"""What each die, part, item and ability is measured to be worth, beside what it costs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import sqrt
from typing import Literal

from msgspec import Struct

from dicemech.game.battle.squad import Ability, Item, Part, Squad
from dicemech.rules import LADDER

from . import trials
from .batch import share_out
from .field import Field, Study
from .stats import UNKNOWN, Estimate, Z, log_odds, quotient
from .tally import Tally, pooled

Piece = int | Part | Item | Ability  # a die is its number of sides
Kind = Literal["die", "part", "item", "ability"]
Judgement = Literal["too cheap", "too dear", "consistent", "reference", "unused", "unknown"]

_FEWEST_DEALS = 4  # enough for extra dice to reach each kind of part


class Price(Struct, frozen=True):
    kind: Kind
    name: str
    cost: int  # a part's includes its dice
    worth: Estimate | None  # in points, for one copy
    judgement: Judgement
    against: str  # the part that the control squad had instead, if any
    copies: float  # in each squad that was given it, on average
    score: Estimate  # of those squads against their controls
    games: int
    example: int | None


class Prices(Struct, frozen=True):
    games: int
    errors: int
    digest: str
    log_odds_per_point: Estimate
    prices: list[Price]

    @property
    def conclusion(self) -> str:
        judged = Counter(price.judgement for price in self.prices if price.worth)
        if not judged:
            return "Extra dice did not clearly win, so scores cannot be put in points: play more --games."
        cheap, dear = judged["too cheap"], judged["too dear"]
        return f"{judged.total()} prices measured: {cheap} too cheap, {dear} too dear."


class _Setting(Struct, frozen=True):
    kind: Kind
    name: str
    cost: int
    reference: Part | None = None


class PriceCheck:
    """Dice are always measured: taking their prices as right on average turns scores into points."""

    def __init__(
        self, field: Field, pieces: Iterable[Part | Item | Ability], owners: Mapping[Piece, str] | None = None
    ) -> None:
        """`owners` names the squad that brings each piece which is not everybody's."""
        owners, pieces = owners or {}, list(dict.fromkeys(pieces))
        self.study = Study("balance prices", field)
        self._references = trials.reference_parts(field.squads, avoid=owners)
        self._names = _names_apart(pieces, owners)
        self._copies: dict[Piece, float] = {}
        for piece in dict.fromkeys([*LADDER, *pieces]):
            self._add(piece)

    def _setting(self, piece: Piece) -> _Setting:
        ruleset = self.study.field.ruleset
        if isinstance(piece, int):
            return _Setting("die", f"d{piece}", getattr(ruleset.prices, f"d{piece}"))
        if isinstance(piece, Part):
            reference = self._references[trials.family(piece)]
            return _Setting("part", self._names[piece], ruleset.part_cost(piece), reference)
        return _Setting("item" if isinstance(piece, Item) else "ability", self._names[piece], piece.cost)

    def _trial(self, piece: Piece, squad: Squad, turn: int) -> trials.Trial:
        ruleset = self.study.field.ruleset
        if isinstance(piece, int):
            return trials.die_trial(squad, piece, turn)
        if isinstance(piece, Part):
            return trials.part_trial(squad, piece, self._references[trials.family(piece)], ruleset)
        if isinstance(piece, Item) and ruleset.items:
            return trials.item_trial(squad, piece)
        if isinstance(piece, Ability) and ruleset.pilots:
            return trials.ability_trial(squad, piece)
        return trials.Trial(squad, squad, 0)

    def _add(self, piece: Piece) -> None:
        field, setting = self.study.field, self._setting(piece)
        squads = list(zip(field.squad_names, field.squads, strict=True))
        arenas = list(zip(field.map_names, field.arenas, strict=True))
        if isinstance(piece, int):
            turns = product(range(max(len(arenas), _FEWEST_DEALS)), range(len(squads)))
            meetings = [(turn, shift, turn + shift) for turn, shift in turns]
        else:
            # Every squad and map takes part, without a tiny batch for each combination.
            meetings = [(turn, turn, 0) for turn in range(max(len(arenas), len(squads)))]
        cases = []
        for number, (map_turn, squad_turn, deal) in enumerate(meetings, 1):
            (place, arena), (name, squad) = arenas[map_turn % len(arenas)], squads[squad_turn % len(squads)]
            if (trial := self._trial(piece, squad, deal)).copies:
                cases.append((f"{setting.kind} {setting.name} #{number}: {name} on {place}", arena, trial))
        self._copies[piece] = sum(trial.copies for _, _, trial in cases) / max(len(cases), 1)
        for label, arena, trial in cases:
            games = share_out(field.games, len(cases))
            self.study.add(label, [piece], arena, trial.given, trial.control, games)

    def read(self, tallies: Sequence[Tally]) -> Prices:
        results = {piece: self.study.pool(tallies, piece) for piece, copies in self._copies.items() if copies}
        rate = exchange_rate(
            (results[die], self._copies[die] * self._setting(die).cost) for die in LADDER if die in results
        )
        total = pooled(tallies)
        prices = [self._price(piece, results.get(piece), rate) for piece in self._copies]
        return Prices(total.games, total.errors, total.digest, rate, prices)

    def _price(self, piece: Piece, tally: Tally | None, rate: Estimate) -> Price:
        setting, copies = self._setting(piece), self._copies[piece]
        kind, name, cost, reference = setting.kind, setting.name, setting.cost, setting.reference
        if tally is None:
            why: Judgement = "reference" if piece == reference else "unused"
            return Price(kind, name, cost, None, why, "", 0, UNKNOWN, 0, None)
        base = self.study.field.ruleset.part_cost(reference) if reference else 0
        worth = worth_in_points(tally, copies, rate, base)
        against = reference.name if reference else ""
        judgement = _judge(worth, cost)
        return Price(
            kind, name, cost, worth, judgement, against, copies, tally.score(), tally.games, tally.typical()
        )


def _names_apart(pieces: Sequence[Part | Item | Ability], owners: Mapping[Piece, str]) -> dict[Piece, str]:
    """A squad's own version of a piece is told from the others by the squad's name, then by a number."""
    namesakes = Counter((type(piece), piece.name) for piece in pieces)
    seen: Counter[tuple[type, str]] = Counter()
    names: dict[Piece, str] = {}
    for piece in pieces:
        name = piece.name
        if piece in owners and namesakes[type(piece), name] > 1:
            name = f"{name} of {owners[piece]}"
        seen[type(piece), name] += 1
        times = seen[type(piece), name]
        names[piece] = f"{name} ({times})" if piece in owners and times > 1 else name
    return names


def exchange_rate(doses: Iterable[tuple[Tally, float]]) -> Estimate:
    """The log odds that a point buys, from trials that each gave a squad so many points' worth."""
    odds = [(log_odds(tally.score(), tally.games), points) for tally, points in doses]
    spent = sum(points for _, points in odds)
    if not spent:
        return UNKNOWN
    value = sum(each.value or 0 for each, _ in odds) / spent
    spread = Z * sqrt(sum(each.error**2 for each, _ in odds)) / spent
    return Estimate(value, value - spread, value + spread)


def worth_in_points(tally: Tally, copies: float, rate: Estimate, base: int = 0) -> Estimate | None:
    """`base` is the cost of what the control squad had instead."""
    gain = quotient(log_odds(tally.score(), tally.games), rate)
    if gain is None or gain.value is None:
        return None
    return Estimate(base + gain.value / copies, base + gain.low / copies, base + gain.high / copies)


def _judge(worth: Estimate | None, cost: int) -> Judgement:
    if worth is None:
        return "unknown"
    if worth.low > cost:
        return "too cheap"
    return "too dear" if worth.high < cost else "consistent"
