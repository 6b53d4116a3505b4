"""Pairs of battles that are played as they are thought of, and kept in a journal to carry on after a kill.

Everything that is thought of follows from the seed and these results. So a resumed run starts again from
its beginning, and takes its results from the journal for as long as there are any.
"""

import hashlib
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from math import lcm
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from dicemech.game.battle.squad import Squad
from dicemech.game.battle.tagged import encode_value

from ..batch import Arena, Batch, derive_seed
from ..bench import Bench
from ..field import Field
from ..folder import EARLIER_PLANS, OUTPUTS
from ..journal import Journal, Layout, open_journal, other_run
from ..plan import Plan
from ..plan_file import PLAN
from ..play import Job, digest_of
from ..tally import ERRORS_KEPT, Tally, half_points, pooled
from .spec import NOUNS

_F = TypeVar("_F", covariant=True)

SQUADS, TUNED, TUNED_BASE = "squads", "tuned.toml", "tuned-base.toml"
_LONGEST_ERROR = 500


class Match(NamedTuple):
    a: Squad
    b: Squad
    arena: Arena


class PairResult(Struct, frozen=True, array_like=True):
    """A pair of battles, in which one that raised is a loss for A."""

    match: int  # a checksum of who played
    half_points: int  # A's, out of 4
    lead: int  # the two leads added up
    digests: tuple[str, ...]
    errors: tuple[str, ...]

    @property
    def score(self) -> float:
        return self.half_points / 4


@dataclass(frozen=True)
class Finished(Generic[_F]):
    findings: _F
    plan: Plan  # of the fresh battles, which are an ordinary run in the same folder
    tallies: list[Tally]
    failures: list[object]


class PairPlayer:
    def __init__(self, bench: Bench, field: Field, folder: Path, journal: Journal[PairResult]) -> None:
        self.games = self.errors = 0
        self.failures: list[str] = []  # the first few
        self._bench, self._field, self._folder, self._journal = bench, field, folder, journal
        self._stored = deque(journal.read())
        self._hash = hashlib.sha256()
        bench.progress.resume(folder, 2 * len(self._stored))

    def with_finals(self, tallies: Sequence[Tally]) -> Tally:
        """The whole run's counts and digest."""
        return pooled([Tally(games=self.games, errors=self.errors, digest=self._hash.hexdigest()), *tallies])

    def play(self, matches: Sequence[Match]) -> list[PairResult]:
        """Each on a seed of its own. Raises InputError."""
        # One map at a time, so that its sight and routes stay cached.
        order = sorted(range(len(matches)), key=lambda place: matches[place].arena.board.name)
        batches = [self._batch(matches[place], self.games + 2 * number) for number, place in enumerate(order)]
        results = [self._recall(batch, number) for number, batch in enumerate(batches[: len(self._stored)])]
        rest = batches[len(results) :]
        with closing(self._bench.workers.play((batch, 0) for batch in rest)) as pairs:
            for batch, pair in zip(rest, pairs, strict=True):
                result = PairResult(
                    _checksum(batch),
                    sum(half_points(each) for each in pair if not each.error),
                    sum(each.lead for each in pair),
                    tuple(each.digest for each in pair),
                    tuple(each.error[:_LONGEST_ERROR] for each in pair if each.error),
                )
                self._journal.add(result)
                self._bench.progress.advance(2)
                results.append(result)
        for batch, result in zip(batches, results, strict=True):
            self.games += 2
            self.errors += len(result.errors)
            failed = (
                f"seed {batch.dice_seed(0)} on {batch.arena.board.name}: {each}" for each in result.errors
            )
            self.failures = [*self.failures, *failed][:ERRORS_KEPT]
            self._hash.update(" ".join(result.digests).encode())
        return [result for _, result in sorted(zip(order, results, strict=True))]

    def _batch(self, match: Match, number: int) -> Batch:
        field, seed = self._field, derive_seed("pair", self._field.seed, number)
        return Batch.of_skirmish(field.ruleset, match.arena, match[:2], [field.bot] * 2, 2, seed, False)

    def _recall(self, batch: Batch, number: int) -> PairResult:
        """The first and the last are played again, to notice a game or a bot that has changed."""
        result = self._stored.popleft()
        checked = not result.errors and not (self._stored and self.games + number)
        if result.match != _checksum(batch) or (
            checked and self._bench.local.call(digest_of, Job(batch), 0) != result.digests[0]
        ):
            raise other_run(self._folder, "its battles now go differently, so the game or a bot has changed")
        return result


def _checksum(batch: Batch) -> int:
    return zlib.crc32(msgspec.json.encode((batch.a, batch.b, batch.seed), enc_hook=encode_value))


@contextmanager
def open_player(bench: Bench, field: Field, folder: Path, command: str, plan: bytes) -> Iterator[PairPlayer]:
    """Raises InputError."""
    name = EARLIER_PLANS[command]
    outputs = (PLAN, SQUADS, TUNED, TUNED_BASE, *OUTPUTS, *EARLIER_PLANS.values())
    with open_journal(folder, Layout(name, "pairs.log", PairResult, outputs, NOUNS), plan) as journal:
        yield PairPlayer(bench, field, folder, journal)


def meeting(turn: int, rivals: int, maps: int) -> tuple[int, int]:
    """A rival and a map. Any run of turns takes each rival, and each map, about as often."""
    return turn % rivals, (turn + turn // lcm(rivals, maps)) % maps
