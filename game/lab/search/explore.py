"""MAP-Elites (Mouret and Clune, 2015): keep the best squad of each niche, and breed from those.

A battle says little, so each generation's battles are dealt out by successive halving.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from math import sqrt
from random import Random

from dicemech.game.errors import InputError

from ..batch import derive_seed
from .findings import Round
from .kinds import Kind, Niche, niche_of
from .model import PAIR_NOISE, SQUAD_NOISE, Model, Vector
from .mutation import Mutator
from .pairs import Match, PairPlayer, PairResult, meeting
from .space import Lineup, PieceKey, copies
from .spec import SearchSpec

_OPENING, _CLOSING = 0.1, 0.16  # the shares of the battles for squads made at random, and for the last trials
_ROUNDS = 5
_WINNERS_FACED = 3
_LEAD_WEIGHT = 0.35  # how far it won by says more than that it won, above all once it always wins
_USUAL_PAIRS = 4500  # at which a generation has the sizes below
_NEWCOMERS = 24
_HALVING = ((1, 2), (1 / 2, 2), (1 / 4, 4), (1 / 8, 6))  # the share that goes on, and its further pairs
_TRIES = 4  # changes that the model chooses among, at each step
_MOST_FAILURES = 300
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
    strength: float = 0  # its merit, drawn towards the model's guess

    @property
    def sure_strength(self) -> float:
        """So that a newcomer's luck does not unseat a squad that has been tried."""
        return self.strength - 0.7 / sqrt(1 / SQUAD_NOISE**2 + self.pairs / PAIR_NOISE**2)


