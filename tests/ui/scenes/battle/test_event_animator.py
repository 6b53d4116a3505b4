"""Every event is acted out, and acting them out arrives where the battle did."""

from typing import get_args

import pytest

from dicemech.game.battle.controller import Battle
from dicemech.game.battle.events import Conceded, Event
from dicemech.game.bots import make_bot
from tests.ui.battles import FLYER, TROOPER, drawn_setup
from tests.ui.scenes.battle.seat import Seat


def seen(state):
    mechs = [(mech.cell, mech.chains, mech.cockpit.stats, mech.status.out) for mech in state.mechs.values()]
    return state.turn.round, state.turn.points, mechs


@pytest.mark.parametrize("calm", [False, True])
def test_the_show_arrives_at_the_battle_by_its_events_alone(calm, monkeypatch):
    setup = drawn_setup(("11.22", ".!z!.", "33.44"), (FLYER, TROOPER), "ABCD", round_limit=9)
    unpainted = set(get_args(Event)) - {Conceded}
    with Seat.at(Battle(setup)) as seat:
        seat.app.change_settings(reduced_motion=calm, speed="normal")
        playback, animator = seat.scene.playback, seat.scene.animator
        seat.scene.panel = None
        catch_up = playback.catch_up

        def check_and_catch_up(state):
            assert not playback.busy or seen(playback.state) == seen(state)
            catch_up(state)

        monkeypatch.setattr(playback, "catch_up", check_and_catch_up)
        monkeypatch.setattr(seat.scene, "update", lambda dt: None)
        for seed in range(20):
            battle, bot = Battle(setup, seed), make_bot("random", seed)
            animator.cut_to(battle.state)
            while unpainted and not battle.outcome:
                events = battle.apply(bot.choose(battle.view))
                animator.play(events, battle.state)
                while playback.busy and unpainted & set(map(type, events)):
                    playback.advance(0.7)
                    seat.send()
                unpainted -= set(map(type, events))
                playback.skip()
    assert not unpainted
