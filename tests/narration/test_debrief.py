import statistics

import pytest

from dicemech.game.battle.actions import Attack, Hold, Move, Push
from dicemech.game.battle.state import State
from dicemech.game.narration.debrief import debrief
from tests.battle.support import Scene, d4, d6, d8
from tests.content.battles import drawn_setup, played


def test_luck_sets_each_sides_own_dice_against_their_averages():
    scene = Scene("A . X", initiative=[d8(8), d8(1)])
    scene.activate(scene.A)
    scene.do(Attack("left_arm", scene.X.id, "mobility"), d8(2))
    scene.do(Push(), d6(6))
    scene.do(Hold(), d6(5), d6(4), d8(8), d6(2))
    ours, theirs = debrief(scene.battle.record()).sides
    assert (ours.luck.dice, ours.luck.rolled, ours.luck.expected) == (5, 25, 4.5 * 2 + 3.5 * 3)
    assert (theirs.luck.dice, theirs.luck.rolled, theirs.luck.expected) == (3, 11, 4.5 * 2 + 3.5)
    assert (ours.attacks, ours.hits, ours.pushes, theirs.attacks) == (1, 1, 1, 0)
    assert ours.dice_left == [12, 12, 12, 11, 11]


def test_a_hazards_damage_is_nobodys_luck():
    scene = Scene("A ! . X")
    scene.do(Move(1), d8(2), *[d6(1), d8(8)] * 3)
    assert [side.luck.dice for side in debrief(scene.battle.record()).sides] == [5, 1]


def test_the_turning_point_is_the_whole_attack_that_cost_the_most():
    scene = Scene("A X", pilots=False)
    scene.strike(Attack("left_arm", scene.X.id, "mobility"), d6(4), d8(1), d8(1), d8(2))
    start = len(scene.battle.steps)
    rolls = (d8(5), d6(1), d8(1), d8(1), d8(1), d8(1), d6(1), d4(1))
    events = scene.strike(Attack("right_arm", scene.X.id, "left_arm"), *rolls)
    scene.concede(1)
    turning = debrief(scene.battle.record()).turning_point
    assert (turning.step, turning.round, turning.events) == (start, 1, events)


def test_a_battle_with_no_harm_has_no_turning_point():
    scene = Scene("A X")
    scene.concede(1)
    assert debrief(scene.battle.record()).turning_point is None


@pytest.mark.parametrize("seed", range(4))
def test_dice_left_match_the_engine_after_every_step(seed):
    record = played(
        drawn_setup(damage={"Y": {"core": "d4/d8", "mobility": ""}} if seed % 2 else {}), seed
    ).record
    counted = [
        tuple(
            sum(len(part.chain) for mech in side for part in mech.parts.values())
            for side in State(record.setup, snapshot).allies
        )
        for snapshot in record.snapshots()
    ]
    assert list(zip(*(side.dice_left for side in debrief(record).sides), strict=True)) == counted


def test_fair_dice_are_called_fair():
    luck = [side.luck for seed in range(50) for side in debrief(played(seed=seed).record).sides]
    deviations = [each.deviations for each in luck]
    assert abs(statistics.mean(deviations)) < 0.25
    assert 0.8 < statistics.stdev(deviations) < 1.2
    assert 0.38 < statistics.mean(each.verdict == "Fair dice" for each in luck) < 0.62
