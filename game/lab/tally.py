"""Everything that is kept of a batch's battles. But for `by_pair`, it does not grow with their number."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from dicemech.game.battle.objective import endings_of
from dicemech.game.battle.vocabulary import objective_types
from dicemech.game.worker.watch import Fault

from .batch import Batch, Contender
from .play import Result
from .stats import UNKNOWN, Estimate, Ratio, Z, anytime_lower_bound, lower_bound, proportion
from .usage import Key

_K = TypeVar("_K")

ERRORS_KEPT = 20
ENDINGS = (*objective_types(), "round_limit")

# The measures that get an interval, each as one count over another.
RATIOS: dict[str, tuple[Key, Key]] = {
    "rounds": (("rounds",), ("battles",)),
    **{ending: (("ending", ending), ("battles",)) for ending in ENDINGS},
    **{kind: (("aimed", kind), ("aimed attacks",)) for kind in ("weapon", "mobility", "core")},
    "harmless hits": (("harmless hits",), ("hits",)),
    "comebacks": (("comebacks",), ("first wrecks",)),
    "worn attacks": (("worn attacks",), ("limb attacks",)),
    "whole limbs wrecked": (("whole limbs wrecked",), ("limbs wrecked",)),
    "rams": (("rams",), ("attacks",)),
    **{name: ((name,), ("battles",)) for name in ("limbs wrecked", "attacks", "sudden losses")},
}

# A's half-points in a battle and whether it moved first, or None for a battle that raised or was not played.
Half = tuple[int, bool] | None
# The battle with A on the first spawn, then the one with B there if they swap.
Pattern = tuple[Half, Half]
Holder = Literal["a", "spawn", "initiative"]

_FEWEST_IN_A_CASE = 10
MOST_STALLED = 0.1  # of the battles


class Failure(Struct, frozen=True):
    game: int
    seed: int
    error: str

    def __str__(self) -> str:
        return f"game {self.game}, seed {self.seed}: {self.error}"


class Tally(Struct):
    """Battles go by their game numbers, which count from 1 through the whole run."""

    games: int = 0
    errors: int = 0
    failures: list[Failure] = []  # the first few
    digest: str = ""
    patterns: dict[Pattern, int] = {}
    counts: dict[Key, int] = {}
    ratios: dict[str, Ratio] = {}
    records: dict[Key, tuple[int, int]] = {}  # the most that one battle had of each, and its game
    faults: dict[int, Fault] = {}  # by game, for those of the failures in which a bot hung or crashed
    paired: bool = True  # as its batch is
    by_pair: list[tuple[int, int]] = []  # A's half-points and B's, only if its batch keeps pairs

    def add(self, batch: Batch, pair: Sequence[Result], first_game: int) -> None:
        """A pair of battles, or the odd one at the end."""
        self.paired = batch.paired
        halves: list[Half] = [None, None]
        together: Counter[Key] = Counter()
        for result in pair:
            game = first_game + result.index
            self.games += 1
            self.digest = hashlib.sha256(f"{self.digest} {result.digest}".encode()).hexdigest()
            if result.error:
                self.errors += 1
                if len(self.failures) < ERRORS_KEPT:
                    self.failures.append(Failure(game, batch.dice_seed(result.index), result.error))
                    if result.fault:
                        self.faults[game] = result.fault
                continue
            halves[result.index % 2] = (half_points(result), result.first == "a")
            counts = _outcome_counts(batch, result) | result.counts
            together.update(counts)
            for key, count in counts.items():
                self._compare(key, count, game)
            self._compare(("longest",), result.rounds * 100_000 + result.decisions, game)
            if result.winner:
                self._compare(("comeback", result.winner), result.comeback, game)
        _add_counts(self.patterns, {(halves[0], halves[1]): 1})
        if batch.keeps_pairs:
            known = [half[0] for half in halves if half]
            self.by_pair.append((sum(known), 2 * len(known) - sum(known)))
        _add_counts(self.counts, together)
        for name, (top, bottom) in RATIOS.items():
            if bottom in together:
                self.ratios.setdefault(name, Ratio()).add(together[top], together[bottom])

    def _compare(self, key: Key, value: int, game: int) -> None:
        if key not in self.records or value > self.records[key][0]:
            self.records[key] = (value, game)

    @property
    def pairs(self) -> int:
        return sum(self.patterns.values())

    @property
    def stall_share(self) -> float:
        """Of the battles that were looked at, which an older folder's were not."""
        return self.count("stalled") / max(self.count("stalled") + self.count("fought"), 1)

    @property
    def stalled(self) -> bool:
        """Whether so many stalled that an even score is no sign of balance."""
        return self.stall_share > MOST_STALLED

    def count(self, *key: str | int) -> int:
        return self.counts.get(key, 0)

    def example(self, *key: str | int) -> int | None:
        """The first of the games in which it happened most."""
        return self.records[key][1] if key in self.records else None

    def breakdown(self, measure: str) -> dict[Key, int]:
        """A measure's counts, by the rest of their keys, in order."""
        return dict(sorted((key[1:], count) for key, count in self.counts.items() if key[0] == measure))

    def share(self, name: str) -> Estimate:
        return self.ratios.get(name, Ratio()).share()

    def ended_by(self, *endings: str) -> Estimate:
        """The share of the battles. Those that are paired can give it for only one, of ENDINGS."""
        if self.paired:
            return self.share(*endings)
        return proportion(sum(self.count("ending", each) for each in endings), self.count("battles"))

    def average(self, name: str) -> Estimate:
        return self.ratios.get(name, Ratio()).average()

    def rounds(self) -> Estimate:
        return self.average("rounds")

    def score(self, holder: Holder = "a", *, anytime: bool = False, among: int = 1) -> Estimate:
        """The score of A, of the first spawn or of the first to move, with any pair as one sample.

        Each end of the interval supposes the worst of a battle that raised or was not played.
        `among` such intervals all hold together.
        """
        if holder == "spawn" and not self.paired:
            holder = "a"
        won: Counter[float] = Counter()
        lost: Counter[float] = Counter()
        points = battles = 0
        for pattern, count in self.patterns.items():
            known = [
                half[0] if {"a": True, "spawn": not place, "initiative": half[1]}[holder] else 2 - half[0]
                for place, half in enumerate(pattern)
                if half
            ]
            if self.paired:
                won[sum(known) / 4] += count
                lost[(2 * len(known) - sum(known)) / 4] += count
            else:
                for each in known:
                    won[each / 2] += count
                    lost[1 - each / 2] += count
            points += sum(known) * count
            battles += len(known) * count
        if not battles:
            return UNKNOWN
        if not self.paired:
            won[0] += self.errors
            lost[0] += self.errors
        bound = anytime_lower_bound if anytime else lower_bound
        return Estimate(points / (2 * battles), bound(won, among), 1 - bound(lost, among))

    def effect(self, holder: Holder) -> Estimate | None:
        """The same score with the other two held level, or None until every case has some battles.

        The four cases are A on either spawn, moving first or second, and each gets the same weight.
        With fixed spawns, A cannot be told from its spawn.
        """
        if holder != "initiative" and not self.paired:
            return None
        battles: Counter[tuple[int, bool]] = Counter()
        points: Counter[tuple[int, bool]] = Counter()
        for pattern, count in self.patterns.items():
            for place, half in enumerate(pattern):
                if half:
                    battles[place, half[1]] += count
                    points[place, half[1]] += count * half[0]
        if len(battles) < 4 or min(battles.values()) < _FEWEST_IN_A_CASE:
            return None
        means = {case: points[case] / (2 * battles[case]) for case in sorted(battles)}
        weights = {
            case: 0.25 if {"a": True, "spawn": not case[0], "initiative": case[1]}[holder] else -0.25
            for case in means
        }
        value = 0.5 + sum(weights[case] * (means[case] - 0.5) for case in means)
        variance = 0.0
        for pattern, count in self.patterns.items():
            cases = [((place, half[1]), half[0] / 2) for place, half in enumerate(pattern) if half]
            pull = sum(weights[case] * (score - means[case]) / battles[case] for case, score in cases)
            variance += count * pull**2
        # As in Wilson's interval, the second term stands for the outcomes that were never seen.
        spread = sqrt(Z**2 * variance + (Z**2 / (2 * self.pairs)) ** 2)
        return Estimate(value, max(value - spread, 0.0), min(value + spread, 1.0))

    def seen_from(self, contender: Contender) -> "Tally":
        """With this team as A. Only the scores are turned round."""
        if contender == "a":
            return self
        patterns = {
            (_turned(second), _turned(first)): count for (first, second), count in self.patterns.items()
        }
        return replace(self, patterns=patterns)

    def wins(self) -> dict[str, int]:
        """A game that each team won, if it won any."""
        return {contender: game for contender in "ab" if (game := self.example("winner", contender))}

    def typical(self) -> int | None:
        """A battle with the commonest winner, ending and length."""
        kinds = self.breakdown("kind")
        return self.example("kind", *max(kinds, key=kinds.__getitem__)) if kinds else None

    def notable(self, *, upset: bool = True) -> dict[str, int]:
        """The upset is the underdog's greatest comeback, or failing any, the favourite's."""
        contenders = sorted("ab", key=lambda contender: self.count("winner", contender))
        upsets = [game for contender in contenders if (game := self.example("comeback", contender))]
        typical = self.typical()
        if typical is None:
            return {}
        games = {"typical": typical, "longest": self.records["longest",][1]}
        return games | {"upset": upsets[0]} if upset and upsets else games


