"""Undo, rewind, resume and verify."""

from random import Random

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Attack, End, Guard, Hold, Move, Push, Spot, Stunt
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.record import MECHANICS, digest
from dicemech.game.battle.replay import ReplayError, can_undo, first_step, rewind, undo, verify
from tests.battle.random_battles import pick, through_json
from tests.battle.support import draw_setup, mech, shield

DRAWING = """
    ! A B .
    . . . .
    . Y X !
"""
SETUP = draw_setup(DRAWING, **dict.fromkeys("ABXY", mech(right_arm=shield())))
SHOT = Attack("left_arm", 3, "mobility")


def activated():
    """A battle in which A has just been activated."""
    battle = next(battle for seed in range(20) if (battle := Battle(SETUP, seed)).side == 0)
    battle.apply(battle.legal_actions()[0])
    return battle


def play(battle, steps):
    """Play on, in a way that depends only on how far the battle has got."""
    while len(battle.steps) < steps and not battle.outcome:
        battle.apply(pick(battle, Random(len(battle.steps))))
    return battle


def test_steps_that_roll_nothing_can_be_undone_back_to_the_choice_of_mech():
    battle = activated()
    earlier = [Battle(SETUP, battle.seed).record()]
    for action in (Guard("right_arm", 2), Spot("core", 3), Move(5)):
        earlier.append(battle.record())
        battle.apply(action)
    for record in reversed(earlier):
        battle = undo(battle)
        assert battle.record() == record
    assert not can_undo(battle)


@pytest.mark.parametrize("actions", [[SHOT], [SHOT, Hold()], [Stunt("str")], [Move(0)], [End()]])
def test_a_roll_or_the_end_of_an_activation_cannot_be_undone(actions):
    battle = activated()
    for action in actions:
        battle.apply(action)
    assert not can_undo(battle)
    with pytest.raises(ValueError, match="cannot be undone"):
        undo(battle)


def test_undoing_does_not_change_the_dice_to_come():
    battle, straight = activated(), activated()
    battle.apply(Move(5))
    assert undo(battle).apply(SHOT) == straight.apply(SHOT)


def test_rewinding_gives_each_earlier_state_and_the_same_future():
    whole = play(Battle(SETUP, 1), 60).record()
    for steps in (1, 2, 17, 41, 60):
        battle = rewind(whole, steps)
        assert battle.record() == play(Battle(SETUP, 1), steps).record()
        assert play(battle, 60).record() == whole
    for steps in (0, 61):
        with pytest.raises(ValueError, match="from step 1 to 60"):
            rewind(whole, steps)


def test_a_battle_stored_and_resumed_at_every_step_is_the_same_battle():
    battle = Battle(SETUP, 2)
    for steps in range(2, 80):
        battle = Battle.resume(through_json(play(battle, steps).record()))
    assert battle.record() == play(Battle(SETUP, 2), 79).record()


def test_resuming_mid_push_rerolls_nothing():
    battle = activated()
    battle.apply(SHOT)
    resumed = Battle.resume(through_json(battle.record()))
    assert resumed.state.turn.pending == battle.state.turn.pending
    assert resumed.apply(Push()) == battle.apply(Push())


def test_a_concession_is_replayed():
    battle = play(Battle(SETUP, 3), 10)
    battle.concede(1)
    assert rewind(through_json(battle.record()), 11).outcome == battle.outcome


def test_verifying_finds_a_changed_seed_face_action_or_state():
    battle = activated()
    battle.apply(SHOT)
    record = battle.record()
    *before, last = record.steps
    verify(record)
    for forged in (
        replace(record, seed=record.seed + 1000),
        replace(record, steps=(*before, replace(last, faces=(9,)))),
        replace(record, steps=(*before, replace(last, action=Push()))),
        replace(record, steps=(*before, replace(last, action=None))),
        replace(record, snapshot=activated().state.snapshot()),
    ):
        with pytest.raises(ReplayError):
            verify(forged)


def test_a_record_from_older_mechanics_carries_on_from_its_stored_state():
    record = play(Battle(SETUP, 4), 20).record()
    # Steps that today's mechanics would not give.
    old = replace(record, mechanics=MECHANICS - 1, steps=record.steps[::-1])
    verify(old)
    later = through_json(play(Battle.resume(old), 40).record())
    verify(later)
    assert first_step(later) == 20
    assert rewind(later, 20).state.snapshot() == record.snapshot
    assert not can_undo(Battle.resume(old))


def test_a_digest_follows_the_state():
    digests = [digest(play(Battle(SETUP, 5), steps).state.snapshot()) for steps in (9, 9, 10)]
    assert digests[0] == digests[1] != digests[2]
