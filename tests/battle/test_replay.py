"""Undo, rewind, resume and verify."""

from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Attack, End, Guard, Hold, Move, Push, Spot, Stunt
from dicemech.game.battle.components import SLOT_COMPONENTS, Position
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Harmed, Hit, MechOut, Moved, Outcome
from dicemech.game.battle.record import digest
from dicemech.game.battle.replay import can_undo, first_difference, rewind, undo
from dicemech.game.battle.statuses import Out
from tests.battle.random_battles import pick, through_json, verify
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


def test_verifying_finds_a_changed_seed_face_action_event_or_state():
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
        replace(record, steps=(*before, replace(last, events=last.events * 2))),
        replace(record, steps=(*before, replace(last, changes=(*last.changes, (1, 1, Position(0)))))),
    ):
        assert first_difference(forged).steps == (2 if forged.seed == record.seed else 0)


def test_a_digest_follows_the_actions_the_faces_and_the_outcome_alone():
    *before, last = steps = play(Battle(SETUP, 5), 9).steps
    assert digest([replace(step, events=(), changes=()) for step in steps], None) == digest(steps, None)
    digests = [
        digest(steps, None),
        digest(before, None),
        digest([*before, replace(last, action=Move(99))], None),
        digest([*before, replace(last, faces=(99,))], None),
        *(digest(steps, Outcome(*outcome)) for outcome in ((0, "zone"), (1, "zone"), (0, "elimination"))),
    ]
    assert len(set(digests)) == len(digests)


def test_each_frame_of_a_step_shows_what_its_event_tells_and_nothing_later():
    record = play(Battle(SETUP, 1), 400).record()
    told = set()
    for step, (before, after) in zip(record.steps[1:], pairwise(record.snapshots()), strict=True):
        *frames, last = step.frames(before)
        assert last == after
        for event, frame in zip(step.events, frames, strict=True):
            told.add(type(event))
            if isinstance(event, Moved):
                assert frame.get(event.mech, Position).cell == event.path[-1]
            elif isinstance(event, Harmed):
                assert frame.get(event.mech, SLOT_COMPONENTS[event.slot]).chain == event.harm.left
            elif isinstance(event, MechOut):
                assert frame.get(event.mech, Out)
            elif isinstance(event, Hit):
                assert frame.entities[event.target] == before.entities[event.target]
    assert told >= {Moved, Harmed, MechOut, Hit}
