"""The tactician with squads that it was not made for. `tests/benchmarks/trust.py` plays far more of them."""

from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean

import pytest

from dicemech.game.battle.loadout import loadout_for, parts_left_for
from dicemech.game.bots.weights import WEIGHTS
from dicemech.game.bots.worth import Appraiser
from dicemech.game.content.squad_checks import problems
from tests.benchmarks.trust import against_brawler, improved_against
from tests.bots.random_squads import IMPROVEMENTS, KINDS, library, random_squad

# A step that is near a limit gains little, so a few battles cannot tell it from a loss.
PAIRS, PAIRS_IN_DOUBT = 12, 96
# Two standard errors of a score over so many battles.
NOISE = 1 / sqrt(2 * PAIRS_IN_DOUBT)


@pytest.mark.parametrize("kind", KINDS)
def test_random_squads_are_legal_and_spend_their_budget(kind):
    ruleset = library("standard").ruleset
    for seed in range(5):
        squad = random_squad(Random(seed), kind)
        assert not problems(squad, ruleset)
        assert ruleset.squad_cost(squad) > ruleset.budget - ruleset.prices.d12


@pytest.mark.parametrize("improve", IMPROVEMENTS[:-1])
def test_a_plain_improvement_never_lowers_what_a_mech_is_thought_worth(improve):
    appraiser, ruleset = Appraiser(WEIGHTS), library("standard").ruleset
    for seed in range(30):
        squad = random_squad(Random(seed))
        for designs in zip(*(improve(squad, steps).mechs for steps in range(6)), strict=True):
            loadouts = [loadout_for(design, ruleset) for design in designs]
            worths = [appraiser.of(parts_left_for(each, each.chains, ())).worth for each in loadouts]
            assert all(better >= worse for worse, better in pairwise(worths))


@pytest.mark.parametrize("improve", IMPROVEMENTS)
@pytest.mark.parametrize(("less", "more"), [(0, 1), (2, 4)])
def test_a_plain_improvement_never_lowers_the_score_beyond_noise(improve, less, more):
    scores = [improved_against(improve, more, less, seed) for seed in range(PAIRS)]
    if fmean(scores) <= 0.5:
        scores += [improved_against(improve, more, less, seed) for seed in range(PAIRS, PAIRS_IN_DOUBT)]
    assert fmean(scores) > 0.5 - NOISE


def test_it_beats_the_brawler_with_squads_of_every_kind():
    assert fmean(against_brawler(kind, seed) for kind in KINDS for seed in range(3)) >= 0.7
