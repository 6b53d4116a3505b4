"""Movement, terrain and hazards. Cells marked `o` are the ones that A can move to."""

import pytest

from dicemech.game.battle.actions import Attack, Move, Stunt
from dicemech.game.battle.events import Checked, Harmed, ItemLost, MechOut, Moved
from tests.battle.support import (
    Scene,
    d4,
    d6,
    d8,
    d10,
    dice,
    every,
    item,
    legs,
    mech,
    only,
    treads,
    wings,
)


@pytest.mark.parametrize(
    ("mobility", "drawing"),
    [
        pytest.param(legs(), "A o o o o . . X", id="a d8 moves four"),
        pytest.param(legs("d4/d12"), "A o o o o o o . X", id="a d12 moves six"),
        pytest.param(legs(), "A :o :o . X", id="rough costs legs two"),
        pytest.param(treads(), "A :o :o :o :o : X", id="rough costs treads one"),
        pytest.param(legs(), "A %o %o . X", id="cover costs legs two"),
        pytest.param(treads(), "A %o %o . X", id="cover costs treads two"),
        pytest.param(legs(), "A ~o ~o . X", id="water costs legs two"),
        pytest.param(treads(), "A o ~ . X", id="treads cannot enter water"),
        pytest.param(legs(), "A ^o ^o ^o ^ X", id="only the climb costs two"),
        pytest.param(legs(), "^A o o o o . X", id="climbing down is free"),
        pytest.param(legs(), "A !o o o o . X", id="a hazard costs one"),
        pytest.param(legs(), "A o # . X", id="a wall blocks"),
        pytest.param(legs(), "A B o o o . X", id="allies are walked through"),
        pytest.param(legs(), "A o X . .", id="enemies are not"),
        pytest.param(legs(), "A o o o : X", id="a step needs its whole cost"),
        pytest.param(wings(), "A # X ~o %o .", id="wings pass over anything and land on a free cell"),
    ],
)
def test_reach(mobility, drawing):
    scene = Scene(drawing, A=mech(mobility=mobility))
    assert scene.reach() == scene.marked


def test_moves_go_in_four_directions_and_around_things():
    scene = Scene(
        """
        .  o  o  o  .  .
        o  #  o  #  .  .
        o  o  A  X  .  .
        o  o  o  o  o  .
        .  o  o  o  .  .
        """,
        A=mech(mobility=legs("d4/d6")),
    )
    assert scene.reach() == scene.marked


def test_a_mech_moves_once_in_an_activation():
    scene = Scene("A . . . . . X")
    assert scene.refusal(Move(5)) == "unreachable"
    assert only(scene.do(Move(2)), Moved).path == (0, 1, 2)
    assert scene.A.cell == 2
    assert scene.refusal(Move(3)) == "already_moved"
    scene.activate(scene.A)
    assert 3 in scene.reach()


def test_lost_dice_slow_a_mech():
    scene = Scene("A o o . . X")
    scene.wear(scene.A, mobility="d4")
    assert scene.reach() == scene.marked


@pytest.mark.parametrize(
    ("mobility", "drawing"),
    [(legs(), ". %o A ~o . X"), (treads(), ". ^o A ~ . X"), (wings(), ". # A o . X")],
)
def test_wrecked_mobility_crawls_one_cell_at_any_cost(mobility, drawing):
    scene = Scene(drawing, A=mech(mobility=mobility))
    scene.wear(scene.A, mobility="")
    assert scene.reach() == scene.marked


def test_the_ruleset_sets_the_pace():
    scene = Scene("A o o . . X", faces_per_move=4, crawl=2)
    assert scene.reach() == scene.marked
    scene.wear(scene.A, mobility="")
    assert scene.reach() == scene.marked


def test_extra_wings_give_a_choice_of_one_move():
    scene = Scene(". . A # . . X", A=mech(extras=(wings("d4/d6"),)))
    assert scene.reach("mobility") == {0, 1}
    assert scene.reach("extra_1") == {0, 1, 4, 5}
    scene.do(Move(4, "extra_1"))
    assert scene.refusal(Move(5)) == "already_moved"


