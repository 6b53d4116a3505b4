"""Every squad that a search has tried, and how strong each seems."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from random import Random

from ..field import Field
from .features import Features, Vector
from .kinds import Niche, niche_of
from .model import PAIR_NOISE, SQUAD_NOISE, Model
from .pairs import Match, PairPlayer, PairResult, meeting
from .space import Lineup, Space

_WINNERS_FACED = 3
_LEAD_WEIGHT = 0.35  # how far it won by says more than that it won, above all once it always wins
_UNTRIED_DOUBT = 0.08  # the standard deviation of a guess's error, with the model's own
CAUTION = 0.7  # in standard errors, so that a newcomer's luck does not unseat a squad that has been tried
_FITTED = 2000  # the latest squads, which are most like those to come


@dataclass(eq=False)
class Candidate:
    lineup: Lineup
    niche: Niche
    features: Vector
    turn: int  # in the order of rivals and maps
    pairs: int = 0
    merit: float = 0  # added up, like the next two
    field_pairs: int = 0
    field_score: float = 0
    winners_score: float = 0
    affordable: bool = True
    strength: float = 0  # its merit, drawn towards the model's guess

    def at_least(self, caution: float) -> float:
        """Its strength, less so many standard errors."""
        return self.strength - caution / sqrt(1 / _UNTRIED_DOUBT**2 + self.pairs / PAIR_NOISE**2)


class Population:
    def __init__(self, space: Space, field: Field, player: PairPlayer, random: Random) -> None:
        self.space, self._features = space, Features(space)
        self.model = Model(self._features.count, random)
        self.pairs_left = 0
        self.tried: dict[Lineup, Candidate] = {}
        self._field, self._player, self._random = field, player, random
        self._winners: list[Candidate] = []

    def reprice(self, space: Space) -> None:
        """Prices change no battle, so all that has been learnt still holds."""
        self.space = space
        for each in self.tried.values():
            each.affordable = space.total(each.lineup) <= space.ruleset.budget
        self._winners = [each for each in self._winners if each.affordable]

    def add(self, lineup: Lineup) -> Candidate:
        turn = self._random.randrange(len(self._field.squads) * len(self._field.arenas))
        self.tried[lineup] = Candidate(lineup, niche_of(self.space, lineup), self._features.of(lineup), turn)
        return self.tried[lineup]

    def guess(self, lineup: Lineup, weights: Vector | None = None) -> float:
        return self.model.guess(self._features.of(lineup), weights)

    def ranked(self, caution: float = CAUTION) -> list[Candidate]:
        played = (each for each in self.tried.values() if each.pairs and each.affordable)
        return sorted(played, key=lambda each: -each.at_least(caution))

    def elites(self) -> list[Candidate]:
        """The best of each niche, best first."""
        return best_of_each(self.ranked(), lambda each: each.niche)

    def choose_winner(self) -> Candidate:
        """Later squads will face it."""
        winner = self.ranked()[0]
        self._winners = [*(each for each in self._winners if each is not winner), winner]
        return winner

    def play(self, candidates: Iterable[Candidate], pairs: int, *, winners: bool = True) -> None:
        """So many more for each, while any are left. One in four is against an earlier winner."""
        planned = list(islice(self._matches(candidates, pairs, winners), self.pairs_left))
        self.pairs_left -= len(planned)
        results = self._player.play([match for *_, match in planned])
        for (candidate, winner, _), result in zip(planned, results, strict=True):
            candidate.pairs += 1
            candidate.merit += _merit(result)
            if winner:
                # To draw with a winner is to be as strong as it is.
                candidate.merit += winner.strength - 0.5
                candidate.winners_score += result.score
            else:
                candidate.field_pairs += 1
                candidate.field_score += result.score
        self._judge(dict.fromkeys(candidate for candidate, *_ in planned))

    def refit(self) -> None:
        played = [each for each in self.tried.values() if each.pairs]
        fitted = list(dict.fromkeys([*played[-_FITTED:], *self.elites()]))
        self.model.fit(
            [each.features for each in fitted],
            [each.merit / each.pairs for each in fitted],
            [each.pairs for each in fitted],
        )
        self._judge(played)

    def _matches(
        self, candidates: Iterable[Candidate], pairs: int, winners: bool
    ) -> Iterator[tuple[Candidate, Candidate | None, Match]]:
        field, squad = self._field, self.space.squad
        for candidate in candidates:
            faced = [each for each in self._winners[-_WINNERS_FACED:] if winners and each is not candidate]
            for number in range(candidate.pairs, candidate.pairs + pairs):
                rival, place = meeting(candidate.turn, len(field.squads), len(field.arenas))
                winner = self._random.choice(faced) if faced and number % 4 == 3 else None
                candidate.turn += winner is None
                other = squad(winner.lineup) if winner else field.squads[rival]
                yield candidate, winner, Match(squad(candidate.lineup), other, field.arenas[place])

    def _judge(self, candidates: Iterable[Candidate]) -> None:
        prior = (PAIR_NOISE / SQUAD_NOISE) ** 2  # the guess is worth so many pairs
        for each in candidates:
            each.strength = (self.model.guess(each.features) * prior + each.merit) / (prior + each.pairs)


def _merit(result: PairResult) -> float:
    return (1 - _LEAD_WEIGHT) * result.score + _LEAD_WEIGHT * (0.5 + result.lead / 400)


def best_of_each(ranked: Iterable[Candidate], group: Callable[[Candidate], object]) -> list[Candidate]:
    best: dict[object, Candidate] = {}
    for each in ranked:
        best.setdefault(group(each), each)
    return list(best.values())
