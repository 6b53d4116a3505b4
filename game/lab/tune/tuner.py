"""Searching and repricing in turn.

Prices change no battle, so a squad's score holds under any of them. Each strong squad becomes a limit that
it must cost more than the budget. The prices are worked out afresh from all the limits so far, so a change
that turns out to be needless is undone.
"""

from collections.abc import Sequence
from math import ceil
from random import Random

from dicemech.game.worker.process import WorkerProcess

from ..batch import derive_seed
from ..search.explore import Explorer
from ..search.mutation import Mutator
from ..search.pairs import PairPlayer
from ..search.space import Lineup, PieceKey, Space, pieces_of
from ..search.spec import SearchSpec
from .findings import TuneRound
from .limits import Limit, kept_in_budget, kept_in_order, priced_out
from .prices import Price, prices_of, repriced
from .solver import Solution, Solver
from .trials import Trials, log_odds

_PAIRS_A_ROUND, _MOST_ROUNDS = 400, 8
_WORTH = 0.04  # the share of all the battles that measure a point
_EXPLORING, _SCORING = 0.56, 0.28  # the shares of a round's, with the rest for taking pieces out
_MOST_SUSPECTS, _FOR_SUSPECTS = 8, 0.35  # and their share of the exploring
_MOST_SCORED = 12
_MOST_SURCHARGE = 0.4  # of the budget: the next search says whether more is needed
_PASSES, _REMOVALS = 3, 3  # in a round, and in each pass
_TRIES = 10
_OWN, _DISPENSABLE = (
    0.25,
    4,
)  # the reluctance to raise the user's own piece, and one that a squad did well without


