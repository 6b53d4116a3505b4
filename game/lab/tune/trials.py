"""Squads' scores against the field, from battles that played no part in finding them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import log
from random import Random

from ..field import Field
from ..search.mutation import Mutator
from ..search.pairs import Match, PairPlayer, meeting
from ..search.space import Lineup, Space
from ..stats import Estimate, lower_bound, mean

_CUT = 0.2  # of a squad's points, to see what a point is worth
_CUTS_TRIED = 16
_LEAST_WORTH = 3  # the log odds that a whole budget is taken to be worth, however the battles go


class Trials:
    def __init__(self, space: Space, field: Field, player: PairPlayer) -> None:
        self._space, self._field, self._player = space, field, player
        self._samples: defaultdict[Lineup, Counter[float]] = defaultdict(Counter)
        self.scores: dict[Lineup, Estimate] = {}

    def pairs(self, lineup: Lineup) -> int:
        return self._samples[lineup].total()

    def play(self, lineups: Sequence[Lineup], pairs: int) -> None:
        """So many more for each."""
        planned = [(each, self.pairs(each) + turn) for each in lineups for turn in range(pairs)]
        field, matches = self._field, []
        for lineup, turn in planned:
            rival, place = meeting(turn, len(field.squads), len(field.arenas))
            matches.append(Match(self._space.squad(lineup), field.squads[rival], field.arenas[place]))
        for (lineup, _), result in zip(planned, self._player.play(matches), strict=True):
            self._samples[lineup][result.score] += 1
        for lineup in lineups if pairs else ():
            won = self._samples[lineup]
            lost = {1 - score: count for score, count in won.items()}
            self.scores[lineup] = Estimate(mean(won), lower_bound(won), 1 - lower_bound(lost))

    def likely_score(self, lineup: Lineup, prior: float = 0.5) -> float:
        """With one more pair at the prior, so that it is never certain."""
        pairs = self.pairs(lineup)
        return (mean(self._samples[lineup]) * pairs + prior) / (pairs + 1)

    def is_above(self, lineup: Lineup, bar: float) -> bool:
        """By about one standard error. To wait until it is sure would leave most strong squads legal."""
        return self.likely_score(lineup, bar) + self.scores[lineup].low > 2 * bar

    def point_worth(
        self, lineups: Sequence[Lineup], pairs: int, random: Random, guess: Callable[[Lineup], float]
    ) -> float:
        """In log odds, from squads that play cut-down copies of themselves.

        A player sheds what will be missed least, so each cut is the one that `guess` likes best of several.
        """
        space, arenas = self._space, self._field.arenas
        matches, points = [], 0
        for turn in range(pairs):
            number, place = meeting(turn, len(lineups), len(arenas))
            whole = lineups[number]
            mutator = Mutator(space, random, range(len(whole), len(whole) + 1))
            budget = round(space.total(whole) * (1 - _CUT))
            cut = max((mutator.fitted(whole, budget) for _ in range(_CUTS_TRIED)), key=guess)
            points += space.total(whole) - space.total(cut)
            matches.append(Match(space.squad(whole), space.squad(cut), arenas[place]))
        score = (sum(each.score for each in self._player.play(matches)) + 0.5) / (pairs + 1)
        return max(log_odds(score) * pairs / max(points, 1), _LEAST_WORTH / max(space.ruleset.budget, 1))


def log_odds(score: float) -> float:
    return log(score / (1 - score))