class Explorer:
    def __init__(self, spec: SearchSpec, player: PairPlayer) -> None:
        space, field = spec.space, spec.field
        self.model = Model(space)
        self.rounds: list[Round] = []
        self.tried: dict[Lineup, Candidate] = {}
        self._space, self._field, self._player, self._using = space, field, player, spec.using
        self._starts, self._sizes = spec.starts, spec.sizes
        self._random = Random(derive_seed("search", field.seed))
        self._mutator = Mutator(space, self._random, spec.sizes)
        self._winners: list[Candidate] = []
        self._left = 0  # pairs

    def explore(self, pairs: int, keep: int) -> list[Lineup]:
        """The strongest of each of up to `keep` kinds, best first. Raises InputError if none can be built."""
        self._left, closing = pairs, int(pairs * _CLOSING)
        scale = min(max(sqrt(pairs / _USUAL_PAIRS), 0.4), 8)
        self._open(max(int(pairs * _OPENING / 2), min(pairs // 2, 12), 1))
        ends = [
            closing + (self._left - closing) * (_ROUNDS - number) // _ROUNDS
            for number in range(1, _ROUNDS + 1)
        ]
        for end in ends:
            while self._left > end and self._generation(scale, self._left - end):
                pass
            self._end_round()
        for stage, size in enumerate((4 * keep, 2 * keep, keep + 3)):
            shortlist = list(dict.fromkeys([*self._finalists(max(keep, size // 2)), *self._ranked()]))[:size]
            each = self._left // (3 - stage) // len(shortlist)
            self._play([(candidate, each) for candidate in shortlist], winners=False)
            self._refit()
        return [each.lineup for each in self._finalists(keep)]

    def _open(self, count: int) -> None:
        """Every part has a squad built around it, if there are battles enough, and the newest parts first."""
        pieces = [PieceKey("parts", key) for key in reversed(self._space.offered["parts"])]
        themes = cycle([*self._using] or pieces)
        given = (self._mutator.fitted(each) for each in [*self._starts] * 2)
        opening = [*islice(filter(None, map(self._admit, given)), max(count // 2, 1))]
        opening += self._gather(count - len(opening), lambda: self._mutator.new(next(themes)))
        if not opening:
            raise InputError(
                "no legal squad could be built: the budget may be too small, "
                "a map's spawns too few, or what --using names of no use together"
            )
        self._play([(each, 2) for each in opening])
        self._refit()

    def _generation(self, scale: float, most: int) -> bool:
        """False if nothing new can be built."""
        elites, depth = self._elites(), max(1, round(sqrt(scale)))
        cost = sum(share * pairs for share, pairs in _HALVING) * depth
        size = max(2, min(round(_NEWCOMERS * scale / depth), int(most / cost)))
        runners = self._gather(size, lambda: self._offspring(elites))
        if not runners:
            return False
        # The best so far play on, or one that was lucky would keep its place for good.
        self._play(
            [(each, 3 * depth) for each in sorted(elites, key=lambda each: -each.strength)[: size // 6]]
        )
        for share, pairs in _HALVING:
            runners = sorted(runners, key=lambda each: -each.strength)[: int(size * share)]
            self._play([(each, pairs * depth) for each in runners])
        self._refit()
        return True

    def _offspring(self, elites: Sequence[Candidate]) -> Lineup:
        """A few steps from a parent, each the one that the model likes best. Some keep to its kind."""
        random, roll = self._random, self._random.random()
        kinds = _best_of_each(elites, lambda each: each.niche.kind)
        parent = random.choice(elites[:3] if roll < 0.5 else kinds[:8] if roll < 0.85 else elites)
        lineup, weights = parent.lineup, self.model.plausible_weights(random)
        if roll > 0.95:
            lineup = self._mutator.new(random.choice([*self._using, None]))

        def appeal(option: Lineup) -> tuple[bool, bool, float]:
            keeps = not 0.5 <= roll < 0.85 or niche_of(self._space, option).kind == parent.niche.kind
            return self._suits(option), keeps, self.model.guess(self.model.features(option), weights)

        for step in range(random.choice((1, 2, 3))):
            options = [self._mutator.changed(lineup, random.choice(elites).lineup) for _ in range(_TRIES)]
            lineup = max([*options, *[lineup] * bool(step)], key=appeal)
        return lineup

    def _gather(self, count: int, make: Callable[[], Lineup]) -> list[Candidate]:
        found: list[Candidate] = []
        failures = 0
        while len(found) < count and failures < _MOST_FAILURES:
            if candidate := self._admit(make()):
                found.append(candidate)
            else:
                failures += 1
        return found

    def _suits(self, lineup: Lineup) -> bool:
        wanted = all(copies(lineup, piece) for piece in self._using)
        return wanted and len(lineup) in self._sizes and self._space.is_legal(lineup)

    def _admit(self, lineup: Lineup) -> Candidate | None:
        if lineup in self.tried or not self._suits(lineup):
            return None
        turn = self._random.randrange(len(self._field.squads) * len(self._field.arenas))
        self.tried[lineup] = Candidate(
            lineup, niche_of(self._space, lineup), self.model.features(lineup), turn
        )
        return self.tried[lineup]

    def _play(self, shares: Iterable[tuple[Candidate, int]], *, winners: bool = True) -> None:
        """So many more pairs for each, while any are left. One in four is against an earlier winner."""
        planned = list(islice(self._matches(shares, winners), self._left))
        self._left -= len(planned)
        for (candidate, winner, _), result in zip(
            planned, self._player.play([each[2] for each in planned]), strict=True
        ):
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

    def _matches(
        self, shares: Iterable[tuple[Candidate, int]], winners: bool
    ) -> Iterator[tuple[Candidate, Candidate | None, Match]]:
        field, squad = self._field, self._space.squad
        for candidate, pairs in shares:
            faced = [each for each in self._winners[-_WINNERS_FACED:] if winners and each is not candidate]
            for number in range(candidate.pairs, candidate.pairs + pairs):
                rival, place = meeting(candidate.turn, len(field.squads), len(field.arenas))
                winner = self._random.choice(faced) if faced and number % 4 == 3 else None
                candidate.turn += winner is None
                other = squad(winner.lineup) if winner else field.squads[rival]
                yield candidate, winner, Match(squad(candidate.lineup), other, field.arenas[place])

    def _refit(self) -> None:
        played = [each for each in self.tried.values() if each.pairs]
        fitted = list(dict.fromkeys([*played[-_FITTED:], *self._elites()]))
        self.model.fit(
            [each.features for each in fitted],
            [each.merit / each.pairs for each in fitted],
            [each.pairs for each in fitted],
        )
        self._judge(played)

    def _judge(self, candidates: Iterable[Candidate]) -> None:
        prior = (PAIR_NOISE / SQUAD_NOISE) ** 2  # the guess is worth so many pairs
        for each in candidates:
            each.strength = (self.model.guess(each.features) * prior + each.merit) / (prior + each.pairs)

    def _ranked(self) -> list[Candidate]:
        return sorted(
            (each for each in self.tried.values() if each.pairs), key=lambda each: -each.sure_strength
        )

    def _elites(self) -> list[Candidate]:
        return _best_of_each(self._ranked(), lambda each: each.niche)

    def _end_round(self) -> None:
        winner = self._ranked()[0]
        self._winners = [*(each for each in self._winners if each is not winner), winner]
        score = winner.field_score / winner.field_pairs if winner.field_pairs else None
        self.rounds.append(Round(self._player.games, str(winner.niche.kind), score))

    def _finalists(self, count: int) -> list[Candidate]:
        """One of each kind: the best of each size, the best against the winners, and then the strongest."""
        ranked = self._ranked()
        sizes = _best_of_each(ranked, lambda each: each.niche.kind.mechs)[: (count + 1) // 2]
        taken: set[Kind] = {each.niche.kind for each in sizes}

        def against_winners(each: Candidate) -> float:
            """As if it had also lost two pairs, so that one lucky pair is not enough."""
            return each.winners_score / (each.pairs - each.field_pairs + 2)

        others = [each for each in ranked if each.niche.kind not in taken]
        counters = [each for each in sorted(others, key=against_winners)[-1:] if against_winners(each) > 0.4]
        chosen = _best_of_each([*sizes, *counters, *ranked], lambda each: each.niche.kind)[:count]
        return sorted(chosen, key=lambda each: -each.sure_strength)


def _merit(result: PairResult) -> float:
    return (1 - _LEAD_WEIGHT) * result.score + _LEAD_WEIGHT * (0.5 + result.lead / 400)


def _best_of_each(ranked: Iterable[Candidate], group: Callable[[Candidate], object]) -> list[Candidate]:
    best: dict[object, Candidate] = {}
    for each in ranked:
        best.setdefault(group(each), each)
    return list(best.values())