class Tuner:
    def __init__(
        self,
        spec: SearchSpec,
        player: PairPlayer,
        only: Sequence[PieceKey],
        target: float,
        process: WorkerProcess,
    ) -> None:
        space = spec.space
        self.space = space  # at the latest prices
        self.solution = Solution({}, {})
        self.rounds: list[TuneRound] = []
        self.trials = Trials(space, spec.field, player)
        self.removals: dict[PieceKey, dict[Lineup, Lineup]] = {}  # squads, and the same without the piece
        self.point_worth = 0.0
        self.explorer = Explorer(spec, player)
        self._spec, self._player, self._target = spec, player, target
        self._random = Random(derive_seed("tune", spec.field.seed))
        self._free = [price for price in prices_of(space) if not only or price.piece in only]
        # The rivals were built before the user's own pieces were, so it is for the user to refit them.
        exempt = [price for price in self._free if only or price.piece in spec.own_pieces]
        self._solver = Solver(space, self._free, exempt, process)
        lineups = zip(spec.field.squad_names, map(space.lineup, spec.field.squads), strict=True)
        self.rivals = {name: lineup for name, lineup in lineups if lineup}
        self.order = list(kept_in_order(space))
        # Each round looks hard at these, or it could lose sight of one that is still a little too cheap.
        suspects = only or spec.own_pieces
        self._suspects = suspects if len(suspects) <= _MOST_SUSPECTS else ()
        self._found_under: dict[Lineup, Space] = {}
        self._origin: dict[Lineup, Lineup] = {}  # of those that were made by taking a piece out

    def run(self, pairs: int) -> None:
        """The last round only searches. None is skipped, as a strong squad may take several to find."""
        end = self._player.games // 2 + pairs
        count = min(max(pairs // _PAIRS_A_ROUND, 2), _MOST_ROUNDS)
        shares = [2, *[1] * (count - 2), 2.5]  # the first and the last give `before` and `after`
        for number, share in enumerate(shares):
            last, worth = number == count - 1, 0 if number else max(int(pairs * _WORTH), 1)
            own = (end - self._player.games // 2 - worth) * share / sum(shares[number:])
            own /= _EXPLORING + _SCORING if last else 1
            self._search(int(own * _EXPLORING), int(own * _SCORING))
            best, changes = self.best(self.space), len(self.solution.prices)
            self.rounds.append(TuneRound(self._player.games, changes, self.trials.scores[best]))
            if last:
                return
            if worth:
                squads = [*self.rivals.values()] or [best]
                self.point_worth = self.trials.point_worth(
                    squads, worth, self._random, self.explorer.population.guess
                )
            self._reprice(int(own * (1 - _EXPLORING - _SCORING)))

    def best(self, space: Space) -> Lineup:
        """Of the squads that these prices allow."""
        allowed = [each for each in self.trials.scores if space.total(each) <= space.ruleset.budget]
        return max(allowed, key=lambda each: self.trials.likely_score(each) + self.trials.scores[each].low)

    @property
    def bar(self) -> float:
        """The target, or the score of a squad that no free price touches: the rest need be no weaker."""
        fixed = (
            each for each in self.trials.scores if not self._solver.slopes(priced_out(each, 0, None)).any()
        )
        likely = (
            self.trials.likely_score(each) for each in fixed if self.trials.scores[each].low > self._target
        )
        return max([self._target, *likely])

    def _search(self, exploring: int, scoring: int) -> None:
        count = min(max(scoring // 16, 2), _MOST_SCORED)
        explorer, covering = self.explorer, int(exploring * _FOR_SUSPECTS) if self._suspects else 0
        explorer.explore(exploring - covering, (count + 1) // 2)
        explorer.cover(covering, self._suspects)
        holders = list(explorer.holders(self._suspects).values())[: count // 2]
        found = [*holders, *explorer.finalists((count + 1) // 2), *explorer.population.elites()]
        chosen = list(dict.fromkeys(each.lineup for each in found))[:count]
        self.trials.play(chosen, first := max(scoring // 2 // len(chosen), 1))
        for each in chosen:
            self._found_under.setdefault(each, self.space)
        leaders = sorted(chosen, key=lambda each: -self.trials.likely_score(each))[: ceil(len(chosen) / 3)]
        self.trials.play(leaders, (scoring - first * len(chosen)) // len(leaders))

    def _reprice(self, pairs: int) -> None:
        """A piece goes up only once a squad has been tried without it, since any could be a passenger."""
        each = min(max(pairs // (_PASSES * _REMOVALS), 8), pairs)
        left = pairs // each if each else 0
        for _ in range(_PASSES):
            tests = self._untested(self._solve(final=False))[: min(_REMOVALS, left)]
            if not tests:
                break
            left -= len(tests)
            made = (self._without(lineup, piece) for lineup, piece in tests)
            self.trials.play(list(dict.fromkeys(filter(None, made))), each)
        before, self.solution = self.solution.prices, self._solve(final=True)
        if self.solution.prices != before:
            self.space = repriced(self._spec.space, self.solution.prices)
        self.explorer.reprice(self.space)

    def _solve(self, *, final: bool) -> Solution:
        """One that is not final is rough, and may raise pieces that are untested."""
        bar = self.bar
        strong = [self._limit(each, bar) for each in self.trials.scores if self.trials.is_above(each, bar)]
        rivals = [kept_in_budget(self._spec.space, *each) for each in self.rivals.items()]
        allowed = (each for each in self._free if not (final and each.piece) or each.piece in self.removals)
        reluctance = {each: self._reluctance(each) for each in allowed}
        return self._solver.solve([*self.order, *rivals, *strong], reluctance, rough=not final)

    def _limit(self, lineup: Lineup, bar: float) -> Limit:
        """It must cost as many points too much as it would have to shed to come down to the bar."""
        budget = self.space.ruleset.budget
        points = (log_odds(self.trials.likely_score(lineup, bar)) - log_odds(bar)) / self.point_worth
        surcharge = max(round(min(points, budget * _MOST_SURCHARGE)), 1)
        return priced_out(lineup, budget + surcharge, self._origin.get(lineup, lineup))

    def _reluctance(self, price: Price) -> float:
        reluctance = _OWN if price.piece in self._spec.own_pieces else 1
        if price.piece and (tests := self.removals.get(price.piece)):
            scores = self.trials.scores
            if not any(
                scores[without].high < self.trials.likely_score(whole) for whole, without in tests.items()
            ):
                reluctance *= _DISPENSABLE
        return reluctance

    def _untested(self, solution: Solution) -> list[tuple[Lineup, PieceKey]]:
        """Each piece that would go up, and a squad that it is for. The least tested and dearest lead."""
        now, tests = prices_of(self._spec.space), {}
        for price, limits in solution.needed_by.items():
            piece, rise = price.piece, solution.prices[price] - now[price]
            done = self.removals.get(piece, {}) if piece else {}
            squads = [each.lineup for each in limits if each.cause == "strong" and each.lineup not in done]
            if piece and rise > 0 and squads:
                lineup = max(squads, key=lambda each: self.trials.scores[each].low)
                tests[lineup, piece] = len(done), -rise * pieces_of(lineup)[piece]
        return sorted(tests, key=tests.__getitem__)

    def _without(self, lineup: Lineup, piece: PieceKey) -> Lineup | None:
        """The points that it frees are spent on something else. None if nothing can take its place."""
        priced = self._found_under[lineup]
        space = Space(priced.ruleset, priced.catalogue, withheld=piece)
        mutator = Mutator(space, self._random, self._spec.sizes)
        options = (mutator.without(lineup, piece) for _ in range(_TRIES))
        legal = [each for each in options if piece not in pieces_of(each) and space.is_legal(each)]
        tests = self.removals.setdefault(piece, {})
        if not legal:
            return None
        tests[lineup] = without = max(legal, key=self.explorer.population.guess)
        self._found_under.setdefault(without, priced)
        self._origin.setdefault(without, self._origin.get(lineup, lineup))
        return without