def test_a_mech_with_working_wings_neither_crawls_nor_is_exposed():
    scene = Scene("A . . X", A=mech(extras=(wings(),)))
    scene.wear(scene.A, mobility="")
    assert scene.refusal(Move(1)) == "part_wrecked"
    assert not scene.A.exposed
    scene.wear(scene.A, extra_1="")
    assert scene.reach() == {1}
    assert scene.A.exposed


def test_a_mech_that_is_out_leaves_cover_that_can_be_entered():
    scene = Scene("A o oX o . Y")
    scene.wear(scene.X, left_arm="", core="d4")
    scene.strike(Attack("left_arm", scene.X.id, "core"), d8(5), d8(2), d8(2), d4(1))
    assert scene.state.terrain(2) == "cover"
    assert scene.reach() == scene.marked


def test_a_hazard_takes_a_mobility_check():
    scene = Scene("A ! . X")
    events = scene.do(Move(2), d8(4))
    assert only(events, Checked).roll.success
    assert [leg.path for leg in every(events, Moved)] == [(0, 1), (1, 2)]
    assert not every(events, Harmed)


def test_a_failed_hazard_check_is_a_d6_blast_and_the_move_goes_on():
    scene = Scene("A ! . X")
    scene.do(Move(2), d8(3), d6(2), d8(2), d6(1), d8(5), d6(6), d8(1), d6(6))
    assert [dice(scene.A, slot) for slot in scene.A.parts] == ["d4/d6/d8", "d4/d6", "d4/d6/d8", "d4/d6"]
    assert scene.A.cell == 2


def test_each_hazard_entered_is_checked_but_not_one_that_is_left():
    scene = Scene("!A ! ! . X")
    assert len(every(scene.do(Move(3), d8(4), d8(4)), Checked)) == 2


def test_a_route_avoids_hazards_when_it_can():
    scene = Scene(
        """
        A ! . X
        . . . .
        """
    )
    assert only(scene.do(Move(2)), Moved).path == (0, 4, 5, 6, 2)


def test_wings_check_only_where_they_land():
    scene = Scene("A ! ! . ! X", A=mech(mobility=wings()))
    scene.do(Move(3))
    scene.activate(scene.A)
    assert only(scene.do(Move(1), d8(4)), Checked).purpose == "hazard"


def test_crawling_into_a_hazard_fails_with_no_roll():
    scene = Scene("A ! . X")
    scene.wear(scene.A, mobility="")
    events = scene.do(Move(1), *[d6(1), d8(8)] * 3)
    assert only(events, Checked).roll is None
    assert [harmed.slot for harmed in every(events, Harmed)] == ["left_arm", "right_arm", "core"]


def test_a_mech_destroyed_by_a_hazard_stops_there_and_the_turn_passes():
    scene = Scene("A ! . B X")
    scene.wear(scene.A, core="d4", left_arm="", right_arm="")
    events = scene.do(Move(2), d8(2), d6(1), d8(8), d6(6), d4(1))
    assert only(events, MechOut).cell == 1
    assert (scene.turn.side, scene.turn.active) == (1, None)


def test_abilities_and_items_apply_to_a_hazard_check():
    scene = Scene("A ! . X", A=mech(knack=("hazard",), items=(item("Boots", "hazard"),)))
    events = scene.do(Move(1), d10(1), d10(1), *[d6(1), d8(8)] * 3)
    assert only(events, ItemLost).cause == "broken"
    assert scene.A.exposed


def test_a_jammed_activation_impairs_a_hazard_check():
    scene = Scene("A . . ! X")
    scene.do(Stunt("wil", scene.X.id), d8(5))
    scene.activate(scene.X)
    assert only(scene.do(Move(3), d6(4)), Checked).impairments
