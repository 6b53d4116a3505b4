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
from .cautions import study_warnings
from .field import Field, Study
from .found import Found
from .stats import UNKNOWN, Estimate, Z, log_odds, quotient
from .tally import Tally, pooled

Piece = int | Part | Item | Ability  # a die is its number of sides
Kind = Literal["die", "part", "item", "ability"]
Judgement = Literal[
    "too cheap", "too dear", "consistent", "too few battles", "reference", "unused", "unknown"
]

_FEWEST_DEALS = 4  # enough for extra dice to reach each kind of part
# A price is consistent only if the whole interval is this near to it: in points, or as a share of it.
_NEAR_POINTS, _NEAR_SHARE = 3, 1 / 3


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
    sure: bool = False  # it is too cheap or too dear even allowing for the number of prices
    reference: bool = False  # the other parts of its family are measured against it

    @property
    def mark(self) -> str:
        return self.judgement + "?" * (self.judgement in ("too cheap", "too dear") and not self.sure)


class Prices(Found, frozen=True):
    games: int
    errors: int
    digest: str
    log_odds_per_point: Estimate
    prices: list[Price]

    @property
    def conclusion(self) -> str:
        judged = Counter(price.mark for price in self.prices if price.worth)
        if not judged:
            return "Extra dice did not clearly win, so scores cannot be put in points: play more --games."
        counts = {
            "surely too cheap": judged["too cheap"],
            "surely too dear": judged["too dear"],
            "in doubt (?)": judged["too cheap?"] + judged["too dear?"],
            "consistent": judged["consistent"],
            "with too few battles to tell": judged["too few battles"],
        }
        found = ", ".join(f"{count} {words}" for words, count in counts.items() if count)
        return f"{judged.total()} prices measured: {found}."


class _Setting(Struct, frozen=True):
    kind: Kind
    name: str
    cost: int
    reference: Part | None = None


class PriceCheck:
    """Dice are always measured: taking their prices as right on average turns scores into points."""

    def __init__(
        self,
        field: Field,
        pieces: Iterable[Part | Item | Ability],
        owners: Mapping[Piece, str] | None = None,
        stock: Iterable[Part] = (),
    ) -> None:
        """`owners` names the squad that brings each piece which is not everybody's.

        A reference part is measured against `stock` if the squads have no other part of its family.
        """
        owners, pieces = owners or {}, list(dict.fromkeys(pieces))
        self.study = Study("balance prices", field)
        self._stock = list(stock)
        self._references = trials.reference_parts(field.squads, owners, [*pieces, *self._stock])
        self._names = _names_apart(pieces, owners)
        self._copies: dict[Piece, float] = {}
        self._replaced: dict[Piece, float] = {}  # the mean cost of what the control squads had instead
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

    def _control(self, part: Part, turn: int) -> Part:
        """The reference part meets each of the others in turn, whose prices are taken as right on average."""
        reference = self._references[trials.family(part)]
        if part != reference:
            return reference
        others = trials.rivals_of(part, self.study.field.squads, self._stock) or [part]
        return others[turn % len(others)]

    def _trial(self, piece: Piece, squad: Squad, turn: int) -> trials.Trial:
        ruleset = self.study.field.ruleset
        if isinstance(piece, int):
            return trials.die_trial(squad, piece, turn, ruleset)
        if isinstance(piece, Part):
            return trials.part_trial(squad, piece, self._control(piece, turn), ruleset)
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
            meetings = [(turn, turn, turn) for turn in range(max(len(arenas), len(squads)))]
        cases, replaced = [], 0
        for number, (map_turn, squad_turn, deal) in enumerate(meetings, 1):
            (place, arena), (name, squad) = arenas[map_turn % len(arenas)], squads[squad_turn % len(squads)]
            label = f"{setting.kind} {setting.name} #{number}: {name} on {place}"
            # A stored run that began with no trial of its reference parts carries on without.
            if piece == setting.reference and field.stored_labels and label not in field.stored_labels:
                continue
            if (trial := self._trial(piece, squad, deal)).copies:
                cases.append((label, arena, trial))
                if isinstance(piece, Part):
                    replaced += trial.copies * field.ruleset.part_cost(self._control(piece, deal))
        copies = sum(trial.copies for _, _, trial in cases)
        self._copies[piece], self._replaced[piece] = copies / max(len(cases), 1), replaced / max(copies, 1)
        for label, arena, trial in cases:
            games = share_out(field.games, len(cases))
            self.study.add(label, [piece], arena, trial.given, trial.control, games)

    def read(self, tallies: Sequence[Tally]) -> Prices:
        results = {piece: self.study.pool(tallies, piece) for piece, copies in self._copies.items() if copies}
        rate = exchange_rate(
            (results[die], self._copies[die] * self._setting(die).cost) for die in LADDER if die in results
        )
        total = pooled(tallies)
        prices = [self._price(piece, results.get(piece), rate, len(results)) for piece in self._copies]
        warnings = study_warnings(self.study.plan().batches, tallies, with_edges=False)
        return Prices(total.games, total.errors, total.digest, rate, prices, warnings=warnings)

    def _price(self, piece: Piece, tally: Tally | None, rate: Estimate, among: int) -> Price:
        setting, copies = self._setting(piece), self._copies[piece]
        kind, name, cost, reference = setting.kind, setting.name, setting.cost, setting.reference
        if tally is None:
            why: Judgement = "reference" if piece == reference else "unused"
            return Price(kind, name, cost, None, why, "", 0, UNKNOWN, 0, None, reference=piece == reference)
        worth = None if tally.stalled else worth_in_points(tally, copies, rate, self._replaced[piece])
        against = "the others" if piece == reference else reference.name if reference else ""
        return Price(
            kind=kind,
            name=name,
            cost=cost,
            worth=worth,
            judgement=judge_price(worth, cost),
            against=against,
            copies=copies,
            score=tally.score(),
            games=tally.games,
            example=tally.typical(),
            sure=judge_price(worth and worth.widened(among), cost) in ("too cheap", "too dear"),
            reference=piece == reference,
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


def worth_in_points(tally: Tally, copies: float, rate: Estimate, base: float = 0) -> Estimate | None:
    """`base` is the cost of what the control squad had instead."""
    gain = quotient(log_odds(tally.score(), tally.games), rate)
    if gain is None or gain.value is None:
        return None
    return Estimate(base + gain.value / copies, base + gain.low / copies, base + gain.high / copies)


def judge_price(worth: Estimate | None, cost: int) -> Judgement:
    if worth is None:
        return "unknown"
    if worth.low > cost:
        return "too cheap"
    if worth.high < cost:
        return "too dear"
    near = max(_NEAR_POINTS, _NEAR_SHARE * cost)
    return "consistent" if cost - near <= worth.low and worth.high <= cost + near else "too few battles"
