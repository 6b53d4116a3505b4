"""Allied sides, mechs that start damaged, and rules with other objectives."""

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Activate, Guard, Repair
from dicemech.game.battle.controller import Battle
from dicemech.game.battle.objectives.elimination import Elimination
from dicemech.game.battle.setup import StartingDamage
from dicemech.game.content.saves import HUMAN
from dicemech.game.ui.routes import Fight
from dicemech.game.ui.scenes import launch
from dicemech.game.ui.scenes.battle import draw_board_picture
from dicemech.game.ui.scenes.saves import summary
from dicemech.rules import Chain
from tests.ui.battles import TROOPER, blue_first, drawn_setup, save_of
from tests.ui.scenes.battle.seat import Seat

WORN = (StartingDamage(0, "right_arm", Chain("d4/d6")), StartingDamage(0, "left_arm", Chain()))


def allied():
    setup = drawn_setup(("1..2", "3z.."), (TROOPER,), ("Blue", "Orange", "Green"))
    blue, orange, green = setup.sides
    return replace(
        setup, sides=(replace(blue, team="west"), orange, replace(green, team="west", damage=WORN))
    )


def test_an_allys_mech_is_guarded_and_repaired_but_neither_attacked_nor_commanded():
    with Seat.at(blue_first(allied(), Activate(1))) as seat:
        assert [badge.cell for badge in seat.marks().badges] == [3]
        assert "Breached" in seat.inspect(3)
        seat.choose_cell(4)
        assert seat.shows("That mech is not yours.")
        seat.use("order:guard:left_arm")
        assert seat.shows("Guard Green Trooper")
        seat.use("back")
        seat.give(Guard("left_arm", 3))
        seat.give(Repair(3, "right_arm"))


def test_a_team_wins_together():
    battle = blue_first(allied())
    battle.concede(1)
    assert summary(save_of(battle)).startswith("Blue and Green v Orange")
    with Seat.at(battle, ("brawler", "brawler", HUMAN)) as seat:
        assert not seat.scene.session.lost
        assert "The team of Blue and Green wins" in seat.texts
        seat.use("results")
        assert "The team of Blue and Green wins" in seat.texts


@pytest.mark.parametrize(("swap", "worn"), [(False, 2), (True, 0)])
def test_a_rematch_keeps_teams_and_damage(swap, worn):
    setup = launch.rematch(save_of(Battle(allied())), swap=swap).record.setup
    assert setup.sides[worn].damage == WORN
    assert setup.team_of(0) == [0, 2]


def test_a_zone_that_the_rules_do_not_play_for_is_not_shown():
    def save(row, **rules):
        return save_of(Battle(drawn_setup((row,), (TROOPER,), **rules)))

    def pixels(save):
        return draw_board_picture(save).get_buffer().raw

    unused = save("1z2", objectives=(Elimination(),))
    assert pixels(save("1.2")) == pixels(unused) != pixels(save("1z2"))
    for each, played in ((unused, False), (save("1z2"), True)):
        with Seat(lambda app, each=each: Fight(each, deploy=True)) as seat:
            assert seat.shows("Win by putting every enemy mech out")
            assert seat.shows("Or win ") == played != seat.shows("1 standing")
