"""A side that is about to lose its last weapon, and one that has."""

from unittest.mock import patch

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Attack
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.setup import StartingDamage
from dicemech.game.ui.art import effects
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes.battle.gauges import part_gauges
from dicemech.rules import Chain
from tests.ui.battles import RIFLE, TROOPER, blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import Seat

GUNNER = replace(TROOPER, left_arm=RIFLE, items=())
SHOT = Attack("right_arm", 2, "right_arm")


def before_the_wreck(other_arm, loses=True):
    """Blue's shot will wreck Orange's right Rifle, and leave its core whole."""
    setup = drawn_setup(("1...2",), (GUNNER,), disarmed_sides_lose=loses, pushing=False, shaken=False)
    damage = StartingDamage(0, "right_arm", Chain("d4")), StartingDamage(0, "left_arm", other_arm)
    setup = replace(setup, sides=(setup.sides[0], replace(setup.sides[1], damage=damage)))

    def wrecks(battle):
        trial = Battle.resume(battle.record())
        trial.apply(SHOT)
        return not trial.state.by_id[2].chain("right_arm")

    return blue_first(setup, Activate(1), such_that=wrecks)


def test_a_side_is_warned_when_it_comes_down_to_one_weapon():
    with Seat.at(before_the_wreck(RIFLE.chain), speed="normal") as seat:
        assert not seat.shows("Last weapon")
        seat.ask_for(SHOT)
        seat.run_until(lambda: seat.shows("Orange is down to one weapon"))
        assert seat.shows("left Rifle is wrecked")


def test_there_is_no_warning_where_a_disarmed_side_fights_on():
    with Seat.at(before_the_wreck(Chain(()), loses=False)) as seat:
        seat.aim(SHOT)
        seat.hover("aim:right_arm")
        assert not seat.shows("Last weapon") and not seat.shows("its side loses")


def test_a_disarmed_side_withdraws_standing_and_the_banner_and_results_say_why():
    with Seat.at(before_the_wreck(Chain(())), speed="normal") as seat:
        assert seat.shows("Last weapon")
        seat.aim(SHOT)
        seat.hover("aim:right_arm")
        assert seat.shows("its side loses")
        with patch.object(seat.scene.animator, "flash", wraps=seat.scene.animator.flash) as flash:
            seat.use("aim:right_arm")
            seat.settle()
        assert [call.args[2] for call in flash.mock_calls if call.args[0] is effects.explosion] == [
            "right_arm"
        ]
        assert not seat.scene.playback.figure(seat.battle.state.by_id[2]).out
        assert seat.shows("no weapon left")
        seat.use("results")
        assert seat.shows("as the enemy has no weapon left")


@pytest.mark.parametrize("loses", [False, True])
def test_the_briefing_says_whether_disarming_wins(loses):
    save = save_of(Battle(drawn_setup(disarmed_sides_lose=loses)))
    with Seat(lambda app: Fight(save, deploy=True)) as seat:
        assert seat.shows("all their weapons") == loses


def test_a_worn_gauge_differs_from_a_sound_one_in_shape():
    def colours_down_the_middle(worn):
        picture = part_gauges(((3, 3, worn),), (12, 10))
        return {tuple(picture.get_at((6, y))) for y in range(1, 9)}

    assert (len(colours_down_the_middle(False)), len(colours_down_the_middle(True))) == (1, 2)
