from collections import Counter
from functools import cache
from math import comb, log
from random import Random

import pytest
from scipy.stats import binomtest

from dicemech.game.lab.league import rating
from dicemech.game.lab.prices import exchange_rate, worth_in_points
from dicemech.game.lab.runner import is_decided
from dicemech.game.lab.stats import Estimate, Ratio, anytime_lower_bound, lower_bound
from dicemech.game.lab.tally import Tally
from dicemech.game.lab.verdict import finding, judge
from tests.lab.samples import batch, simulate, tally_of


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.mark.parametrize(("wins", "size"), [(1, 1), (3, 10), (10, 10), (493, 1000)])
def test_with_only_wins_and_losses_the_bound_is_wilsons(wins, size):
    wilson = binomtest(wins, size).proportion_ci(method="wilson")
    assert lower_bound({1.0: wins, 0.0: size - wins}) == pytest.approx(wilson.low, abs=1e-6)


@pytest.mark.parametrize("tie", ["independent", "same", "opposite"])
@pytest.mark.parametrize(("pairs", "truth"), [(5, 0.55), (50, 0.52), (50, 0.95), (200, 0.6)])
def test_intervals_cover_the_true_score(pairs, truth, tie):
    random = Random(1)
    score = cache(lambda patterns: Tally(patterns=dict(patterns)).score())
    samples = (frozenset(simulate(random, pairs, truth, tie).patterns.items()) for _ in range(400))
    coverage = sum(covers(score(sample), truth) for sample in samples) / 400
    # A sample with few possible results cannot hit 95% exactly.
    assert 0.915 <= coverage <= (0.98 if pairs == 200 else 1)


@pytest.mark.parametrize("edge", [0.005, 0.02, 0.1])
def test_pairs_that_nearly_always_split_do_not_hide_a_small_edge(edge):
    pairs = 40
    coverage = sum(
        comb(pairs, swept) * edge**swept * (1 - edge) ** (pairs - swept)
        for swept in range(pairs + 1)
        if covers(tally_of(*["aa"] * swept, *["ab"] * (pairs - swept)).score(), 0.5 + edge / 2)
    )
    assert coverage > 0.94


def test_no_variance_still_leaves_doubt():
    assert tally_of(*["aa"] * 10).score() == Estimate(1, pytest.approx(0.7225, abs=1e-4), 1)
    assert tally_of(*["bb"] * 10).score() == Estimate(0, 0, pytest.approx(0.2775, abs=1e-4))
    even = tally_of(*["ab"] * 10).score()
    assert (even.low, even.value, even.high) == pytest.approx((0.3612, 0.5, 0.6388), abs=1e-4)
    assert tally_of(*["dd"] * 10).score() == even


def test_one_battle_decides_nothing():
    score = tally_of("a").score()
    assert score.value == 1
    assert judge(score, tally_of("a"), 0.05).finding == "undecided"


def test_the_interval_allows_for_either_result_of_a_battle_that_raised():
    score = tally_of(*["ax"] * 50).score()
    assert score == Estimate(1, tally_of(*["ab"] * 50).score().low, 1)
    assert judge(score, tally_of(*["ax"] * 50), 0.05).text == "Undecided: too many battles raised an error."
    assert tally_of("xx").score() == Estimate(None, 0, 1)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.51, 0.6, "favours_a"),
        (0.4, 0.49, "favours_b"),
        (0.46, 0.54, "balanced"),
        (0.51, 0.54, "balanced"),
        (0.44, 0.52, "undecided"),
    ],
)
def test_verdicts(low, high, expected):
    assert finding(Estimate((low + high) / 2, low, high), 0.05) == expected


def test_the_anytime_bound_holds_however_often_it_is_looked_at():
    random, fooled, naive = Random(2), 0, 0
    bounds = cache(
        lambda won, size: [b({1.0: won, 0.0: size - won}) for b in (anytime_lower_bound, lower_bound)]
    )
    for _ in range(400):
        won, highest = 0, [0, 0]
        for size in range(5, 151, 5):
            won += sum(random.random() < 0.5 for _ in range(5))
            highest = list(map(max, highest, bounds(won, size)))
        fooled += highest[0] > 0.5
        naive += highest[1] > 0.5
    assert fooled / 400 <= 0.025 < naive / 400


@pytest.mark.parametrize(
    ("truth", "wrong"), [(0.5, {"favours_a", "favours_b"}), (0.6, {"balanced", "favours_b"})]
)
def test_the_sequential_test_keeps_its_error_rates(truth, wrong):
    random, found = Random(3), Counter()
    for _ in range(60):
        tally = simulate(random, 10, truth)
        while not is_decided(batch(), tally, 0.1):
            simulate(random, 10, truth, tally=tally)
        found[finding(tally.score(anytime=True), 0.1)] += 1
    assert sum(found[each] for each in wrong) <= 3


def test_a_share_allows_for_attacks_of_one_battle_being_alike():
    random, covered = Random(4), 0
    for _ in range(400):
        ratio = Ratio()
        for _ in range(60):
            habit, attacks = random.choice([0.05, 0.55]), random.randint(10, 30)
            ratio.add(sum(random.random() < habit for _ in range(attacks)), attacks)
        covered += covers(ratio.share(), 0.3)
    assert 0.92 <= covered / 400 <= 0.98


def test_squad_spawn_and_initiative_are_told_apart():
    """A wins the initiative 80% of the time, which is its only edge. The first spawn has one of its own."""
    random, covered = Random(5), Counter()
    truths = {"a": 0.5, "spawn": 0.55, "initiative": 0.7}
    for _ in range(200):
        patterns = Counter()
        for _ in range(200):
            firsts = [random.random() < 0.8, random.random() < 0.8]
            chances = [
                0.5 + spawn + (0.2 if first else -0.2)
                for spawn, first in zip((0.05, -0.05), firsts, strict=True)
            ]
            patterns[tuple((2 * (random.random() < c), f) for c, f in zip(chances, firsts, strict=True))] += 1
        tally = Tally(patterns=patterns)
        covered.update(holder for holder, truth in truths.items() if covers(tally.effect(holder), truth))
    assert tally.score().low > 0.5
    assert all(0.91 <= covered[holder] / 200 <= 0.99 for holder in truths)


def test_ratings_cover_the_true_strength():
    random, others = Random(6), [-150, -50, 0, 100]
    truth = -sum(others)
    chances = [1 / (1 + 10 ** ((other - truth) / 400)) for other in others]
    ratings = [rating([simulate(random, 60, chance) for chance in chances]) for _ in range(150)]
    assert 0.91 <= sum(covers(each, truth) for each in ratings) / 150 <= 0.99


def test_prices_cover_the_true_worth():
    random, covered = Random(7), 0

    def trial(points):
        return simulate(random, 150, 1 / (1 + 2 ** (-points / 25)))

    for _ in range(150):
        rate = exchange_rate([(trial(20), 20), (trial(30), 30)])
        covered += covers(worth_in_points(trial(3 * 6), 3, rate, base=10), 16)
    assert covers(rate, log(2) / 25)
    assert 0.91 <= covered / 150 <= 0.99


def test_worth_is_unknown_while_dice_have_not_clearly_won():
    even = tally_of(*["aa", "bb"] * 5)
    assert worth_in_points(even, 1, exchange_rate([(even, 20)])) is None


def test_a_tiny_sweep_proves_nothing_about_ratings_or_prices():
    sweep = tally_of("aa", "aa")
    assert sweep.score().low < 0.5
    assert rating([sweep]).low < 0
    assert worth_in_points(sweep, 1, exchange_rate([(sweep, 20)])) is None