def pooled(tallies: Iterable[Tally]) -> Tally:
    """Several batches as one. Its intervals are sound if each had a seed of its own."""
    total = Tally()
    for tally in tallies:
        total.games += tally.games
        total.errors += tally.errors
        total.failures = [*total.failures, *tally.failures][:ERRORS_KEPT]
        total.faults |= tally.faults
        total.paired &= tally.paired
        total.digest = hashlib.sha256(f"{total.digest} {tally.digest}".encode()).hexdigest()
        _add_counts(total.patterns, tally.patterns)
        _add_counts(total.counts, tally.counts)
        for name, ratio in tally.ratios.items():
            total.ratios.setdefault(name, Ratio()).merge(ratio)
        for key, (value, game) in tally.records.items():
            total._compare(key, value, game)
    return total


def possible_endings(batch: Batch) -> list[str]:
    return [*endings_of(batch.setup(0)), "round_limit"] if batch.scenario else list(ENDINGS)


def endings_for(batch: Batch) -> list[str]:
    """The keys of its JSON: those of every skirmish, and then a scenario's own."""
    return list(dict.fromkeys((*ENDINGS, *possible_endings(batch))))


def half_points(result: Result) -> int:
    """A's."""
    return 1 if result.winner is None else 2 * (result.winner == "a")


def _turned(half: Half) -> Half:
    return half and (2 - half[0], not half[1])


def _outcome_counts(batch: Batch, result: Result) -> dict[Key, int]:
    winner = result.winner or "draw"
    counts: dict[Key, int] = {
        ("battles",): 1,
        ("stalled" if result.stalled else "fought",): 1,
        ("rounds",): result.rounds,
        ("decisions",): result.decisions,
        ("winner", winner): 1,
        ("ending", result.ending): 1,
        ("kind", winner, result.ending, result.rounds): 1,
    }
    if result.winner:
        spawn = batch.by_spawn(result.index).index(result.winner) + 1
        counts["spawn won", spawn] = 1
        if batch.others:
            counts["won from", winner, spawn] = 1
        if batch.scenario:
            counts["won by", winner, result.ending] = 1
        counts["mover won", 1 if winner == result.first else 2] = 1
    return counts


def _add_counts(total: dict[_K, int], counts: Mapping[_K, int]) -> None:
    for key, count in counts.items():
        total[key] = total.get(key, 0) + count
