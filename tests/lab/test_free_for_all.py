"""The statistics of battles that are not paired, on made-up results whose truth is known."""

from collections import Counter
from random import Random

import pytest

from dicemech.game.lab.batch import Entrant
from dicemech.game.lab.free_for_all import shares, verdicts
from dicemech.game.lab.play import Result
from dicemech.game.lab.tally import Tally
from tests.lab.samples import batch

FOUR = batch(others=(Entrant(batch().a, "random"), Entrant(batch().a, "tactician")))


def tally_of(random, games, chances):
    """`chances` are each spawn's, and the sides are equal."""
    counts = Counter()
    for index, spawn in enumerate(random.choices(range(4), chances, k=games)):
        counts.update([("spawn won", spawn + 1), ("winner", FOUR.orders[index % 24][spawn])])
    return Tally(games=games, counts=dict(counts))


def test_every_four_battles_put_each_side_on_each_spawn():
    for start in range(0, 24, 4):
        assert all(len(set(spawn)) == 4 for spawn in zip(*FOUR.orders[start : start + 4], strict=True))


def test_shares_cover_the_truth():
    random, truth = Random(1), (0.5, 0.3, 0.15, 0.05)
    held = []
    for _ in range(500):
        wins = Counter(random.choices(range(4), truth, k=48))
        found = shares([wins[spawn] for spawn in range(4)], errors=0)
        held += [each.low <= true <= each.high for each, true in zip(found, truth, strict=True)]
    assert 0.93 < sum(held) / len(held) < 0.98


def test_an_error_may_have_been_anyones_win():
    (first, *_), (doubted, *_) = shares([30, 30, 30], errors=0), shares([30, 30, 30], errors=30)
    assert doubted.value == first.value
    assert doubted.low < first.low < first.high < doubted.high


def test_shares_on_the_margin_are_seldom_called_either_way():
    random = Random(2)
    tallies = (tally_of(random, 480, (0.3, 0.3, 0.2, 0.2)) for _ in range(200))
    found = Counter(verdicts(FOUR, tally, 0.05).spawns.finding for tally in tallies)
    assert found["undecided"] >= 190


@pytest.mark.parametrize(
    ("chances", "finding", "says"),
    [((1, 1, 1, 1), "balanced", "are within 5 points"), ((4, 2, 2, 2), "uneven", "spawn 1 wins more")],
)
def test_a_spawns_edge_is_not_taken_for_a_sides(chances, finding, says):
    found = verdicts(FOUR, tally_of(Random(3), 2400, chances), 0.05)
    assert (found.spawns.finding, found.sides.finding) == (finding, "balanced")
    assert says in found.spawns.text


def test_with_fixed_spawns_each_battle_is_a_sample_and_a_is_the_first_spawn():
    tally = Tally()
    for index in range(0, 20, 2):
        pair = [Result(index + half, winner="a", ending="escort") for half in (0, 1)]
        tally.add(batch(fixed_spawns=True), pair, 1)
    assert tally.score("spawn") == tally.score()
    assert tally.score().low == pytest.approx(0.839, abs=0.001)  # Wilson's, for 20 of 20
    assert tally.ended_by("escort").low == pytest.approx(0.839, abs=0.001)
    assert tally.count("spawn won", 1) == 20
    assert tally.effect("spawn") is None
