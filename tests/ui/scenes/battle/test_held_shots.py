"""A held shot is announced, marked and priced, and fires without anyone being asked."""

from dicemech.game.battle.actions import Activate, End, Move
from dicemech.game.battle.effects.held_shot import HeldShot
from dicemech.game.battle.events import AttackRolled
from dicemech.game.battle.forecast import forecast
from dicemech.game.battle.systems.held_shots import plan_held_shot
from dicemech.game.narration import percent
from tests.ui.battles import armed_with, blue_first, drawn_setup
from tests.ui.scenes.battle.seat import Seat

# Blue's rifle watches cells 2 to 5.
SETUP = drawn_setup(("1.......2",), (armed_with(HeldShot()),))


def watched():
    return blue_first(SETUP, Activate(1), End(), Activate(2))


def test_end_says_that_it_holds_and_shows_what_would_be_watched(monkeypatch):
    with Seat.at(blue_first(SETUP, Activate(1)), speed="normal") as seat:
        assert "End holds a shot" in seat.texts
        seat.hover("end")
        assert seat.shows("Ending holds the Rifle")
        assert [area.cells for area in seat.marks().areas] == [{2, 3, 4, 5}]
        sounds = []
        monkeypatch.setattr(seat.app.sound, "play", sounds.append)
        seat.give(End())
        assert "held_shot" in sounds
        assert "Holding a shot" in seat.inspect(1)


def test_the_moves_that_draw_it_are_signed_and_the_holder_shows_what_it_watches():
    with Seat.at(watched()) as seat:
        assert {stamp.cell for stamp in seat.marks().stamps} == {4, 5}
        seat.hover(seat.point(0))
        assert [area.cells for area in seat.marks().areas if area.pattern == "outline"] == [{2, 3, 4, 5}]


def test_a_route_shows_where_it_is_fired_on_and_the_odds():
    with Seat.at(watched()) as seat:
        state = seat.battle.state
        plan, aim = plan_held_shot(state, state.mechs[1], "right_arm", state.mechs[2])
        hit = percent(forecast(state, plan, aim).chances.hit)
        seat.hover(seat.point(4))
        assert seat.shows(f"Rifle fires on the way: {hit} to hit your Legs for 2d8")
        assert (5, hit) in [(badge.cell, badge.words) for badge in seat.marks().badges]
        seat.hover(seat.point(6))
        assert not seat.shows("fires on the way")


def test_in_hotseat_it_fires_and_the_mover_carries_on():
    with Seat.at(watched(), speed="normal") as seat:
        seat.ask_for(Move(4))
        seat.run_until(lambda: seat.shows("Held shot: Rifle against Legs"))
        seat.settle()
        assert seat.battle.steps[-1].action == Move(4)
        assert any(isinstance(event, AttackRolled) for event in seat.battle.steps[-1].events)
        assert seat.battle.side == 1
        assert "end" in seat.ids
        assert "Holding a shot" not in seat.inspect(1)
