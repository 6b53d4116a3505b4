"""Every event is acted out, over frames that the battle itself stored."""

from typing import get_args

import pytest

from dicemech.game.battle.actions import Activate, Move
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Conceded, Event
from dicemech.game.battle.world import World
from dicemech.game.bots import make_bot, play_out
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.effect_animations import EffectEvent
from dicemech.game.ui.scenes.battle.scenario_animations import ScenarioEvent
from tests.ui.battles import FLYER, TROOPER, blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import Seat


@pytest.mark.parametrize("calm", [False, True])
def test_only_stored_frames_are_shown_and_none_is_written_to(calm, monkeypatch):
    setup = drawn_setup(("11.22", ".!z!.", "33.44"), (FLYER, TROOPER), "ABCD", round_limit=9)
    # An effect's events are played in test_effects, and a scenario's in test_scenarios.
    unpainted = set(get_args(Event)) - {Conceded, *get_args(EffectEvent), *get_args(ScenarioEvent)}
    with Seat.at(Battle(setup)) as seat:
        seat.app.change_settings(reduced_motion=calm, speed="normal")
        playback, animator = seat.scene.playback, seat.scene.animator
        seat.scene.panel = None
        monkeypatch.setattr(seat.scene, "update", lambda dt: None)
        for seed in range(20):
            if not unpainted:
                break
            battle = Battle(setup, seed)
            play_out(battle, [make_bot("random", seed)] * 4)
            snapshots = list(battle.record().snapshots())
            with monkeypatch.context() as patch:
                patch.delattr(World, "add")
                patch.delattr(World, "remove")
                animator.cut_to(snapshots[0])
                for step, before in zip(battle.steps[1:], snapshots, strict=False):
                    frames = [before, *step.frames(before)]
                    animator.play(step)
                    while playback.busy and unpainted & set(map(type, step.events)):
                        assert playback.state.snapshot() in frames
                        playback.advance(0.7)
                        seat.send()
                    unpainted -= set(map(type, step.events))
                    playback.skip()
                    assert playback.state.snapshot() == frames[-1]
    assert not unpainted


def test_a_mech_is_seen_on_each_cell_of_its_walk():
    with Seat.at(blue_first(drawn_setup(("1....2",), (TROOPER,)), Activate(1)), speed="normal") as seat:
        seat.ask_for(Move(3))
        playback, seen = seat.scene.playback, []
        while playback.busy:
            mech = playback.state.mechs[1]
            seen.append(playback.cell(mech) + playback.offset(mech).x)
            seat.scene.update(0.02)
        assert seen == sorted(seen)
        assert {round(x) for x in seen} == {0, 1, 2, 3}


def test_the_order_is_hidden_until_the_initiative_has_been_shown():
    with Seat(lambda app: Fight(save_of(blue_first())), speed="normal") as seat:
        assert seat.shows("Initiative")
        assert not {"Order", "TO ACT"} & set(seat.texts)
        seat.run_until(lambda: "Order" in seat.texts)
        assert {"First", "TO ACT"} <= set(seat.texts)
