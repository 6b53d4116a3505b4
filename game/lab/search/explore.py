"""MAP-Elites (Mouret and Clune, 2015): keep the best squad of each niche, and breed from those.

A battle says little, so each generation's battles are dealt out by successive halving.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import cycle, islice
from math import sqrt
from random import Random

from dicemech.game.errors import InputError

from ..batch import derive_seed
from .findings import Round
from .kinds import niche_of
from .mutation import Mutator
from .pairs import PairPlayer
from .population import CAUTION, Candidate, Population, best_of_each
from .space import Lineup, PieceKey, Space, pieces_of
from .spec import NO_SQUAD, SearchSpec

_OPENING, _CLOSING = 0.1, 0.16  # the shares of the battles for squads made at random, and for the last trials
_STARTS = 0.03  # the further share for the starting squads, so that bad luck does not lose a good one
_ROUNDS = 5
_USUAL_PAIRS = 4500  # at which a generation has the sizes below
_NEWCOMERS = 24
_HALVING = ((1, 2), (1 / 2, 2), (1 / 4, 4), (1 / 8, 6))  # the share that goes on, and its further pairs
_LAST_CAUTION = 2.0  # of thousands, some that have hardly played will always look better than those that have
_TRIES = 8  # changes that the model chooses among, at each step
_MOST_FAILURES = 300
_FAILURES_FOR_A_PIECE = 8


class Explorer:
    def __init__(self, spec: SearchSpec, player: PairPlayer) -> None:
        self.rounds: list[Round] = []
        self._random = Random(derive_seed("search", spec.field.seed))
        self.population = Population(spec.space, spec.field, player, self._random)
        self._spec, self._player, self._starts = spec, player, spec.starts
        self._mutator = Mutator(spec.space, self._random, spec.sizes)

    def reprice(self, space: Space) -> None:
        """The next `explore` begins by cutting down the best squads that these prices rule out."""
        elites = self.population.elites()
        self.population.reprice(space)
        self._mutator = Mutator(space, self._random, self._spec.sizes)
        self._starts = [each.lineup for each in elites if not each.affordable][:_NEWCOMERS]

    def explore(self, pairs: int, keep: int) -> None:
        """It ends by trying the best of `keep` kinds hardest. Raises InputError if no squad can be built."""
        population, closing = self.population, int(pairs * _CLOSING)
        population.pairs_left, scale = pairs, min(max(sqrt(pairs / _USUAL_PAIRS), 0.4), 8)
        self._open(max(int(pairs * _OPENING / 2), min(pairs // 2, 12), 1), int(pairs * _STARTS))
        breeding = population.pairs_left - closing
        for number in range(1, _ROUNDS + 1):
            end = closing + breeding * (_ROUNDS - number) // _ROUNDS
            while population.pairs_left > end and self._generation(scale, population.pairs_left - end):
                pass
            winner = population.choose_winner()
            score = winner.field_score / winner.field_pairs if winner.field_pairs else None
            self.rounds.append(Round(self._player.games, str(winner.niche.kind), score))
        for stage, (size, caution) in enumerate(((4 * keep, CAUTION), (2 * keep, 1.2), (keep + 3, 1.6))):
            best = dict.fromkeys(
                [*self.finalists(max(keep, size // 2), caution), *population.ranked(caution)]
            )
            shortlist = list(best)[:size]
            population.play(shortlist, population.pairs_left // (3 - stage) // len(shortlist), winners=False)
            population.refit()

    def cover(self, pairs: int, pieces: Sequence[PieceKey]) -> None:
        """Improve the best squad that has each piece, and most often the weakest of those."""
        population = self.population
        population.pairs_left, depth = pairs, max(1, round(sqrt(pairs / _USUAL_PAIRS)))
        size = max(2, min(2 * _NEWCOMERS, pairs // 20))
        while population.pairs_left:
            holders, elites = self.holders(pieces), population.elites()
            weakest = sorted(
                pieces, key=lambda each: holders[each].at_least(CAUTION) if each in holders else -9
            )
            runners: list[Candidate] = []
            for piece in islice(cycle(weakest[: max(size // 2, len(weakest) * 2 // 3)]), size):
                make = partial(self._offspring_with, piece, holders.get(piece), elites)
                runners += self._gather(1, make, _FAILURES_FOR_A_PIECE)
            if not runners:
                return
            population.play(runners, 3 * depth, winners=False)
            population.refit()
            # Those that have just taken a piece's place, and have the fewest battles to show for it.
            for share in (2, 4):
                unsure = sorted(dict.fromkeys(self.holders(pieces).values()), key=lambda each: each.pairs)
                population.play(unsure[: size // share], 2 * share * depth, winners=False)

    def holders(self, pieces: Iterable[PieceKey]) -> dict[PieceKey, Candidate]:
        """The best squad that has each piece, if any has it."""
        best: dict[PieceKey, Candidate] = {}
        for candidate in reversed(self.population.ranked()):
            best |= dict.fromkeys(pieces_of(candidate.lineup), candidate)
        return {piece: best[piece] for piece in pieces if piece in best}

    def finalists(self, count: int, caution: float = _LAST_CAUTION) -> list[Candidate]:
        """One of each kind: the best of each size, the best against the winners, and then the strongest."""
        ranked = self.population.ranked(caution)
        sizes = _best_of_each_size(ranked)[: (count + 1) // 2]
        taken = {each.niche.kind for each in sizes}

        def against_winners(each: Candidate) -> float:
            """As if it had also lost two pairs, so that one lucky pair is not enough."""
            return each.winners_score / (each.pairs - each.field_pairs + 2)

        others = [each for each in ranked if each.niche.kind not in taken]
        counters = [each for each in sorted(others, key=against_winners)[-1:] if against_winners(each) > 0.4]
        chosen = best_of_each([*sizes, *counters, *ranked], lambda each: each.niche.kind)[:count]
        return sorted(chosen, key=lambda each: -each.at_least(caution))

    def _open(self, count: int, for_starts: int) -> None:
        """With a squad built around each piece, if there are battles enough, and the user's own first."""
        population, spec, mutator = self.population, self._spec, self._mutator
        parts = [PieceKey("parts", key) for key in spec.space.offered["parts"]]
        themes = cycle(spec.using or [*spec.own_pieces * 2, *self._random.sample(parts, len(parts))])

        def cut_down(start: Lineup) -> Lineup:
            options = [mutator.including(start, spec.using) for _ in range(_TRIES)]
            return max(options, key=lambda each: (self._suits(each), population.guess(each)))

        given = filter(None, (self._admit(cut_down(start)) for start in [*self._starts] * 2))
        opening = list(islice(given, max(count * (3 if population.tried else 2) // 4, 1)))
        population.play(opening, for_starts // max(len(opening), 1))
        opening += self._gather(
            count - len(opening), lambda: mutator.including(mutator.new(next(themes)), spec.using)
        )
        population.play(opening, 2)
        if not population.ranked():
            raise InputError(NO_SQUAD)
        population.refit()

    def _generation(self, scale: float, most: int) -> bool:
        """False if nothing new can be built."""
        population = self.population
        elites, depth = population.elites(), max(1, round(sqrt(scale)))
        cost = sum(share * pairs for share, pairs in _HALVING) * depth
        size = max(2, min(round(_NEWCOMERS * scale / depth), int(most / cost)))
        runners = self._gather(size, lambda: self._offspring(elites))
        if not runners:
            return False
        # The best so far play on, or one that was lucky would keep its place for good.
        population.play(_leaders(elites, size // 6), 3 * depth)
        for share, pairs in _HALVING:
            runners = _leaders(runners, int(size * share))
            population.play(runners, pairs * depth)
        population.refit()
        return True

    def _offspring(self, elites: Sequence[Candidate]) -> Lineup:
        """Its parent is one of the very best, or the best of a kind that it keeps to, or any elite."""
        random, roll, space = self._random, self._random.random(), self.population.space
        if roll < 0.45:
            return self._improved(random.choice(elites[:3]).lineup, elites)
        if roll < 0.8:
            kinds = best_of_each(elites, lambda each: each.niche.kind)
            parent = random.choice([*kinds[:8], *_best_of_each_size(kinds)])
            kind = parent.niche.kind
            return self._improved(parent.lineup, elites, lambda each: niche_of(space, each).kind == kind)
        if roll < 0.9:
            return self._improved(random.choice(elites).lineup, elites)
        piece = random.choice(self._spec.using or [*space.pieces, *self._spec.own_pieces * 10])
        return self._offspring_with(piece, None, elites)

    def _offspring_with(
        self, piece: PieceKey, holder: Candidate | None, elites: Sequence[Candidate]
    ) -> Lineup:
        random, roll = self._random, self._random.random()
        if holder and roll < 0.5:
            start = holder.lineup
        elif roll < 0.85:
            start = self._mutator.including(random.choice(elites[:8]).lineup, [piece])
        else:
            start = self._mutator.new(piece)
        return self._improved(start, elites, lambda each: piece in pieces_of(each))

    def _improved(
        self, lineup: Lineup, elites: Sequence[Candidate], wanted: Callable[[Lineup], bool] = bool
    ) -> Lineup:
        """By a few steps, each the one that the model likes best."""
        random, weights = self._random, self.population.model.plausible_weights(self._random)

        def appeal(option: Lineup) -> tuple[bool, float]:
            return wanted(option), self.population.guess(option, weights)

        for _ in range(random.choice((1, 2, 3))):
            options = [self._mutator.changed(lineup, random.choice(elites).lineup) for _ in range(_TRIES)]
            ranked = sorted([*options, lineup], key=appeal, reverse=True)
            lineup = next(filter(self._is_new, ranked), ranked[0])
        return lineup

    def _gather(
        self, count: int, make: Callable[[], Lineup], failures: int = _MOST_FAILURES
    ) -> list[Candidate]:
        found: list[Candidate] = []
        while len(found) < count and failures:
            if candidate := self._admit(make()):
                found.append(candidate)
            else:
                failures -= 1
        return found

    def _suits(self, lineup: Lineup) -> bool:
        return self._spec.asks_for(lineup) and self.population.space.is_legal(lineup)

    def _is_new(self, lineup: Lineup) -> bool:
        return lineup not in self.population.tried and self._suits(lineup)

    def _admit(self, lineup: Lineup) -> Candidate | None:
        return self.population.add(lineup) if self._is_new(lineup) else None


def _best_of_each_size(ranked: Iterable[Candidate]) -> list[Candidate]:
    return best_of_each(ranked, lambda each: each.niche.kind.mechs)


def _leaders(candidates: Iterable[Candidate], count: int) -> list[Candidate]:
    """The strongest. Up to half of the places go to the best of each size, or one behind would stay there."""
    ranked = sorted(candidates, key=lambda each: -each.strength)
    return list(dict.fromkeys([*_best_of_each_size(ranked)[: count // 2], *ranked]))[:count]
