"""What lets the planner tell ideas apart in a few rehearsals."""

import pytest

from dicemech.game.battle.statuses import Activated, Moved
from dicemech.game.bots.rehearsal import _Luck
from dicemech.game.bots.tactician import Tactician
from dicemech.rules import SeededRoller
from tests.battle.support import Scene, mech, shield


def test_a_mech_has_the_same_luck_whatever_was_rolled_before():
    def faces(rolled_before, round_number, mech_id):
        luck = _Luck(7)
        for _ in range(rolled_before):
            luck.roll(8)
        luck.deal(round_number, mech_id)
        return tuple(luck.roll(12) for _ in range(8))

    assert faces(0, 2, 1) == faces(5, 2, 1)
    assert len({faces(0, 2, 1), faces(0, 1, 2), faces(0, 2, 2), faces(0, 3, 1)}) == 4


def test_an_attack_promises_the_same_whatever_it_rolls_and_whether_its_target_has_gone():
    """A rehearsal plays out the target's spoiled turn, so the promise must not count that too."""

    def promised(seed, target_has_gone):
        scene = Scene("A . . X", A=mech(right_arm=shield()), pilots=False)
        scene.give(scene.A, Moved())
        scene.give(scene.X, *[Activated()] * target_has_gone)
        fork, bot = scene.battle.fork(SeededRoller(seed)), Tactician()
        while fork.state.active:
            fork.apply(bot.choose(fork.view))
        return bot.tactics_for(fork.state).promised

    promises = [promised(seed, gone) for seed in range(4) for gone in (False, True)]
    assert promises[0] > 0
    assert promises == pytest.approx([promises[0]] * 8)
